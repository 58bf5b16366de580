"""The checks for the host's own classes: enumerations, dataclasses, pydantic models, TypedDicts and named tuples."""

import dataclasses
import enum
import functools
import sys
import typing
from collections.abc import Callable, Iterable
from typing import Any

from .annotations import hints_of_class
from .arrays import is_array, listed
from .checking import Check, Mismatch, Walk, anything, at, built, expected, step_to
from .classes import is_model, is_named_tuple, is_typed_dict, origin_of, pydantic_config, pydantic_fields
from .leaving import Tagged
from .tables import is_table

_Compile = Callable[[Any], Check]

_RAW_VALIDATORS = ("BeforeValidator", "PlainValidator", "WrapValidator", "SkipValidation", "Json")


def check_of(cls: Any, inner: _Compile) -> Check:
    if issubclass(cls, enum.Enum):
        return _enum(cls)
    if is_typed_dict(cls):
        return _typed_dict(cls, inner)
    if is_named_tuple(cls):
        return _named_tuple(cls, inner)
    if is_model(cls) and cls.__pydantic_root_model__:
        return _root_model(cls, inner)
    return _record(cls, inner)


def reads_raw_input(notes: Iterable[object]) -> bool:
    """Whether an annotation has a validator that may take other forms than its type."""
    return any(type(note).__name__ in _RAW_VALIDATORS for note in notes)


def pydantic_validator(annotation: Any) -> Callable[[Any], Any] | None:
    """None unless the host uses pydantic, and pydantic knows the annotation."""
    if "pydantic" not in sys.modules:
        return None
    import pydantic

    try:
        return pydantic.TypeAdapter(annotation).validate_python
    except pydantic.PydanticUserError:
        return None


def _family(cls: Any) -> Iterable[type]:
    yield cls
    for subclass in cls.__subclasses__():
        yield from _family(subclass)


def _class_for(cls: type, value: Any) -> Any:
    """The class that a value is an instance of: `cls`, or for a tagged one perhaps a subclass of it."""
    if not isinstance(value, Tagged):
        return cls
    found = next((each for each in _family(cls) if origin_of(each) == value.origin), None)
    if found is None:
        is_namesake = value.class_name == cls.__name__
        raise Mismatch(f"expected {cls.__name__}, not {'another class called ' * is_namesake}{value.class_name}")
    return found


def _enum(base: Any) -> Check:
    def check_member(value: Any, walk: Walk) -> Any:
        if isinstance(value, base):
            return value
        cls, plain = _class_for(base, value), walk.plain(value)
        try:
            member = cls(plain)
        except (ValueError, TypeError):
            member = None
        # True equals 1, and yet is no way to say it.
        if member is None or (type(plain) is bool) != (type(member.value) is bool):
            values = ", ".join(repr(each.value) for each in list(cls)[:20])
            raise expected(f"a member of {cls.__name__} or its value ({values})", plain)
        return member

    return check_member


def _checked_fields(name: str, given: dict[Any, Any], checks: dict[str, Check], is_open: bool, walk: Walk) -> Any:
    for key in given:
        if type(key) is not str or not (is_open or key in checks):
            raise Mismatch(f"{name} has no such field: it has {', '.join(checks) or 'none'}", step_to(key))
    return {
        key: at(functools.partial(step_to, key), checks.get(key, anything), item, walk) for key, item in given.items()
    }


def _require(name: str, required: Iterable[str], given: dict[str, Any]) -> None:
    if missing := [key for key in required if key not in given]:
        raise Mismatch(f"{name} needs the field {missing[0]!r}")


def _typed_dict(cls: Any, inner: _Compile) -> Check:
    hints = hints_of_class(cls)
    checks = {key: inner(hint) for key, hint in hints.items()}
    # In quotes, these are hidden from the class.
    marks = {key: getattr(typing.get_origin(hint), "_name", None) for key, hint in hints.items()}
    required = [key for key in hints if marks[key] == "Required" or key in cls.__required_keys__]
    required = [key for key in required if marks[key] != "NotRequired"]
    extra = getattr(cls, "__extra_items__", None)
    is_open = pydantic_config(cls).get("extra") == "allow" or getattr(cls, "__closed__", None) is False
    is_open |= extra is not None and "NoExtraItems" not in repr(extra)

    def check_typed_dict(given: Any, walk: Walk) -> Any:
        value = given.plain if isinstance(given, Tagged) else given
        if type(value) is not dict:
            raise expected(f"a dict for {cls.__name__}", given)
        fields = _checked_fields(cls.__name__, value, checks, is_open, walk)
        _require(cls.__name__, required, fields)
        return value if all(fields[key] is item for key, item in value.items()) else fields

    return check_typed_dict


def _named_tuple(base: Any, inner: _Compile) -> Check:
    hints = hints_of_class(base)
    checks = {name: inner(hints.get(name, Any)) for name in base._fields}

    def check_named_tuple(given: Any, walk: Walk) -> Any:
        if isinstance(given, base):
            return given
        cls, value = _class_for(base, given), given.plain if isinstance(given, Tagged) else given
        if type(value) in (tuple, list) and len(value) <= len(checks):
            value = dict(zip(checks, value, strict=False))
        if type(value) is not dict:
            raise expected(cls.__name__, given)
        fields = _checked_fields(cls.__name__, value, checks, False, walk)
        _require(cls.__name__, [name for name in checks if name not in cls._field_defaults], fields)
        return built(cls.__name__, lambda: cls(**fields))

    return check_named_tuple


def _root_model(cls: Any, inner: _Compile) -> Check:
    check = _ModelMaker(cls, inner).checks["root"]

    def check_root(value: Any, walk: Walk) -> Any:
        if isinstance(value, cls):
            return value
        root = check(value, walk)
        return built(cls.__name__, lambda: cls.model_validate(root))

    return check_root


def _record(base: Any, inner: _Compile) -> Check:
    @functools.cache
    def maker_of(cls: Any) -> _DataclassMaker | _ModelMaker:
        return _DataclassMaker(cls, inner) if pydantic_fields(cls) is None else _ModelMaker(cls, inner)

    def check_record(given: Any, walk: Walk) -> Any:
        if isinstance(given, base):
            return given
        cls = _class_for(base, given)
        state, value = (given.state, given.plain) if isinstance(given, Tagged) else ("made", given)
        if type(value) is not dict:
            raise expected(f"{cls.__name__} or a dict of its fields", given)
        if state == "partial":
            raise _cannot_go_back(cls, "the script was not shown all of it")
        made, fields = maker_of(cls).make(value, state, walk)
        if state == "same" and any(_differ(getattr(made, name, item), item) for name, item in fields.items()):
            raise _cannot_go_back(cls, "making it again would change its fields")
        if isinstance(given, Tagged) and is_model(cls):
            made.__pydantic_fields_set__.difference_update(given.unset)
        return made

    return check_record


def _differ(one: Any, other: Any) -> bool:
    if one is other:
        return False
    if is_table(one) or is_table(other):
        return not (is_table(one) and one.equals(other))
    if is_array(one) or is_array(other):
        return repr(listed(one)) != repr(listed(other))  # As text, NaN equals itself.
    if one != one and other != other:
        return False
    # A URL has entered as its text, and a root model as its root.
    return not (one == other or str(one) == other or getattr(one, "value", one) == other)


def _cannot_go_back(cls: type, reason: str) -> Mismatch:
    return Mismatch(
        f"this {cls.__name__} cannot go back to the host, since {reason}. Make a new one, or have the host give a "
        "handle with expose()"
    )


class _DataclassMaker:
    def __init__(self, cls: Any, inner: _Compile) -> None:
        hints = hints_of_class(cls)
        hints = {name: hint.type if isinstance(hint, dataclasses.InitVar) else hint for name, hint in hints.items()}
        stored = {field.name for field in dataclasses.fields(cls)}
        self._cls = cls
        self._fields = {
            name: field
            for name, field in cls.__dataclass_fields__.items()
            if name in stored or "ClassVar" not in repr(field.type)
        }
        self._checks = {
            name: or_none(inner(hints.get(name, Any)), field.default) for name, field in self._fields.items()
        }

    def make(self, value: dict[Any, Any], state: str, walk: Walk) -> tuple[Any, dict[str, Any]]:
        cls, missing = self._cls, dataclasses.MISSING
        fields = _checked_fields(cls.__name__, value, self._checks, False, walk)
        parameters = {name: field for name, field in self._fields.items() if field.init}
        required = [name for name, each in parameters.items() if each.default is each.default_factory is missing]
        _require(cls.__name__, required, fields)
        made = built(cls.__name__, lambda: cls(**{name: fields[name] for name in fields if name in parameters}))
        # What `__post_init__` works out is not for a script to set.
        if not hasattr(cls, "__post_init__"):
            for name in fields.keys() - parameters.keys():
                object.__setattr__(made, name, fields[name])
        return made, fields


def or_none(check: Check, default: object) -> Check:
    """`limit: int = None` takes None."""
    return check if default is not None else lambda value, walk: None if value is None else check(value, walk)


class _ModelMaker:
    """pydantic decides, once the fields are checked: it would take "false" for a bool, and drop a misspelt key."""

    def __init__(self, cls: Any, inner: _Compile) -> None:
        decorators, infos = cls.__pydantic_decorators__, pydantic_fields(cls) or {}
        field_validators = [each.info for each in decorators.field_validators.values()]
        raw = {name for info in field_validators if info.mode != "after" for name in info.fields}
        is_raw = any(each.info.mode != "after" for each in decorators.model_validators.values())
        is_raw |= any(not isinstance(info.validation_alias, str | None) for info in infos.values())
        self._cls = cls
        self._is_open = is_raw or pydantic_config(cls).get("extra") in ("allow", "ignore")
        self._computed = set(decorators.computed_fields)
        self._names = {alias: name for name, info in infos.items() for alias in (info.serialization_alias, info.alias)}
        self._names |= {info.validation_alias: name for name, info in infos.items() if not is_raw}
        self._names |= {name: name for name in infos}
        self.checks: dict[str, Check] = {}
        for name, info in infos.items():
            is_own = is_raw or name in raw or "*" in raw or reads_raw_input(info.metadata)
            self.checks[name] = anything if is_own else inner(_without_notes(info.annotation))
        self._defaults = {name: info.default for name, info in infos.items()}

    def make(self, value: dict[Any, Any], state: str, walk: Walk) -> tuple[Any, dict[str, Any]]:
        cls = self._cls
        given = {self._names.get(key, key): item for key, item in value.items() if key not in self._computed}
        if len(given) != len(value.keys() - self._computed):
            raise Mismatch(f"a field of {cls.__name__} is given both by its name and by its alias")
        # pydantic does not check a default, so `limit: int = None` would be refused on its way back.
        given = {name: item for name, item in given.items() if not (item is None is self._defaults.get(name, ...))} | {
            name: None for name, item in given.items() if item is None and self._takes_none(name, walk)
        }
        if state == "dumped":
            fields = self._records_checked(given, walk)
        else:
            fields = _checked_fields(cls.__name__, given, self.checks, self._is_open, walk)
        return built(cls.__name__, lambda: cls.__pydantic_validator__.validate_python(fields, by_name=True)), fields

    def _takes_none(self, name: str, walk: Walk) -> bool:
        try:
            self.checks.get(name, anything)(None, walk)
        except Mismatch:
            return False
        return True

    def _records_checked(self, given: dict[str, Any], walk: Walk) -> dict[str, Any]:
        """A serializer has given some fields another form, which only pydantic can read."""
        fields = {}
        for name, item in given.items():
            try:
                fields[name] = self.checks.get(name, anything)(item, walk)
            except Mismatch:
                fields[name] = walk.plain(item)
        return fields


def _without_notes(annotation: Any) -> Any:
    """pydantic is about to apply them, and must not do so twice."""
    arguments, origin = typing.get_args(annotation), typing.get_origin(annotation)
    if origin is typing.Annotated:
        return Any if reads_raw_input(annotation.__metadata__) else _without_notes(annotation.__origin__)
    bare = tuple(_without_notes(argument) for argument in arguments)
    if all(after is before for before, after in zip(arguments, bare, strict=True)):
        return annotation
    return typing.Union[bare] if getattr(origin, "__name__", "").startswith("Union") else origin[bare]  # noqa: UP007
