"""Says how the sandbox is to make its copy of a value."""

import builtins
from collections.abc import Callable, Mapping, MappingView
from typing import Any
from weakref import WeakKeyDictionary

from . import arrays, subclasses, tables
from .answers import answers_of
from .classes import shape_of
from .hidden_text import without_hidden_text
from .recipes import Converters, Ready, Recipe, converter_for, like, lineage, made

_Handler = Callable[[Any], Recipe]

_known_handlers: WeakKeyDictionary[type, _Handler | None] = WeakKeyDictionary()


def take_apart(value: object, converters: Converters | None) -> Recipe:
    if type(value) is Ready:
        return value.recipe
    if converters and (found := converter_for(value, converters)):
        cls, converter = found
        value = _converted(value, converter)
        # One that gives its own type, perhaps with a field blanked, is not asked again.
        if not isinstance(value, cls) or type(value).__module__ == "builtins":
            return like(value)
    try:
        handler = _known_handlers[type(value)]
    except KeyError:
        handler = _known_handlers[type(value)] = _handler(type(value))
    if handler is None:
        from .dumps import take_apart_model

        return take_apart_model(value, converters or {})
    return without_hidden_text(handler(value), converters) if converters else handler(value)


def _converted(value: object, converter: Callable[[Any], Any]) -> object:
    try:
        return converter(value)
    except Exception as error:
        import logging

        # The refusal may be shown to a model, and the error's text may hold what the converter was to hide.
        logging.getLogger("interpretthis").warning("a converter failed", exc_info=error)
        raise ValueError(f"the converter for '{type(value).__name__}' raised {type(error).__name__}") from error


def _handler(cls: type) -> _Handler | None:
    """None for a class that pydantic serializes."""
    names = lineage(cls)
    if "enum.Enum" in names:
        return _member
    if "pydantic.BaseModel" in names or "__pydantic_serializer__" in vars(cls):
        return None
    if hasattr(cls, "__dataclass_fields__"):
        return _dataclass(cls)
    if issubclass(cls, tuple) and hasattr(cls, "_fields"):
        return _named_tuple
    # Its scalars inherit from `str` or `float` first.
    if "numpy.generic" in names:
        return arrays.entering
    for base, name in zip(cls.__mro__, names, strict=True):
        if name in _FAMILIES:
            return _FAMILIES[name]
        if name in _LIBRARY:
            return _LIBRARY[name] if cls is base else subclasses.of_library_class(cls, base, _LIBRARY[name])
        if name in _MAPPINGS:
            return subclasses.of_mapping(cls, _MAPPINGS[name])
        if name in _SUBCLASSABLE:
            return subclasses.of_builtin(cls, getattr(builtins, base.__name__))
    if issubclass(cls, Mapping):
        return subclasses.of_mapping(cls, _MAPPINGS["builtins.dict"])
    return (lambda view: like(list(view))) if issubclass(cls, MappingView) else _refuse


def _zones() -> Any:
    from . import zones

    return zones


def _refuse(value: object) -> Recipe:
    raise TypeError(f"a value of type '{type(value).__name__}' cannot enter the sandbox")


def _dataclass(cls: type) -> _Handler:
    shape = shape_of(cls)
    names = tuple(shape.fields)
    steps = ("",) * 5 + tuple(f".{name}" for name in names)
    # Most need nothing but their fields. The others must be able to tell whether a script has changed them.
    is_watched = hasattr(cls, "__post_init__") or not set(shape.own) <= {"__setattr__", "__delattr__"}
    facts = ("whole", names, names, (), False) if is_watched else None

    def take_apart(value: object) -> Recipe:
        answers = answers_of(value, shape.own) if is_watched else None
        return (
            "instance.record",
            (shape.stand_in, names, facts, None, answers, *[getattr(value, n) for n in names]),
            steps,
        )

    return take_apart


def _named_tuple(value: Any) -> Recipe:
    shape = shape_of(type(value))
    answers = answers_of(value, shape.own) if shape.own else None
    steps = ("", "", *[f".{name}" for name in value._fields])
    return "instance.tuple", (shape.stand_in, answers, *tuple.__iter__(value)), steps


def _member(value: Any) -> Recipe:
    shape = shape_of(type(value))
    if type(value).__members__.get(value.name) is value:
        return made("instance.enum", shape.stand_in, value.name, None)
    return made("instance.enum", shape.stand_in, value.value, answers_of(value, shape.own))


def _digits(value: Any) -> str:
    from decimal import Decimal

    return Decimal.__str__(value)


def _path(value: Any) -> Recipe:
    """A script's `Path` is a POSIX one, on any host."""
    names = lineage(type(value))
    if "pathlib.PureWindowsPath" in names:
        return made("pathlib.PureWindowsPath", str(value))
    return made("pathlib.Path" if "pathlib.Path" in names else "pathlib.PurePosixPath", str(value))


_SUBCLASSABLE = frozenset(
    f"builtins.{name}"
    for name in ("bytearray", "bytes", "complex", "float", "frozenset", "int", "list", "set", "str", "tuple")
)

_MAPPINGS: dict[str, _Handler] = {
    "builtins.dict": lambda value: like(dict(value.items())),
    "collections.Counter": lambda value: made("collections.Counter", dict(value)),
    "collections.OrderedDict": lambda value: made("collections.OrderedDict", dict(value)),
}

_LIBRARY: dict[str, _Handler] = {
    "builtins.range": lambda value: made("builtins.range", value.start, value.stop, value.step),
    "datetime.date": lambda value: made("datetime.date", value.year, value.month, value.day),
    "datetime.datetime": lambda value: _zones().moment("datetime.datetime", value, value.year, value.month, value.day),
    "datetime.time": lambda value: _zones().moment("datetime.time", value),
    "datetime.timedelta": lambda value: _zones().timedelta(value),
    "decimal.Decimal": lambda value: made("decimal.Decimal", _digits(value)),
    "fractions.Fraction": lambda value: made("fractions.Fraction", value.numerator, value.denominator),
    "uuid.UUID": lambda value: made("uuid.UUID", value.hex),
}

# These enter in one way, whatever their subclass.
_FAMILIES: dict[str, _Handler] = {
    "collections.deque": lambda value: made("collections.deque", list(value), value.maxlen),
    "datetime.tzinfo": lambda value: _zones().zone(value),
    "numpy.ndarray": arrays.entering,
    "pandas.NAType": lambda _: like(None),
    "pandas.NaTType": lambda _: like(None),
    **dict.fromkeys(
        [
            "pandas.DataFrame",
            "pandas.Series",
            "pandas.Index",
            "pandas.ExtensionArray",
            "pandas.Interval",
            "pandas.Period",
        ],
        tables.entering,
    ),
    "pathlib.PurePath": _path,
    "zoneinfo.ZoneInfo": lambda value: _zones().named_zone(value),
    **dict.fromkeys(["pydantic._SecretBase", "pydantic._SecretField"], subclasses.secret),
    **dict.fromkeys(
        ["pydantic._BaseUrl", "pydantic._BaseMultiHostUrl", "pydantic.NameEmail"]
        + ["pydantic_core.Url", "pydantic_core.MultiHostUrl"],
        lambda value: like(str(value)),
    ),
}
