"""The methods of `str` and `bytes`, for arrays of them."""

from operator import mod as _interpolated
from operator import mul

from _numpy_support import Array, ArrayLike, np
from _numpy_text_items import alike, each, gathered, texts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "add", "capitalize", "center", "count", "decode", "encode", "endswith", "equal", "expandtabs", "find", "greater",
    "greater_equal", "index", "isalnum", "isalpha", "isdecimal", "isdigit", "islower", "isnumeric", "isspace",
    "istitle", "isupper", "less", "less_equal", "ljust", "lower", "lstrip", "mod", "multiply", "not_equal", "partition",
    "replace", "rfind", "rindex", "rjust", "rpartition", "rstrip", "slice", "startswith", "str_len", "strip",
    "swapcase", "title", "translate", "upper", "zfill",
]  # fmt: skip

add = np.add
equal = np.equal
not_equal = np.not_equal
greater = np.greater
greater_equal = np.greater_equal
less = np.less
less_equal = np.less_equal


def _same_width(method: str, a: ArrayLike) -> Array:
    a = texts(a)
    return gathered(a.dtype, method, a)


def _counts(given: ArrayLike, what: str) -> Array:
    counts = np.asarray(given)
    if counts.dtype.kind not in "iu":
        raise TypeError(f"unsupported type {counts.dtype} for {what}")
    return counts


def _search(dtype: type, method: str, a: ArrayLike, sub: ArrayLike, start: Any, end: Any) -> Any:
    return gathered(dtype, method, texts(a), texts(sub), start, end)[()]


def _stripped(method: str, a: ArrayLike, chars: ArrayLike) -> Any:
    a = texts(a)
    return gathered(a.dtype, method, a, None if chars is None else texts(chars))[()]


def _padded(method: str, a: ArrayLike, width: ArrayLike, fillchar: ArrayLike) -> Array:
    a = texts(a)
    if np.any(str_len(fillchar) != 1):
        raise TypeError("The fill character must be exactly one character long")
    return gathered(a.dtype.kind, method, a, _counts(width, "'width'"), alike(fillchar, a))


def _parts(method: str, a: ArrayLike, sep: ArrayLike) -> tuple[Array, ...]:
    a = texts(a)
    triples, shape = each(method, a, alike(sep, a))
    return tuple([np.array([triple[at] for triple in triples], a.dtype.kind).reshape(shape) for at in range(3)])


def capitalize(a: ArrayLike) -> Array:
    return _same_width("capitalize", a)


def lower(a: ArrayLike) -> Array:
    return _same_width("lower", a)


def swapcase(a: ArrayLike) -> Array:
    return _same_width("swapcase", a)


def title(a: ArrayLike) -> Array:
    return _same_width("title", a)


def upper(a: ArrayLike) -> Array:
    return _same_width("upper", a)


def isalnum(a: ArrayLike, /) -> Any:
    return gathered(bool, "isalnum", texts(a))[()]


def isalpha(a: ArrayLike, /) -> Any:
    return gathered(bool, "isalpha", texts(a))[()]


def isdecimal(a: ArrayLike, /) -> Any:
    return gathered(bool, str.isdecimal, texts(a))[()]


def isdigit(a: ArrayLike, /) -> Any:
    return gathered(bool, "isdigit", texts(a))[()]


def islower(a: ArrayLike, /) -> Any:
    return gathered(bool, "islower", texts(a))[()]


def isnumeric(a: ArrayLike, /) -> Any:
    return gathered(bool, str.isnumeric, texts(a))[()]


def isspace(a: ArrayLike, /) -> Any:
    return gathered(bool, "isspace", texts(a))[()]


def istitle(a: ArrayLike, /) -> Any:
    return gathered(bool, "istitle", texts(a))[()]


def isupper(a: ArrayLike, /) -> Any:
    return gathered(bool, "isupper", texts(a))[()]


def str_len(a: ArrayLike, /) -> Any:
    return gathered(int, len, texts(a))[()]


def count(a: ArrayLike, sub: ArrayLike, start: Any = 0, end: Any = None) -> Any:
    return _search(int, "count", a, sub, start, end)


def find(a: ArrayLike, sub: ArrayLike, start: Any = 0, end: Any = None) -> Any:
    return _search(int, "find", a, sub, start, end)


def index(a: ArrayLike, sub: ArrayLike, start: Any = 0, end: Any = None) -> Any:
    return _search(int, "index", a, sub, start, end)


def rfind(a: ArrayLike, sub: ArrayLike, start: Any = 0, end: Any = None) -> Any:
    return _search(int, "rfind", a, sub, start, end)


def rindex(a: ArrayLike, sub: ArrayLike, start: Any = 0, end: Any = None) -> Any:
    return _search(int, "rindex", a, sub, start, end)


def startswith(a: ArrayLike, prefix: ArrayLike, start: Any = 0, end: Any = None) -> Any:
    return _search(bool, "startswith", a, prefix, start, end)


def endswith(a: ArrayLike, suffix: ArrayLike, start: Any = 0, end: Any = None) -> Any:
    return _search(bool, "endswith", a, suffix, start, end)


def strip(a: ArrayLike, chars: ArrayLike = None) -> Any:
    return _stripped("strip", a, chars)


def lstrip(a: ArrayLike, chars: ArrayLike = None) -> Any:
    return _stripped("lstrip", a, chars)


def rstrip(a: ArrayLike, chars: ArrayLike = None) -> Any:
    return _stripped("rstrip", a, chars)


def center(a: ArrayLike, width: ArrayLike, fillchar: ArrayLike = " ") -> Array:
    return _padded("center", a, width, fillchar)


def ljust(a: ArrayLike, width: ArrayLike, fillchar: ArrayLike = " ") -> Array:
    return _padded("ljust", a, width, fillchar)


def rjust(a: ArrayLike, width: ArrayLike, fillchar: ArrayLike = " ") -> Array:
    return _padded("rjust", a, width, fillchar)


def zfill(a: ArrayLike, width: ArrayLike) -> Array:
    a = texts(a)
    return gathered(a.dtype.kind, "zfill", a, _counts(width, "'width'"))


def expandtabs(a: ArrayLike, tabsize: ArrayLike = 8) -> Array:
    a = texts(a)
    return gathered(a.dtype.kind, "expandtabs", a, tabsize)


def multiply(a: ArrayLike, i: ArrayLike) -> Array:
    a = texts(a)
    return gathered(a.dtype.kind, mul, a, _counts(i, "operand 'i'"))


def mod(a: ArrayLike, values: Any) -> Array:
    a = texts(a)
    return gathered(a.dtype.kind, _interpolated, a, values)


def replace(a: ArrayLike, old: ArrayLike, new: ArrayLike, count: ArrayLike = -1) -> Array:
    a = texts(a)
    return gathered(a.dtype.kind, "replace", a, alike(old, a), alike(new, a), _counts(count, "operand 'count'"))


def encode(a: ArrayLike, encoding: str | None = None, errors: str | None = None) -> Array:
    return gathered("S", "encode", texts(a), encoding or "utf-8", errors or "strict")


def decode(a: ArrayLike, encoding: str | None = None, errors: str | None = None) -> Array:
    return gathered("U", "decode", texts(a), encoding or "utf-8", errors or "strict")


def translate(a: ArrayLike, table: Any, deletechars: Any = None) -> Array:
    a = texts(a)
    more = () if a.dtype.kind == "U" or deletechars is None else (deletechars,)
    return gathered(a.dtype, lambda text: text.translate(table, *more), a)


def partition(a: ArrayLike, sep: ArrayLike) -> tuple[Array, ...]:
    return _parts("partition", a, sep)


def rpartition(a: ArrayLike, sep: ArrayLike) -> tuple[Array, ...]:
    return _parts("rpartition", a, sep)


def slice(a: ArrayLike, start: Any = None, stop: Any = ..., step: Any = None, /) -> Any:
    a = texts(a)
    if stop is ...:
        start, stop = None, start
    return gathered(a.dtype, lambda text, first, last, stride: text[first:last:stride], a, start, stop, step)[()]
