"""Values that cross to or from the host, and are not built-in scalars or containers."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# The stand-ins for the host's classes, so that two values of one class get the same one.
CLASSES: dict[tuple[object, ...], Any] = {}

# For checkpoints.
_saved_state, _restore_state = CLASSES.copy, CLASSES.update


def _clock_parts(value: Any) -> tuple[object, ...]:
    return value.hour, value.minute, value.second, value.microsecond, value.tzinfo, value.fold


def _timezone_parts(value: Any) -> tuple[object, ...]:
    offset, name = value.utcoffset(None), value.tzname(None)
    return (offset,) if name == type(value)(offset).tzname(None) else (offset, name)


# The classes that the host has too, and the parts from which it makes an equal value.
_SHARED: dict[str, Callable[[Any], tuple[object, ...]]] = {
    "builtins.range": lambda value: (value.start, value.stop, value.step),
    "datetime.date": lambda value: (value.year, value.month, value.day),
    "datetime.datetime": lambda value: (value.year, value.month, value.day, *_clock_parts(value)),
    "datetime.time": _clock_parts,
    "datetime.timedelta": lambda value: (value.days, value.seconds, value.microseconds),
    "datetime.timezone": _timezone_parts,
    "decimal.Decimal": lambda value: (str(value),),
    "fractions.Fraction": lambda value: (value.numerator, value.denominator),
    "pathlib.Path": lambda value: (str(value),),
    "pathlib.PurePosixPath": lambda value: (str(value),),
    "pathlib.PureWindowsPath": lambda value: (str(value),),
    "uuid.UUID": lambda value: (value.hex,),
    "zoneinfo.ZoneInfo": lambda value: (value.key,),
}


def _names_of(value: object) -> list[str]:
    return [f"{cls.__module__}.{cls.__name__}" for cls in type(value).__mro__]


def parts_of(value: object) -> tuple[object, ...]:
    """Nothing, unless it is of a shared class."""
    return next((_SHARED[name](value) for name in _names_of(value) if name in _SHARED), ())


class Tagged:
    """An argument of a pending call that was an instance of one of the host's classes."""

    def __init__(self, tag: str, plain: object) -> None:
        self.tag, self.plain = tag, plain


def take_apart(value: Any) -> tuple[object, ...] | None:
    """A shared class's name and the value's parts; or None, a plainer value and perhaps its tag; or else None."""
    if type(value) is Tagged:
        return None, value.plain, value.tag
    names = _names_of(value)
    if "numpy.ndarray" in names or "numpy.generic" in names:
        import _numpy_crossing

        return _numpy_crossing.take_apart(value)
    if any(name.startswith("pandas.") for name in names):
        import _pandas_crossing

        if parts := _pandas_crossing.take_apart(value):
            return parts
    origin = getattr(type(value), "__host__", {}).get("origin")
    if "enum.Enum" in names:
        return (None, value.value, f"made {origin}") if origin else (None, value.value)
    for name in names:
        if name in _SHARED:
            return name, _SHARED[name](value)
    if "collections.deque" in names:
        return None, list(value)
    if origin and "host.Record" in names:
        return _host_record(value, origin)
    if origin and "builtins.tuple" in names:
        return None, tuple(tuple.__iter__(value)), f"made {origin}"
    if hasattr(type(value), "__dataclass_fields__"):
        return None, _fields_of(value)
    if "builtins.dict" in names:
        return None, dict(value.items())
    if "host.PinnedZone" in names:
        return "datetime.timezone", (value.offset, value.abbreviation)
    return None


def _fields_of(record: Any) -> dict[str, object]:
    from dataclasses import fields

    return {field.name: getattr(record, field.name) for field in fields(record)}


def _host_record(record: Any, origin: str) -> tuple[None, dict[str, object], str]:
    """The tag says how much of the host's object the fields hold, and whether the script has changed them."""
    from _host_answers import entry_of, fields_of, is_unchanged

    state = "made" if (entry := entry_of(record)) is None else entry[2][0]
    if state in ("whole", "hiding"):
        state = "same" if is_unchanged(record) else "made"
    fields = fields_of(record)
    # pydantic tells a field that was left out from one that has its default.
    if "model" not in record.__host__["traits"]:
        declared = record.__host__["fields"]
        fields = {name: getattr(record, name) for name in declared if hasattr(record, name)}
    elif entry is not None:
        state = ",".join([state, *entry[2][3]])
    return None, fields, f"{state} {origin}"


# The names and parameters of the functions that make values are in the journals of paused runs, and so are fixed.
new_range = range


def datetime(*parts: Any) -> object:
    import datetime

    return datetime.datetime(*parts[:-1], fold=parts[-1])


def time(*parts: Any) -> object:
    import datetime

    return datetime.time(*parts[:-1], fold=parts[-1])


def defaultdict(factory: str, items: dict[object, object]) -> object:
    import collections

    return collections.defaultdict({cls.__name__: cls for cls in (dict, float, int, list, set, str)}[factory], items)


def new_enum(name: str, base: str, mixin: str | None, members: dict[str, object]) -> Any:
    import enum

    data_type = {"str": str, "int": int, "float": float, None: None}[mixin]
    return getattr(enum, base)(name, members, module=__name__, type=data_type)


# The next four are for what the first release has stored.
class Model:
    """What scripts expect of a pydantic model."""

    def model_dump(self: Any) -> dict[str, object]:
        from dataclasses import asdict

        return asdict(self)


def record(name: str, is_model: bool, fields: tuple[str, ...], *values: object) -> object:
    key = ("record", name, is_model, fields)
    if key not in CLASSES:
        from dataclasses import make_dataclass

        CLASSES[key] = make_dataclass(name, fields, bases=(Model,) * is_model, unsafe_hash=True, module=__name__)
    return CLASSES[key](*values)


def named_tuple(name: str, fields: tuple[str, ...], *values: object) -> object:
    key = ("named_tuple", name, fields)
    if key not in CLASSES:
        from collections import namedtuple

        CLASSES[key] = namedtuple(name, fields, rename=True, module=__name__)
    return CLASSES[key](*values)


def member(name: str, base: str, mixin: str | None, members: dict[str, object], chosen: str | int) -> object:
    """A member of an enumeration, chosen by name, or a combination of flags, chosen by value."""
    key = ("member", name, base, mixin, repr(members))
    if key not in CLASSES:
        CLASSES[key] = new_enum(name, base, mixin, members)
    return CLASSES[key][chosen] if isinstance(chosen, str) else CLASSES[key](chosen)


def to_text(name: str, value: Any) -> str:
    """For a host that has no such class. `name` is that of a shared class."""
    if name == "datetime.timedelta":
        microseconds = (value.days * 86400 + value.seconds) * 10**6 + value.microseconds
        seconds, fraction = divmod(abs(microseconds), 10**6)
        return f"{'-' * (microseconds < 0)}{seconds}.{fraction:06}"
    if name in ("datetime.datetime", "datetime.time") and hasattr(value.tzinfo, "key"):
        return f"{value.isoformat()}[{value.tzinfo.key}]"
    return str(value.isoformat() if name.startswith("datetime.") else value)


def from_text(name: str, text: str) -> object:
    """The reverse of `to_text`."""
    import datetime
    import decimal
    import fractions
    import uuid
    import zoneinfo

    if name == "datetime.timedelta":
        return datetime.timedelta(microseconds=round(fractions.Fraction(text) * 10**6))
    if not name.startswith("datetime."):
        classes = {"decimal.Decimal": decimal.Decimal, "fractions.Fraction": fractions.Fraction, "uuid.UUID": uuid.UUID}
        return classes[name](text)
    text, _, key = text.removesuffix("]").partition("[")
    value = getattr(datetime, name.removeprefix("datetime.")).fromisoformat(text)
    if not key:
        return value
    zone = zoneinfo.ZoneInfo(key)
    # The offset tells which of two equal wall times it is.
    for fold in (0, 1):
        if (local := value.replace(tzinfo=zone, fold=fold)).utcoffset() == value.utcoffset():
            return local
    return value.astimezone(zone) if value.tzinfo else value.replace(tzinfo=zone)
