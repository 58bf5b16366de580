"""The checks for numbers, texts, times, identifiers and paths."""

import sys
from collections.abc import Callable
from typing import Any

from .checking import Check, Mismatch, Walk, built, expected
from .leaving import Tagged
from .recipes import lineage

# A longer text is not a date or a number that anybody means, and reading it could take long.
_LONGEST_TEXT = 4096


def _whole(cls: Any, number: float) -> int:
    if not number.is_integer():
        raise expected("int", number)
    return int(number)


def _as_it_is(cls: Any, value: Any) -> Any:
    return value


def _construct(cls: Any, value: Any) -> Any:
    return cls(value)


def _from_iso(cls: Any, text: str) -> Any:
    return cls.fromisoformat(text)


def _decimal(cls: Any, value: Any) -> Any:
    try:
        number = cls(repr(value) if type(value) is float else value)
    except ArithmeticError:
        raise expected("Decimal", value) from None
    if type(value) is str and number.is_nan():
        raise expected("Decimal", value)
    return number


_Conversions = dict[str, Callable[[Any, Any], Any]]

_NUMBERS: _Conversions = {"builtins.int": _as_it_is, "builtins.float": _as_it_is}
_PATHS: _Conversions = dict.fromkeys(["builtins.str", "pathlib.PosixPath", "pathlib.WindowsPath"], _construct)
_PATHS |= dict.fromkeys(["pathlib.PurePosixPath", "pathlib.PureWindowsPath"], _construct)

# For each class, the others that say the same, and how to convert them.
_ALSO_TAKES: dict[str, _Conversions] = {
    "builtins.NoneType": {},
    "builtins.bool": {},
    "builtins.int": {"builtins.float": _whole},
    "builtins.float": _NUMBERS,
    "builtins.complex": _NUMBERS,
    "builtins.str": {},
    "builtins.bytes": {"builtins.bytearray": _construct},
    "builtins.bytearray": {"builtins.bytes": _construct},
    "builtins.range": {},
    "datetime.datetime": {"builtins.str": _from_iso},
    "datetime.date": {"builtins.str": _from_iso},
    "datetime.time": {"builtins.str": _from_iso},
    "decimal.Decimal": dict.fromkeys(["builtins.int", "builtins.float", "builtins.str"], _decimal),
    "fractions.Fraction": {"builtins.int": _construct},
    "pathlib.PurePath": _PATHS,
    "uuid.UUID": {"builtins.str": _construct},
    "zoneinfo.ZoneInfo": {"builtins.str": _construct},
}


def check_of(cls: Any) -> Check | None:
    if (cls.__module__, cls.__name__) == ("os", "PathLike"):
        import pathlib

        cls = pathlib.Path
    names = lineage(cls)
    name = next((name for name in names if name in _ALSO_TAKES), None)
    if name is None or hasattr(cls, "__get_pydantic_core_schema__"):
        return None
    base, others = cls.__mro__[names.index(name)], _ALSO_TAKES[name]
    label = "None" if cls is type(None) else cls.__name__
    # These are subclasses that mean something else.
    unwanted: Any = {"builtins.int": bool, "datetime.date": getattr(sys.modules.get("datetime"), "datetime", ())}
    unwanted = unwanted.get(name, ())

    def check_scalar(given: Any, walk: Walk) -> Any:
        if type(given) is cls:
            return given
        value = given.plain if isinstance(given, Tagged) else given
        if isinstance(value, cls) and not isinstance(value, unwanted):
            return value
        convert = others.get(lineage(type(value))[0])
        if convert is None and type(value) is base:
            convert = _from_base
        if convert is None:
            raise expected(label, given)
        if type(value) is str and len(value) > _LONGEST_TEXT and base is not str:
            raise Mismatch(f"this text is too long for a {label}")
        if convert in (_whole, _decimal):
            return convert(cls, value)
        return built(label, lambda: convert(cls, value))

    return check_scalar


def _from_base(cls: Any, value: Any) -> Any:
    """A value of a subclass has entered as its base, and now goes back."""
    if hasattr(cls, "fromisoformat") and not cls.__module__.startswith("pandas"):
        again = cls.fromisoformat(value.isoformat())
        return again.replace(tzinfo=value.tzinfo, fold=value.fold) if hasattr(value, "fold") else again
    return cls(value.hex if hasattr(value, "urn") else value)
