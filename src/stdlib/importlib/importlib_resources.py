"""The data files of packages. They are ordinary paths that cannot be written."""

from contextlib import nullcontext
from pathlib import Path

import _mounts
import _sandbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "as_file", "contents", "files", "is_resource", "open_binary", "open_text", "path", "read_binary", "read_text",
]  # fmt: skip


def files(anchor: Any = None) -> Path:
    anchor = _sandbox.caller_module() if anchor is None else anchor
    module = _mounts.import_for_caller(anchor) if isinstance(anchor, str) else anchor
    return Path(module.__path__[0]) if hasattr(module, "__path__") else Path(module.__file__).parent


def as_file(path: Path) -> Any:
    return nullcontext(path)


def path(anchor: Any, *path_names: str) -> Any:
    return nullcontext(files(anchor).joinpath(*path_names))


def contents(anchor: Any, *path_names: str) -> list[str]:
    return [entry.name for entry in files(anchor).joinpath(*path_names).iterdir()]


def is_resource(anchor: Any, *path_names: str) -> bool:
    return files(anchor).joinpath(*path_names).is_file()


def open_binary(anchor: Any, *path_names: str) -> Any:
    return files(anchor).joinpath(*path_names).open("rb")


def open_text(anchor: Any, *path_names: str, encoding: str = "utf-8", errors: str = "strict") -> Any:
    return files(anchor).joinpath(*path_names).open(encoding=encoding, errors=errors)


def read_binary(anchor: Any, *path_names: str) -> bytes:
    return files(anchor).joinpath(*path_names).read_bytes()


def read_text(anchor: Any, *path_names: str, encoding: str = "utf-8", errors: str = "strict") -> str:
    return files(anchor).joinpath(*path_names).read_text(encoding, errors)
