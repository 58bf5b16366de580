"""An inert `sys`, for `strict=False`: it tells of the language, and nothing of the host."""

import _sandbox
from _streams import DISCARD, ORIGINAL_STDERR, STDERR, STDOUT, StandardStream, target_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

# `stdout` and `stderr` come from `__getattr__`.
# ruff: noqa: F822
__all__ = [
    "__stderr__", "__stdout__", "exc_info", "exception", "exit", "float_info", "getrecursionlimit", "intern", "maxsize",
    "maxunicode", "setrecursionlimit", "stderr", "stdout", "version_info",
]  # fmt: skip

maxsize = 2**63 - 1
maxunicode = 0x10FFFF

__stdout__ = StandardStream(STDOUT)
__stderr__ = ORIGINAL_STDERR
_ORIGINALS = {"stdout": __stdout__, "stderr": __stderr__}
_DESCRIPTORS = {"stdout": STDOUT, "stderr": STDERR}


def _redirect(name: str, stream: object) -> None:
    """The engine calls this in place of assigning `stdout` or `stderr`."""
    _sandbox.swap_stream(_DESCRIPTORS[name], None if stream is _ORIGINALS[name] else target_for(stream))


def __getattr__(name: str) -> object:
    if name not in _ORIGINALS:
        raise AttributeError(f"module 'sys' has no attribute {name!r}")
    target = _sandbox.redirection(_DESCRIPTORS[name])
    return _ORIGINALS[name] if target is None else None if target is DISCARD else target


class _Record(tuple):  # type: ignore[type-arg]
    """A tuple whose items have the names in `__match_args__`."""

    __slots__ = ()
    __match_args__: tuple[str, ...]

    def __getattr__(self, name: str) -> Any:
        if name not in self.__match_args__:
            raise AttributeError(f"'sys.{type(self).__name__}' object has no attribute {name!r}")
        return self[self.__match_args__.index(name)]

    def __repr__(self) -> str:
        shown = [f"{name}={value!r}" for name, value in zip(self.__match_args__, self, strict=True)]
        return f"sys.{type(self).__name__}({', '.join(shown)})"


class _VersionInfo(_Record):
    __slots__ = ()


class _FloatInfo(_Record):
    __slots__ = ()


def _only_instance(cls: Any, name: str, **fields: object) -> Any:
    cls.__name__ = cls.__qualname__ = name
    cls.__match_args__ = tuple(fields)  # type: ignore[misc]
    return cls(fields.values())


version_info = _only_instance(_VersionInfo, "version_info", major=3, minor=14, micro=0, releaselevel="final", serial=0)
float_info = _only_instance(
    _FloatInfo,
    "float_info",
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


def exit(status: object = None, /) -> NoReturn:
    raise SystemExit(*(() if status is None else status if isinstance(status, tuple) else (status,)))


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
