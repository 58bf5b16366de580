"""The `code_exec` tool, and what it asks of a sandbox."""

from collections.abc import Mapping
from typing import Protocol, TypedDict

from .._tool import Tool

MAIN_FILE = "__main__.py"

_MAX_FILES = 1000
_MAX_NAME_BYTES = 255


class CodeResult(TypedDict):
    stdout: str
    stderr: str
    exit_code: int
    timed_out: bool
    truncated: bool


class Sandbox(Protocol):
    """A place to run real Python. Cancelling `run` must stop the code."""

    async def run(self, code: str, files: Mapping[str, bytes]) -> CodeResult: ...


def code_exec(sandbox: Sandbox, *, requires_approval: bool = True) -> Tool:
    """A tool that runs a program on real CPython in `sandbox`. Each call needs approval unless that is turned off."""
    if isinstance(sandbox, type) or not callable(getattr(sandbox, "run", None)):
        raise TypeError(f"sandbox must be an object with a `run` method, not {type(sandbox).__name__}")

    async def run(code: str, files: dict[str, str | bytes] | None = None) -> CodeResult:
        """Run a program on real CPython, with its installed packages, in a new directory that holds `files`.

        It sees none of your variables or tools. Nothing is kept, so print what you need.
        """
        return await sandbox.run(code, checked_files(code, {} if files is None else files))

    return Tool(run, requires_approval=requires_approval)


def checked_files(code: object, files: object) -> dict[str, bytes]:
    if not isinstance(code, str):
        raise TypeError(f"code must be a string, not {type(code).__name__}")
    if not isinstance(files, Mapping):
        raise TypeError(f"files must be a dict of names to contents, not {type(files).__name__}")
    if len(files) > _MAX_FILES:
        raise ValueError(f"there are more than {_MAX_FILES:,} files")
    for name, content in files.items():
        _check_name(name)
        if not isinstance(content, str | bytes | bytearray):
            raise TypeError(f"the content of {name!r} must be str or bytes, not {type(content).__name__}")
        parent = name
        while parent := parent.rpartition("/")[0]:
            if parent in files:
                raise ValueError(f"{parent!r} cannot be both a file and a directory")
    return {name: content.encode() if isinstance(content, str) else bytes(content) for name, content in files.items()}


def _check_name(name: object) -> None:
    if not isinstance(name, str):
        raise TypeError(f"the name of a file must be a string, not {type(name).__name__}")
    if len(name.encode()) > _MAX_NAME_BYTES:
        raise ValueError(f"the name of a file is longer than {_MAX_NAME_BYTES} bytes")
    parts = name.split("/")
    if "\\" in name or "\0" in name or any(part in ("", ".", "..") for part in parts):
        raise ValueError(f"{name!r} is not a plain relative path, such as 'data/sales.csv'")
    if parts[0] == MAIN_FILE:
        raise ValueError(f"{MAIN_FILE} is where the code is put: choose another name")
