"""Values that cross to or from the sandbox, and are not built-in scalars or containers.

Classes are recognised by name, so that no module is imported only to find that a value is not one of its kind.
"""

import builtins
import importlib
from collections.abc import Callable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

# The kind of value that the sandbox is to make, its parts, and the step of a path that leads to each of them.
# With None for the kind, it is instead a plainer value to convert in this one's place.
Recipe = tuple[str | None, Any, tuple[str, ...]]

_SHARED = frozenset(
    {
        "builtins.range",
        "datetime.date",
        "datetime.datetime",
        "datetime.time",
        "datetime.timedelta",
        "datetime.timezone",
        "decimal.Decimal",
        "fractions.Fraction",
        "uuid.UUID",
        "zoneinfo.ZoneInfo",
    }
)

_known_handlers: WeakKeyDictionary[type, Callable[[Any], Recipe]] = WeakKeyDictionary()

# The host takes time in proportion to the square of the size to reduce a fraction.
_MAX_FRACTION_BITS = 1 << 16


def assemble(name: str, parts: tuple[Any, ...]) -> object:
    """The host's value for one that the sandbox has taken apart. A script may have chosen the parts."""
    cls = _shared_class(name)
    if name in ("datetime.datetime", "datetime.time"):
        return cls(*parts[:-1], fold=parts[-1])
    if name == "fractions.Fraction" and not all(type(n) is int and n.bit_length() <= _MAX_FRACTION_BITS for n in parts):
        raise ValueError(f"a Fraction with terms of more than {_MAX_FRACTION_BITS} bits cannot leave the sandbox")
    if name == "decimal.Decimal" and type(parts[0]) is not str:
        raise TypeError("this is not a Decimal")
    return cls(*parts)


def _shared_class(name: str) -> Any:
    if name not in _SHARED:
        raise TypeError(f"a value of type '{name}' cannot leave the sandbox")
    module, _, attribute = name.partition(".")
    return getattr(importlib.import_module(module), attribute)


def take_apart(value: object) -> Recipe:
    """How to make the sandbox's copy of a value."""
    if (handler := _known_handlers.get(type(value))) is None:
        handler = _known_handlers[type(value)] = _handler(type(value))
    return handler(value)


def _handler(cls: type) -> Callable[[Any], Recipe]:
    names = [f"{base.__module__.partition('.')[0]}.{base.__name__}" for base in cls.__mro__]
    if "enum.Enum" in names:
        return _member
    if hasattr(cls, "__dataclass_fields__"):
        return _dataclass
    if issubclass(cls, tuple) and hasattr(cls, "_fields"):
        return _named_tuple
    for name in names:
        if name in _HANDLERS:
            return _HANDLERS[name]
    return _mapping if issubclass(cls, Mapping) else _refuse


def _refuse(value: object) -> Recipe:
    raise TypeError(f"a value of type '{type(value).__name__}' cannot enter the sandbox")


def _like(value: object) -> Recipe:
    return None, value, ()


def _made(kind: str, *parts: object) -> Recipe:
    return kind, parts, ()


def _with_fields(kind: str, leading: tuple[object, ...], fields: Mapping[str, object]) -> Recipe:
    steps = ("",) * (len(leading) + 1) + tuple(f".{name}" for name in fields)
    return kind, (*leading, tuple(fields), *fields.values()), steps


def _dataclass(value: Any) -> Recipe:
    from dataclasses import fields

    values = {field.name: getattr(value, field.name) for field in fields(value)}
    return _with_fields("record", (type(value).__name__, False), values)


def _model(value: Any) -> Recipe:
    cls = type(value)
    if getattr(cls, "__pydantic_root_model__", False):
        return _like(value.root)
    # What the model leaves out when it is serialised is not for scripts either.
    hidden = {name for name, field in getattr(cls, "model_fields", {}).items() if field.exclude}
    values = {name: item for name, item in value if name not in hidden}
    values |= {name: getattr(value, name) for name in getattr(cls, "model_computed_fields", ())}
    return _with_fields("record", (cls.__name__, True), values)


def _named_tuple(value: Any) -> Recipe:
    return _with_fields("named_tuple", (type(value).__name__,), dict(zip(value._fields, value, strict=True)))


def _member(value: Any) -> Recipe:
    import enum

    cls = type(value)
    base = next(
        base for base in (enum.IntFlag, enum.Flag, enum.IntEnum, enum.StrEnum, enum.Enum) if isinstance(value, base)
    )
    mixins = [mixin.__name__ for mixin in (str, int, float) if issubclass(cls, mixin) and not issubclass(base, mixin)]
    members = {name: member.value for name, member in cls.__members__.items()}
    chosen = value.value if isinstance(value, enum.Flag) else value.name
    return _made("enum_member", cls.__name__, base.__name__, next(iter(mixins), None), members, chosen)


def _mapping(value: Mapping[object, object]) -> Recipe:
    return _like(dict(value.items()))


def _moment(kind: str, value: Any, *date: int) -> Recipe:
    if getattr(value, "nanosecond", 0) or value != value:
        raise ValueError(f"{value!r} cannot enter the sandbox, whose times have no such value")
    parts = (*date, value.hour, value.minute, value.second, value.microsecond, value.tzinfo, value.fold)
    return kind, parts, ("",) * (len(parts) - 2) + (".tzinfo",)


def _timedelta(value: Any) -> Recipe:
    if getattr(value, "nanoseconds", 0):
        raise ValueError(f"{value!r} cannot enter the sandbox, whose times have no such value")
    return _made("datetime.timedelta", value.days, value.seconds, value.microseconds)


def _fixed_zone(value: Any) -> Recipe:
    from datetime import timezone

    offset = value.utcoffset(None)
    if offset is None:
        raise TypeError(f"a time zone of type '{type(value).__name__}' cannot enter the sandbox: use ZoneInfo")
    is_named = isinstance(value, timezone) and value.tzname(None) != timezone(offset).tzname(None)
    return _made("datetime.timezone", offset, value.tzname(None)) if is_named else _made("datetime.timezone", offset)


def _named_zone(value: Any) -> Recipe:
    if value.key is None:
        raise ValueError("a ZoneInfo without a key cannot enter the sandbox")
    return _made("zoneinfo.ZoneInfo", value.key)


def _numpy(value: Any) -> Recipe:
    # Their times may become bare integers, and their longest floats have no equal.
    dtype = value.dtype
    if dtype.kind in "mM" or dtype.char in "gG":
        raise TypeError(f"a numpy value of type '{dtype}' cannot enter the sandbox")
    return _like(value.tolist())


def _subclass_of(name: str) -> Callable[[Any], Recipe]:
    cls = getattr(builtins, name)
    # `str(value)` would call the subclass's own `__str__`.
    convert = {"str": str.__str__, "int": int.__int__, "float": float.__float__}.get(name, cls)
    return lambda value: _like(convert(value))


_SUBCLASSABLE = ("bytearray", "bytes", "complex", "float", "frozenset", "int", "list", "set", "str", "tuple")

_HANDLERS: dict[str, Callable[[Any], Recipe]] = {
    **{f"builtins.{name}": _subclass_of(name) for name in _SUBCLASSABLE},
    "builtins.dict": _mapping,
    "builtins.range": lambda value: _made("builtins.range", value.start, value.stop, value.step),
    "collections.Counter": lambda value: _made("collections.Counter", dict(value)),
    "collections.OrderedDict": lambda value: _made("collections.OrderedDict", dict(value)),
    "collections.deque": lambda value: _made("collections.deque", list(value), value.maxlen),
    "datetime.date": lambda value: _made("datetime.date", value.year, value.month, value.day),
    "datetime.datetime": lambda value: _moment("datetime.datetime", value, value.year, value.month, value.day),
    "datetime.time": lambda value: _moment("datetime.time", value),
    "datetime.timedelta": _timedelta,
    "datetime.tzinfo": _fixed_zone,
    "decimal.Decimal": lambda value: _made("decimal.Decimal", str(value)),
    "fractions.Fraction": lambda value: _made("fractions.Fraction", value.numerator, value.denominator),
    "numpy.generic": _numpy,
    "numpy.ndarray": _numpy,
    "pydantic.BaseModel": _model,
    "uuid.UUID": lambda value: _made("uuid.UUID", value.hex),
    "zoneinfo.ZoneInfo": _named_zone,
}
