"""The `code_exec` tool, and what it asks of a sandbox."""

from collections.abc import Mapping
from typing import NotRequired, Protocol, TypedDict

from .._display import printable
from .._tool import Tool

MAIN_FILE = "__main__.py"
MAX_RETURNED_FILES = 100

_MAX_FILES = 1000
_MAX_NAME_BYTES = 255


class CodeResult(TypedDict):
    stdout: str
    stderr: str
    exit_code: int
    timed_out: bool
    truncated: bool
    files: NotRequired[dict[str, bytes]]
    files_left_out: NotRequired[list[str]]


class Sandbox(Protocol):
    """A place to run real Python. Cancelling `run` must stop the code."""

    async def run(self, code: str, files: Mapping[str, bytes]) -> CodeResult: ...


def code_exec(sandbox: Sandbox, *, requires_approval: bool = True) -> Tool:
    """A tool that runs a program on real CPython in `sandbox`. Each call needs approval unless that is turned off."""
    if isinstance(sandbox, type) or not callable(getattr(sandbox, "run", None)):
        raise TypeError(f"sandbox must be an object with a `run` method, not {type(sandbox).__name__}")

    async def run(code: str, files: dict[str, str | bytes] | None = None) -> CodeResult:
        """Run a program on real CPython, with its installed packages, in a new directory that holds `files`.

        It sees none of your variables or tools, and nothing is kept. The result's `files` are those that it wrote, such
        as a chart.
        """
        result = await sandbox.run(code, checked_files(code, {} if files is None else files))
        written, left_out = sorted_out(result.get("files", {}), result.get("files_left_out", []))
        return {**result, "files": written, "files_left_out": left_out}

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


def sorted_out(written: Mapping[str, bytes], left_out: list[str]) -> tuple[dict[str, bytes], list[str]]:
    """The files that a program wrote whose names are safe to join to a directory, and the names of the others."""
    kept = {name: content for name, content in written.items() if _is_safe(name)}
    directories = {name[:end] for name in kept for end, character in enumerate(name) if character == "/"}
    kept = {name: content for name, content in kept.items() if name not in directories}
    others = [*left_out, *(name for name in written if name not in kept)][:MAX_RETURNED_FILES]
    return kept, [printable(name[:_MAX_NAME_BYTES]) for name in others]


def _is_safe(name: str) -> bool:
    try:
        _check_name(name)
    except ValueError:
        return False
    # A hidden file may be one that other programs obey. On Windows, a colon names a drive or a stream.
    return (
        name.isprintable()
        and ":" not in name
        and not any(part[0] in ".-" or part[-1] in ". " for part in name.split("/"))
    )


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
