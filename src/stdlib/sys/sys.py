"""An inert `sys`, for `strict=False`: it tells of the language, and nothing of the host."""

import _sandbox
from _streams import DISCARD, ORIGINAL_STDERR, STDERR, STDOUT, StandardStream, target_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

# `modules`, `stdout` and `stderr` come from `__getattr__`.
# ruff: noqa: F822
__all__ = [
    "__stderr__", "__stdin__", "__stdout__", "argv", "byteorder", "exc_info", "exception", "exit", "float_info",
    "float_repr_style", "get_int_max_str_digits", "getdefaultencoding", "getfilesystemencodeerrors",
    "getfilesystemencoding", "getrecursionlimit", "getsizeof", "hash_info", "hexversion", "int_info", "intern",
    "maxsize", "maxunicode", "modules", "path", "platform", "set_int_max_str_digits", "setrecursionlimit", "stderr",
    "stdin", "stdout", "version", "version_info",
]  # fmt: skip

maxsize = 2**63 - 1
maxunicode = 0x10FFFF
version, hexversion = "3.14.0 (interpretthis)", 0x030E00F0
platform, byteorder, float_repr_style = "linux", "little", "short"
argv = [""]
# Imports of the script's own files look here before the working directory.
path: list[str] = []


class _NoInput:
    """An empty stream would let a script take the lack of input for its data."""

    name, mode, encoding, closed = "<stdin>", "r", "utf-8", False

    @property
    def buffer(self) -> _NoInput:
        return self

    def isatty(self) -> bool:
        return False

    def read(self, size: object = -1, /) -> Any:
        _sandbox.unsupported("modules", "there is no standard input; use the tools and variables provided")

    readline = readlines = __iter__ = __next__ = read


stdin = __stdin__ = _NoInput()
__stdout__ = StandardStream(STDOUT)
__stderr__ = ORIGINAL_STDERR
_ORIGINALS = {"stdout": __stdout__, "stderr": __stderr__}
_DESCRIPTORS = {"stdout": STDOUT, "stderr": STDERR}


def _redirect(name: str, stream: object) -> None:
    """The engine calls this in place of assigning `stdout` or `stderr`."""
    _sandbox.swap_stream(_DESCRIPTORS[name], None if stream is _ORIGINALS[name] else target_for(stream))


def __getattr__(name: str) -> object:
    if name == "modules":
        from _importer import all_modules

        return all_modules()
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


class _IntInfo(_Record):
    __slots__ = ()


class _HashInfo(_Record):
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
int_info = _only_instance(
    _IntInfo, "int_info", bits_per_digit=30, sizeof_digit=4, default_max_str_digits=4300, str_digits_check_threshold=640
)
hash_info = _only_instance(
    _HashInfo,
    "hash_info",
    width=64,
    modulus=2**61 - 1,
    inf=314159,
    nan=0,
    imag=1000003,
    algorithm="foldhash",
    hash_bits=32,
    seed_bits=64,
    cutoff=0,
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


def get_int_max_str_digits() -> int:
    cap: int = _sandbox.digit_cap()
    return cap


def set_int_max_str_digits(maxdigits: int) -> None:
    least = int_info.str_digits_check_threshold
    if maxdigits != 0 and maxdigits < least:
        raise ValueError(f"maxdigits must be >= {least} or 0")
    _sandbox.digit_cap(maxdigits)


def getdefaultencoding() -> str:
    return "utf-8"


def getfilesystemencoding() -> str:
    return "utf-8"


def getfilesystemencodeerrors() -> str:
    return "strict"


def getsizeof(object: object, default: object = None) -> Any:
    _sandbox.unsupported("identity", "the size of an object is not known here; use len()")


def _saved_state() -> int:
    return get_int_max_str_digits()


def _restore_state(digits: int) -> None:
    set_int_max_str_digits(digits)
