"""Describes the host's classes to the sandbox: their names and fields, and nothing that a value of one would hide."""

import dataclasses
import enum
import functools
import hashlib
import inspect
import itertools
import threading
import typing
from collections.abc import Callable, Iterator
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from .answers import ANSWERED, EQUALITY, LOOKUPS, ORDERS, answers_of, definer, own_methods
from .recipes import Ready, lineage, made

Work = TypeVar("Work", bound=Callable[[Any], object])

# Its traits, its default, and its alias.
Field = tuple[tuple[str, ...], object, str]

_by_origin: WeakValueDictionary[str, type] = WeakValueDictionary()
_origins_lock = threading.Lock()


def once_for_each_class(work: Work) -> Work:
    known: WeakKeyDictionary[type, object] = WeakKeyDictionary()

    @functools.wraps(work)
    def remembering(cls: type) -> object:
        try:
            return known[cls]
        except KeyError:
            return known.setdefault(cls, work(cls))

    return typing.cast(Work, remembering)


@once_for_each_class
def origin_of(cls: type) -> str:
    """Tells a class from others of its name, and is the same in another process of the same program."""
    place = f"{cls.__module__.replace('__mp_main__', '__main__')}.{cls.__qualname__}"
    first = f"{cls.__name__}#{hashlib.sha256(place.encode(errors='replace')).hexdigest()[:12]}"
    # A function that is called twice defines two classes in one place.
    candidates = itertools.chain([first], (f"{first}-{number}" for number in itertools.count(2)))
    with _origins_lock:
        return next(origin for origin in candidates if _by_origin.setdefault(origin, cls) is cls)


def is_model(cls: type) -> bool:
    return hasattr(cls, "__pydantic_root_model__")


def is_record(cls: type) -> bool:
    if is_model(cls):
        return "pydantic.BaseModel" in lineage(cls)[1:] and not cls.__pydantic_root_model__  # type: ignore[attr-defined]
    return dataclasses.is_dataclass(cls)


def is_named_tuple(cls: type) -> bool:
    return issubclass(cls, tuple) and hasattr(cls, "_fields")


def is_typed_dict(cls: type) -> bool:
    """It knows those of typing_extensions too."""
    return issubclass(cls, dict) and hasattr(cls, "__required_keys__")


def pydantic_fields(cls: type) -> dict[str, Any] | None:
    """Those of a model, or of a dataclass that pydantic has made."""
    return getattr(cls, "__pydantic_fields__", None) or (cls.model_fields if is_model(cls) else None)  # type: ignore[attr-defined]


def pydantic_config(cls: type) -> dict[str, Any]:
    config: dict[str, Any] = getattr(cls, "model_config" if is_model(cls) else "__pydantic_config__", {})
    return config


@dataclasses.dataclass(frozen=True)
class Shape:
    stand_in: Ready
    own: tuple[str, ...]
    fields: dict[str, Field] = dataclasses.field(default_factory=dict)
    traits: tuple[str, ...] = ()


@once_for_each_class
def shape_of(cls: Any) -> Shape:
    """For an enumeration, a record, a named tuple or a TypedDict."""
    identity = origin_of(cls), cls.__name__
    if issubclass(cls, enum.Enum):
        return _enum(cls, identity)
    if is_typed_dict(cls):
        keys = tuple(sorted(cls.__required_keys__ | cls.__optional_keys__))
        return Shape(Ready(made("class.typed_dict", *identity, keys)), ())
    if is_record(cls):
        return _record(cls, identity)
    own = own_methods(cls, lambda base, method: base is tuple or _is_generated(vars(base)[method]))
    defaults = reversed(getattr(cls, "_field_defaults", {}).values())
    known = tuple(itertools.takewhile(lambda default: is_harmless(default, None), defaults))[::-1]
    return Shape(Ready(made("class.tuple", *identity, tuple(cls._fields), known, own)), own)


def is_harmless(default: object, annotation: object) -> bool:
    """Whether a script may know a default. A text may be a secret, unless the annotation lists it."""
    if type(default) is str:
        return default == "" or default in _literals(annotation)
    return default is None or type(default) in (bool, int, float) or isinstance(default, enum.Enum)


def _literals(annotation: object) -> Iterator[object]:
    for argument in typing.get_args(annotation):
        yield argument
        yield from _literals(argument)


def _is_generated(method: Any) -> bool:
    """By `dataclass` or `namedtuple`."""
    code = getattr(inspect.unwrap(method), "__code__", None)
    return code is not None and code.co_qualname.startswith(("__create_fn__.", "namedtuple.<locals>."))


def _enum(cls: Any, identity: tuple[str, str]) -> Shape:
    bases = (enum.IntFlag, enum.Flag, enum.IntEnum, enum.StrEnum, enum.Enum)
    base: Any = next(base for base in bases if issubclass(cls, base))
    mixin = next((each for each in (str, int, float) if issubclass(cls, each) and not issubclass(base, each)), None)
    members = {name: member.value for name, member in cls.__members__.items()}
    # `enum` copies methods from class to class, so it takes a plain twin to tell which answers are the class's own.
    twin = base(cls.__name__, members, type=mixin)
    given = {name: answers_of(member, ANSWERED) for name, member in cls.__members__.items()}
    usual = {name: answers_of(twin[name], ANSWERED) for name in given}
    own = tuple(each for each in ANSWERED if any(given[name].get(each) != usual[name].get(each) for name in given))
    answers = {name: answers_of(cls[name], own) for name in given if own}
    written = own_methods(cls, lambda base, _: base.__module__ in ("builtins", "enum"))
    own += tuple(each for each in written if each in (*ORDERS, *LOOKUPS, *EQUALITY[:2]))
    parts = base.__name__, mixin and mixin.__name__, members, own, answers
    return Shape(Ready(made("class.enum", *identity, *parts)), own)


def _record(cls: Any, identity: tuple[str, str]) -> Shape:
    def is_usual(base: type, method: str) -> bool:
        return base.__module__.startswith("pydantic.") or _is_generated(vars(base)[method])

    own = own_methods(cls, is_usual)
    if is_model(cls):
        fields, traits = _model_fields(cls), ["model"]
        is_frozen = pydantic_config(cls).get("frozen")
        hooks = [definer(cls, hook) for hook in ("__repr_args__", "__repr_name__", "__repr_str__")]
        if any(base and not base.__module__.startswith("pydantic.") for base in hooks):
            own = tuple(dict.fromkeys([*own, "__repr__", "__str__"]))
    else:
        fields, is_frozen = _dataclass_fields(cls), cls.__dataclass_params__.frozen
        lacks = {"__eq__": "identity", "__repr__": "opaque"}
        traits = [trait for method, trait in lacks.items() if definer(cls, method) is object]
        traits += ["order"] * (definer(cls, "__lt__") is not object)
    traits += _pydantic_traits(cls)
    own += ("__setattr__", "__delattr__") * bool(is_frozen)
    bases = tuple(shape_of(base).stand_in for base in _record_bases(cls))
    stand_in = Ready(made("class.record", *identity, bases, fields, tuple(traits), own))
    return Shape(stand_in, own, fields, tuple(traits))


def _record_bases(cls: type) -> list[type]:
    return [base for base in cls.__bases__ if is_record(base) and is_model(base) == is_model(cls)]


def _pydantic_traits(cls: Any) -> list[str]:
    if (fields := pydantic_fields(cls)) is None:
        return []
    config, decorators = pydantic_config(cls), cls.__pydantic_decorators__
    overrides_dump = is_model(cls) and not getattr(cls.model_dump, "__module__", "").startswith("pydantic.")
    reshapes = overrides_dump or bool(decorators.model_serializers)
    by_field = any(getattr(field, "exclude_if", None) or "Serializer(" in repr(field) for field in fields.values())
    traits = {
        "custom": reshapes or by_field or decorators.field_serializers or decorators.computed_fields,
        "model_serializer": reshapes,
        "by_alias": config.get("serialize_by_alias"),
        "open": config.get("extra") == "allow",
    }
    return [trait for trait, holds in traits.items() if holds]


def _field(traits: dict[str, object], default: object, factory: object, annotation: object, alias: str) -> Field:
    """`default` and `factory` are MISSING where it has none."""
    is_empty = factory in (list, dict, set) or (type(default) in (list, dict, set) and not default)
    is_known = not traits.get("hidden") and is_harmless(default, annotation)
    traits |= {
        "optional": default is not dataclasses.MISSING or factory is not dataclasses.MISSING,
        "default": is_known,
        "empty": is_empty,
    }
    empty_class: Any = type(default) if factory is dataclasses.MISSING else factory
    shown = empty_class.__name__ if is_empty else default if is_known else None
    return tuple(trait for trait, holds in traits.items() if holds), shown, alias


def _model_fields(cls: Any) -> dict[str, Field]:
    fields = {}
    for name, info in cls.model_fields.items():
        traits = {"init": True, "keyword": True, "compare": True, "repr": info.repr, "hidden": info.exclude}
        has_default = not info.is_required() and info.default_factory is None
        default, factory = info.default if has_default else dataclasses.MISSING, info.default_factory
        alias = info.serialization_alias or info.alias or name
        fields[name] = _field(traits, default, factory or dataclasses.MISSING, info.annotation, alias)
    return fields | _computed_fields(cls)


def _computed_fields(cls: Any) -> dict[str, Field]:
    decorators = getattr(cls, "__pydantic_decorators__", None)
    computed = {name: each.info for name, each in decorators.computed_fields.items()} if decorators else {}
    return {
        name: (("computed", "repr") if info.repr else ("computed",), None, info.alias or name)
        for name, info in computed.items()
    }


def _dataclass_fields(cls: Any) -> dict[str, Field]:
    def used_by(method: str, flag: str) -> set[str]:
        """A method that is inherited knows only the fields of the class for which it was made."""
        base = definer(cls, method)
        owner = base if base and dataclasses.is_dataclass(base) else cls
        return {field.name for field in dataclasses.fields(owner) if getattr(field, flag)}

    shown, compared, infos = used_by("__repr__", "repr"), used_by("__eq__", "compare"), pydantic_fields(cls) or {}
    fields = {}
    for field in dataclasses.fields(cls):
        name, info, default = field.name, infos.get(field.name), field.default
        traits: dict[str, object]
        traits = {"init": field.init, "keyword": field.kw_only, "compare": name in compared, "repr": name in shown}
        if info is not None:
            traits["hidden"] = info.exclude
            default = dataclasses.MISSING if info.is_required() else info.default
        alias = (info and (info.serialization_alias or info.alias)) or name
        fields[name] = _field(traits, default, field.default_factory, field.type, alias)
    return fields | _computed_fields(cls)
