"""The operators as functions. They are native; this adds their other names, such as `__or__` for `or_`."""

from _structure import export

# ruff: noqa: F822
__all__ = [
    "abs", "add", "and_", "attrgetter", "call", "concat", "contains", "countOf", "delitem", "eq", "floordiv", "ge",
    "getitem", "gt", "iadd", "iand", "iconcat", "ifloordiv", "ilshift", "imatmul", "imod", "imul", "index", "indexOf",
    "inv", "invert", "ior", "ipow", "irshift", "is_", "is_none", "is_not", "is_not_none", "isub", "itemgetter",
    "itruediv", "ixor", "le", "length_hint", "lshift", "lt", "matmul", "methodcaller", "mod", "mul", "ne", "neg",
    "not_", "or_", "pos", "pow", "rshift", "setitem", "sub", "truediv", "truth", "xor", "__abs__", "__add__", "__and__",
    "__call__", "__concat__", "__contains__", "__delitem__", "__eq__", "__floordiv__", "__ge__", "__getitem__",
    "__gt__", "__iadd__", "__iand__", "__iconcat__", "__ifloordiv__", "__ilshift__", "__imatmul__", "__imod__",
    "__imul__", "__index__", "__inv__", "__invert__", "__ior__", "__ipow__", "__irshift__", "__isub__", "__itruediv__",
    "__ixor__", "__le__", "__lshift__", "__lt__", "__matmul__", "__mod__", "__mul__", "__ne__", "__neg__", "__not__",
    "__or__", "__pos__", "__pow__", "__rshift__", "__setitem__", "__sub__", "__truediv__", "__xor__",
]  # fmt: skip


def _load(name: str) -> object:
    import operator

    plain = name.strip("_")
    return getattr(operator, plain + "_" if plain in ("and", "not", "or") else plain)


def __getattr__(name: str) -> object:
    return export(__name__, name, _load)
