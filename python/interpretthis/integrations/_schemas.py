"""Turns JSON Schemas into annotations, which `Interpreter.describe` shows to a model."""

import functools
import operator
import re
import typing
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeGuard
from urllib.parse import unquote

Schema = Mapping[str, Any]

_SCALARS: dict[str, Any] = {"string": str, "integer": int, "number": float, "boolean": bool, "null": type(None)}

# References may form cycles, or fan out without end. Parts past this many are shown as Any.
_MOST_PARTS = 500
_DEEPEST = 16

# These are subscripted and called with what is known only at run time.
_typing: Any = typing
_dict: Any = dict
_list: Any = list
_tuple: Any = tuple


def annotation(schema: object, root: Schema, name: str, formats: Mapping[str, type] | None = None) -> Any:
    """The type that `schema`, a part of `root`, describes. An object without a title is named after `name`.

    `formats` gives the types of strings that reach the script as something else, such as dates.
    """
    return _Reader(root, formats or {}).read(schema, name, 0)


@dataclass
class Shape:
    """The members of an object, gathered from wherever its schema has them."""

    properties: dict[str, Schema] = field(default_factory=dict)
    required: set[str] = field(default_factory=set)
    is_open: bool | None = None
    """Whether it takes other members. None if the schema lists no members and does not say."""
    alternatives: list[list[str]] = field(default_factory=list)
    """If it has one of several forms, the members that each requires."""

    def add(self, other: "Shape") -> None:
        """Both hold."""
        for name, schema in other.properties.items():
            self.properties[name] = {**schema, **self.properties.get(name, {})}
        self.required |= other.required
        self.is_open = other.is_open if self.is_open is None else self.is_open or bool(other.is_open)
        self.alternatives += other.alternatives


def shape(schema: Schema) -> Shape:
    """That of the object which a whole schema describes, through `$ref`, `allOf`, `oneOf` and `anyOf`."""
    return _Reader(schema, {}).shape(schema, 0)


class _Reader:
    """Servers send schemas that are not valid, so a keyword with the wrong kind of value is passed over."""

    def __init__(self, root: Schema, formats: Mapping[str, type]) -> None:
        self._root = root
        self._formats = formats
        self._following: set[str] = set()
        self._parts = 0

    def _admits(self, schema: object, depth: int) -> TypeGuard[Schema]:
        self._parts += 1
        return isinstance(schema, Mapping) and depth <= _DEEPEST and self._parts <= _MOST_PARTS

    def read(self, schema: object, name: str, depth: int) -> Any:
        if not self._admits(schema, depth):
            return Any
        depth += 1
        has_members = bool(_member(schema, "properties", Mapping))
        if (reference := _member(schema, "$ref", str)) and not has_members:
            with self._follow(reference) as target:
                return self.read(target, reference.rpartition("/")[2], depth)
        values = [schema["const"]] if "const" in schema else _member(schema, "enum", list)
        if values and all(value is None or isinstance(value, str | int) for value in values):
            return _typing.Literal[tuple(values)]
        if (options := _options(schema)) and not has_members:
            return _union([self.read(option, name, depth) for option in options])
        parts = _member(schema, "allOf", list) or []
        if len(parts) == 1 and not has_members:
            return self.read(parts[0], name, depth)
        is_object = "properties" in schema or (parts and self.shape(schema, depth).properties)
        kinds = schema.get("type") or ("object" if is_object else "any")
        kinds = kinds if isinstance(kinds, list) else [kinds]
        return _union([self._of_kind(str(kind), schema, name, depth) for kind in kinds])

    def shape(self, schema: object, depth: int) -> Shape:
        if not self._admits(schema, depth):
            return Shape(is_open=True)
        found = _own_shape(schema)
        if reference := _member(schema, "$ref", str):
            with self._follow(reference) as target:
                found.add(self.shape(target, depth + 1))
        for part in _member(schema, "allOf", list) or ():
            found.add(self.shape(part, depth + 1))
        if options := _options(schema):
            found.add(_either([self.shape(option, depth + 1) for option in options]))
        return found

    @contextmanager
    def _follow(self, reference: str) -> Iterator[object]:
        """Only within the schema: nothing is fetched. A reference that leads nowhere, or in a circle, gives None."""
        if reference in self._following:
            yield None
            return
        start, *steps = unquote(reference).split("/")
        target: object = self._root if start == "#" else None
        for step in steps:
            members = {str(index): each for index, each in enumerate(target)} if isinstance(target, list) else target
            target = members.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(members, Mapping) else None
        self._following.add(reference)
        yield target
        self._following.remove(reference)

    def _of_kind(self, kind: str, schema: Schema, name: str, depth: int) -> Any:
        if kind == "object":
            return self._object(schema, name, depth)
        if kind == "array" and (items := _member(schema, "prefixItems", list)):
            return _tuple[tuple(self.read(item, name, depth) for item in items)]
        if kind == "array":
            return _list[self.read(schema.get("items"), name, depth)]
        return self._formats.get(str(schema.get("format"))) or _SCALARS.get(kind, Any)

    def _object(self, schema: Schema, name: str, depth: int) -> Any:
        members = self.shape(schema, depth)
        if not members.properties:
            return _dict[str, self.read(schema.get("additionalProperties"), name, depth)]
        fields = {key: self.read(each, key, depth) for key, each in members.properties.items()}
        words = re.findall(r"[^\W_]+", str(schema.get("title") or name))
        title = "".join(word[0].upper() + word[1:] for word in words)
        return _typed_dict(
            title if title.isidentifier() else "Object",
            tuple(
                (key, each if key in members.required else _typing.NotRequired[each]) for key, each in fields.items()
            ),
        )


def _member(schema: Schema, keyword: str, kind: type) -> Any:
    value = schema.get(keyword)
    return value if isinstance(value, kind) else None


def _options(schema: Schema) -> list[object]:
    return _member(schema, "anyOf", list) or _member(schema, "oneOf", list) or []


def _own_shape(schema: Schema) -> Shape:
    listed = _member(schema, "properties", Mapping)
    properties = {name: each if isinstance(each, Mapping) else {} for name, each in (listed or {}).items()}
    required = {name for name in _member(schema, "required", list) or () if isinstance(name, str)}
    # As the third draft of JSON Schema had it.
    required |= {name for name, each in properties.items() if each.get("required") is True}
    others = schema.get("patternProperties") or schema.get("additionalProperties", None if listed is None else False)
    return Shape(properties, required, None if others is None else others is not False)


def _either(options: list[Shape]) -> Shape:
    """What holds whichever of them does."""
    forms: dict[str, list[Schema]] = {}
    for option in options:
        for name, schema in option.properties.items():
            forms.setdefault(name, []).append(schema)
    properties = {
        name: each[0] if all(schema == each[0] for schema in each) else {"anyOf": each} for name, each in forms.items()
    }
    said = [option.is_open for option in options if option.is_open is not None]
    alternatives = [sorted(option.required) for option in options]
    differ = any(each != alternatives[0] for each in alternatives)
    required = set.intersection(*(option.required for option in options))
    return Shape(properties, required, any(said) if said else None, alternatives if differ else [])


@functools.lru_cache(maxsize=1024)
def _typed_dict(title: str, fields: tuple[tuple[str, Any], ...]) -> Any:
    """The same class each time, so that one which several tools use is shown once."""
    return _typing.TypedDict(title, dict(fields))


def _union(options: list[Any]) -> Any:
    return Any if Any in options else functools.reduce(operator.or_, options)
