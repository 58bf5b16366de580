"""What pydantic's serializer shows of a model, in the form of records.

Every value that enters comes from the dump. The model itself tells only which of the dump's dicts are records, of which
classes, and whether the dump has left anything out.
"""

import dataclasses
import json
import typing
from collections import deque
from collections.abc import Iterator
from typing import Any

from pydantic_core import SchemaSerializer, core_schema, to_json

from .answers import TEXTS, answers_of
from .classes import Shape, is_model, is_named_tuple, is_record, once_for_each_class, pydantic_fields, shape_of
from .recipes import Converters, Ready, Recipe, has_converter, like

_SCALARS = frozenset({type(None), bool, int, float, str})
_SEQUENCES = (list, tuple, deque)
# Stands for the JSON of a value that has none.
_NO_JSON: Any = object()
_BY_ITS_OWN_CLASS = SchemaSerializer(core_schema.any_schema())


def take_apart_model(model: Any, converters: Converters) -> Recipe:
    """Also for a dataclass that pydantic has made."""
    serializer = type(model).__pydantic_serializer__
    dump = model.model_dump() if is_model(type(model)) else serializer.to_python(model)
    _refuse_iterators(dump)
    try:
        text = model.model_dump_json() if is_model(type(model)) else serializer.to_json(model).decode()
        plain = model.model_dump(mode="json") if is_model(type(model)) else serializer.to_python(model, mode="json")
    except Exception:
        text, plain = None, _NO_JSON
    # A class that trims `model_dump` and not `model_dump_json` has hidden something all the same.
    if text and is_record(type(model)) and "model_serializer" in shape_of(type(model)).traits:
        written = json.loads(text)
        if isinstance(written, dict) and isinstance(plain, dict) and not written.keys() <= plain.keys():
            text = None
    shown, _ = _Pairing(converters).pair(model, dump, plain, (), text or _NO_JSON)
    return shown.recipe if isinstance(shown, Ready) else like(shown)


def _refuse_iterators(dump: Any) -> None:
    """Writing the JSON of one would use it up, and might never end."""
    if type(dump) is dict or type(dump) in _SEQUENCES:
        for item in dump.values() if type(dump) is dict else dump:
            if type(item) not in _SCALARS:
                _refuse_iterators(item)
    elif isinstance(dump, Iterator):
        raise TypeError("a model with a field that is an iterator cannot enter the sandbox: make the field a list")


def _classes_in(annotation: object) -> tuple[type, ...]:
    inner = tuple(cls for argument in typing.get_args(annotation) for cls in _classes_in(argument))
    return (annotation, *inner) if isinstance(annotation, type) and is_record(annotation) else inner


@once_for_each_class
def _declared_classes(cls: Any) -> dict[str, tuple[type, ...]]:
    """The records that each field's annotation mentions."""
    if (fields := pydantic_fields(cls)) is not None:
        return {name: _classes_in(info.annotation) for name, info in fields.items()}
    return {field.name: _classes_in(field.type) for field in dataclasses.fields(cls)}


def _is_same(value: Any, dump: Any) -> bool:
    if hasattr(type(value), "get_secret_value"):
        return False
    try:
        return value is dump or (isinstance(value, type(dump)) and bool(value == dump))
    except Exception:
        return False


def _names_for(shape: Shape, dump: dict[str, Any]) -> tuple[str, ...]:
    """The attribute for each key."""
    if "by_alias" not in shape.traits and dump.keys() <= shape.fields.keys():
        return tuple(dump)
    by_alias = {alias: name for name, (_, _, alias) in shape.fields.items()}
    names = tuple(by_alias.get(key, key) for key in dump)
    return names if len(set(names)) == len(names) else tuple(dump)


class _Pairing:
    """Walks a value beside its two dumps. Each step gives what is to enter, and whether that is all of the value."""

    def __init__(self, converters: Converters) -> None:
        self._converters = converters
        # How many parts have been left to a converter so far.
        self._converted = 0

    def pair(self, value: Any, dump: Any, plain: Any, declared: tuple[type, ...], text: Any = None) -> tuple[Any, bool]:
        """`plain` is the dump for JSON, and `declared` are the classes that the value's field may have."""
        cls = type(value)
        if text is None and self._converters and self._is_for_a_converter(value, dump):
            return value, True
        if type(dump) in _SCALARS:
            return dump, value is dump or _is_same(value, dump) or self._is_root_of(value, dump)
        if is_model(cls) and cls.__pydantic_root_model__:
            return self.pair(value.root, dump, plain, _declared_classes(cls)["root"])
        if type(dump) is dict and is_record(cls) and all(type(key) is str for key in dump):
            return self._record(value, dump, plain, declared, text)
        if type(dump) is dict and isinstance(value, dict) and len(value) == len(dump):
            plains = plain.values() if type(plain) is dict else None
            items, is_whole = self._each(value.values(), dump.values(), plains, declared)
            return dict(zip(dump, items, strict=True)), is_whole and list(value) == list(dump)
        if isinstance(dump, _SEQUENCES) and isinstance(value, _SEQUENCES) and len(value) == len(dump):
            items, is_whole = self._each(value, dump, plain if type(plain) is list else None, declared)
            if is_named_tuple(cls) and is_whole:
                return tuple.__new__(cls, items), True
            if isinstance(dump, deque):
                return deque(items, dump.maxlen), is_whole
            return items if isinstance(dump, list) else tuple(items), is_whole
        return dump, _is_same(value, dump)

    def _is_for_a_converter(self, value: Any, dump: Any) -> bool:
        """A part that a serializer has given another form, such as a mask, keeps that form."""
        if type(dump) in (set, frozenset, dict):
            self._converted += any(map(self._has_converter, dump))
        if not self._has_converter(value):
            return False
        self._converted += 1
        return type(dump) is dict or value is dump or _is_same(_BY_ITS_OWN_CLASS.to_python(value), dump)

    def _has_converter(self, value: object) -> bool:
        return has_converter(value, self._converters)

    def _computed(self, record: Any, name: str, dump: Any, plain: Any) -> Any:
        """The dump of a computed field stands for its value, unless a converter needs a part of the value itself."""
        if not self._converters:
            return dump
        value, trial = getattr(record, name), _Pairing(self._converters)
        trial.pair(value, dump, plain, ())
        return value if trial._converted else dump

    @staticmethod
    def _is_root_of(value: Any, dump: Any) -> bool:
        return getattr(type(value), "__pydantic_root_model__", False) and _is_same(value.root, dump)

    def _each(self, values: Any, dumps: Any, plains: Any, declared: tuple[type, ...]) -> tuple[list[Any], bool]:
        plains = plains if plains is not None and len(plains) == len(dumps) else [_NO_JSON] * len(dumps)
        pairs = [self.pair(*each, declared) for each in zip(values, dumps, plains, strict=True)]
        return [item for item, _ in pairs], all(is_whole for _, is_whole in pairs)

    def _record(
        self, value: Any, dump: dict[str, Any], plain: Any, declared: tuple[type, ...], text: Any
    ) -> tuple[Ready, bool]:
        cls = _class_to_show(type(value), dump, declared)
        shape, inner = shape_of(cls), _declared_classes(cls)
        names, plains = _names_for(shape, dump), plain if type(plain) is dict else {}
        items, is_flat, is_exact, is_whole = [], True, True, cls is type(value)
        converted_before = self._converted
        for name, (key, dumped) in zip(names, dump.items(), strict=True):
            is_computed = name in shape.fields and name not in inner
            for_json = plains.get(key, _NO_JSON)
            original = self._computed(value, name, dumped, for_json) if is_computed else _field_of(value, name)
            if original is not dumped or type(dumped) not in _SCALARS:
                dumped, is_all = self.pair(original, dumped, for_json, inner.get(name, ()))
                is_flat &= not isinstance(dumped, (Ready, dict, set, bytearray, *_SEQUENCES))
                is_whole &= is_all
                # A record inside says for itself what it lacks.
                is_exact &= is_all or _holds_records(dumped)
            items.append(dumped)
        left_out = inner.keys() - names
        is_whole &= not left_out and not getattr(value, "__pydantic_private__", None)
        state = _state(value, cls, dump, left_out, is_exact, is_whole)
        # Its own text could show what the dump hides, and its JSON too what a converter hides.
        is_converted = self._converted > converted_before
        has_text = is_whole and not is_converted
        answers = answers_of(value, [each for each in shape.own if has_text or each not in TEXTS])
        text = _json_of(plain, text, answers) if is_model(cls) and not is_converted else None
        unset = tuple(name for name in names if name in inner and name not in _set_fields(value, inner))
        facts = state, names, tuple(dump), unset, is_flat and not self._converters
        steps = ("",) * 5 + tuple(f".{name}" for name in names)
        parts = shape.stand_in, _shared(names), _shared(facts), text, answers or None, *items
        return Ready(("instance.record", parts, steps)), is_whole


_recent: dict[Any, Any] = {}


def _shared(description: tuple[Any, ...]) -> tuple[Any, ...]:
    """Rows of one class then have one copy of it in the sandbox."""
    if len(_recent) > 1000:
        _recent.clear()
    found: tuple[Any, ...] = _recent.setdefault(description, description)
    return found


def _field_of(record: Any, name: str) -> Any:
    extra = getattr(record, "__pydantic_extra__", None)
    if extra and name in extra:
        return extra[name]
    return vars(record).get(name, _NO_JSON) if hasattr(record, "__dict__") else getattr(record, name, _NO_JSON)


def _set_fields(record: Any, declared: dict[str, Any]) -> Any:
    return getattr(record, "__pydantic_fields_set__", declared)


def _holds_records(shown: Any) -> bool:
    """Whether it is a record, or a container of nothing else."""
    if isinstance(shown, dict | list | tuple | deque):
        items = shown.values() if isinstance(shown, dict) else shown
        return bool(items) and all(item is None or _holds_records(item) for item in items)
    return isinstance(shown, Ready)


def _class_to_show(cls: type, dump: dict[str, Any], declared: tuple[type, ...]) -> type:
    """A field that is declared as a base class shows an instance of that."""
    base = next((base for base in cls.__mro__ if base in declared), cls)
    if base is cls:
        return cls
    shape = shape_of(base)
    is_of_base = set(_names_for(shape, dump)) <= shape.fields.keys()
    return base if is_of_base and not shape_of(cls).fields.keys() <= shape.fields.keys() else cls


def _state(value: Any, cls: Any, dump: dict[str, Any], left_out: set[str], is_exact: bool, is_whole: bool) -> str:
    """Says whether a tool that is given the record can have the same object made again."""
    if is_exact and all(_has_default(value, cls, name) for name in left_out):
        return "whole" if is_whole else "hiding"
    try:
        again = cls.__pydantic_validator__.validate_python(dump, by_name=True)
        is_restored = all(_field_of(again, name) == _field_of(value, name) for name in _declared_classes(cls))
    except Exception:
        is_restored = False
    return "dumped" if is_restored else "partial"


def _has_default(value: Any, cls: type, name: str) -> bool:
    info = (pydantic_fields(cls) or {}).get(name)
    if info is None or info.is_required():
        return False
    if info.default_factory in (list, dict, set):
        return _is_same(_field_of(value, name), info.default_factory())
    return info.default_factory is None and _is_same(_field_of(value, name), info.default)


def _json_of(plain: Any, text: Any, answers: dict[str, Any]) -> str | None:
    """The model's JSON. Its dump for JSON is added to `answers` if the text does not give it back."""
    if plain is _NO_JSON:
        return None
    if text is _NO_JSON:
        answers["json"] = plain
        return None
    written: str = text or to_json(plain, inf_nan_mode="null").decode()
    if "null" in written and json.loads(written) != plain:
        answers["json"] = plain
    return written
