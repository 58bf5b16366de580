"""The older form of `numpy.strings`. Its comparisons disregard trailing white space."""

from _numpy_support import Array, ArrayLike, np
from _numpy_text_items import gathered, texts

__all__ = [
    "add", "capitalize", "center", "compare_chararrays", "count", "decode", "encode", "endswith", "equal", "expandtabs",
    "find", "greater", "greater_equal", "index", "isalnum", "isalpha", "isdecimal", "isdigit", "islower", "isnumeric",
    "isspace", "istitle", "isupper", "join", "less", "less_equal", "ljust", "lower", "lstrip", "mod", "multiply",
    "not_equal", "partition", "replace", "rfind", "rindex", "rjust", "rpartition", "rsplit", "rstrip", "split",
    "splitlines", "startswith", "str_len", "strip", "swapcase", "title", "translate", "upper", "zfill",
]  # fmt: skip

_COMPARISONS = {
    "==": "equal",
    "!=": "not_equal",
    "<": "less",
    ">": "greater",
    "<=": "less_equal",
    ">=": "greater_equal",
}

strings = np.strings
add = strings.add
capitalize = strings.capitalize
center = strings.center
count = strings.count
decode = strings.decode
encode = strings.encode
endswith = strings.endswith
expandtabs = strings.expandtabs
find = strings.find
index = strings.index
isalnum = strings.isalnum
isalpha = strings.isalpha
isdecimal = strings.isdecimal
isdigit = strings.isdigit
islower = strings.islower
isnumeric = strings.isnumeric
isspace = strings.isspace
istitle = strings.istitle
isupper = strings.isupper
ljust = strings.ljust
lower = strings.lower
lstrip = strings.lstrip
mod = strings.mod
replace = strings.replace
rfind = strings.rfind
rindex = strings.rindex
rjust = strings.rjust
rstrip = strings.rstrip
startswith = strings.startswith
str_len = strings.str_len
strip = strings.strip
swapcase = strings.swapcase
title = strings.title
translate = strings.translate
upper = strings.upper
zfill = strings.zfill


def equal(x1: ArrayLike, x2: ArrayLike) -> Array:
    return compare_chararrays(x1, x2, "==", True)


def not_equal(x1: ArrayLike, x2: ArrayLike) -> Array:
    return compare_chararrays(x1, x2, "!=", True)


def greater(x1: ArrayLike, x2: ArrayLike) -> Array:
    return compare_chararrays(x1, x2, ">", True)


def greater_equal(x1: ArrayLike, x2: ArrayLike) -> Array:
    return compare_chararrays(x1, x2, ">=", True)


def less(x1: ArrayLike, x2: ArrayLike) -> Array:
    return compare_chararrays(x1, x2, "<", True)


def less_equal(x1: ArrayLike, x2: ArrayLike) -> Array:
    return compare_chararrays(x1, x2, "<=", True)


def compare_chararrays(a1: ArrayLike, a2: ArrayLike, cmp: str, rstrip: bool) -> Array:
    if cmp not in _COMPARISONS:
        raise ValueError("comparison must be '==', '!=', '<', '>', '<=', '>='")
    pair = [strings.rstrip(one) if rstrip else texts(one) for one in (a1, a2)]
    return np.asarray(getattr(np, _COMPARISONS[cmp])(*pair))


def multiply(a: ArrayLike, i: ArrayLike) -> Array:
    if np.asarray(i).dtype.kind not in "iu":
        raise ValueError("Can only multiply by integers")
    return strings.multiply(a, i)


def partition(a: ArrayLike, sep: ArrayLike) -> Array:
    return np.stack(strings.partition(a, sep), -1)


def rpartition(a: ArrayLike, sep: ArrayLike) -> Array:
    return np.stack(strings.rpartition(a, sep), -1)


def split(a: ArrayLike, sep: ArrayLike = None, maxsplit: int | None = None) -> Array:
    return gathered(object, "split", texts(a), sep, -1 if maxsplit is None else maxsplit)


def rsplit(a: ArrayLike, sep: ArrayLike = None, maxsplit: int | None = None) -> Array:
    return gathered(object, "rsplit", texts(a), sep, -1 if maxsplit is None else maxsplit)


def splitlines(a: ArrayLike, keepends: bool | None = None) -> Array:
    return gathered(object, "splitlines", texts(a), bool(keepends))


def join(sep: ArrayLike, seq: ArrayLike) -> Array:
    sep = texts(sep)
    return gathered(sep.dtype.kind, "join", sep, seq)
