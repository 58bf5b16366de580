"""An inert `sys`, for `strict=False`: it tells of the language, and nothing of the host."""

import _sandbox  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, NoReturn

# Six of these come from `__getattr__`.
# ruff: noqa: F822
__all__ = [
    "__stderr__",
    "__stdout__",
    "exc_info",
    "exception",
    "exit",
    "float_info",
    "getrecursionlimit",
    "intern",
    "maxsize",
    "maxunicode",
    "setrecursionlimit",
    "stderr",
    "stdout",
    "version_info",
]

maxsize = 2**63 - 1
maxunicode = 0x10FFFF


class _Stream:
    encoding = "utf-8"

    def __init__(self, number: int) -> None:
        self._number = number

    def write(self, text: str) -> int:
        _sandbox.write_direct(self._number, text)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        pass

    def isatty(self) -> bool:
        return False


_STREAMS = {"stdout": _Stream(1), "stderr": _Stream(2)}


class _Discard(_Stream):
    def write(self, text: str) -> int:
        return len(text)


def _redirect(name: str, target: object) -> None:
    """The engine calls this in place of assigning `stdout` or `stderr`."""
    stream = _STREAMS[name]
    _sandbox.swap_stream(stream._number, None if target is stream else _Discard(0) if target is None else target)


def _record(name: str, **fields: object) -> Any:
    from collections import namedtuple

    make: Any = namedtuple
    base = make(name, fields)
    shown = ", ".join(f"{field}={value!r}" for field, value in fields.items())
    return type(name, (base,), {"__module__": "sys", "__repr__": lambda _: f"sys.{name}({shown})"})(**fields)


def __getattr__(name: str) -> object:
    if name in ("__stdout__", "__stderr__"):
        return _STREAMS[name.strip("_")]
    if name in _STREAMS:
        stream = _STREAMS[name]
        redirected = _sandbox.swap_stream(stream._number, None)
        _sandbox.swap_stream(stream._number, redirected)
        return stream if redirected is None else redirected
    if name == "version_info":
        return _record(name, major=3, minor=14, micro=0, releaselevel="final", serial=0)
    if name == "float_info":
        return _record(
            name,
            max=1.7976931348623157e308,
            max_exp=1024,
            max_10_exp=308,
            min=2.2250738585072014e-308,
            min_exp=-1021,
            min_10_exp=-307,
            dig=15,
            mant_dig=53,
            epsilon=2.220446049250313e-16,
            radix=2,
            rounds=1,
        )
    raise AttributeError(f"module 'sys' has no attribute {name!r}")


def exit(status: object = None, /) -> NoReturn:
    raise SystemExit() if status is None else SystemExit(status)


def exception() -> BaseException | None:
    error: BaseException | None = _sandbox.current_exception()
    return error


def exc_info() -> tuple[object, object, object]:
    error = exception()
    return (None, None, None) if error is None else (type(error), error, error.__traceback__)


def intern(text: str, /) -> str:
    if type(text) is not str:
        raise TypeError(f"intern() argument must be str, not {type(text).__name__}")
    return text


def getrecursionlimit() -> int:
    limit: int = _sandbox.recursion_limit()
    return limit


def setrecursionlimit(limit: int, /) -> None:
    if limit < 1:
        raise ValueError("recursion limit must be greater or equal than 1")
    _sandbox.recursion_limit(limit)
