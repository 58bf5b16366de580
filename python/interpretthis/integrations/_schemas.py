"""Turns JSON Schemas into annotations, which `Interpreter.describe` shows to a model."""

import functools
import operator
import re
import typing
from collections.abc import Mapping
from typing import Any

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


class _Reader:
    def __init__(self, root: Schema, formats: Mapping[str, type]) -> None:
        self._root = root
        self._formats = formats
        self._following: set[str] = set()
        self._parts = 0

    def read(self, schema: object, name: str, depth: int) -> Any:
        self._parts += 1
        if not isinstance(schema, Mapping) or depth > _DEEPEST or self._parts > _MOST_PARTS:
            return Any
        depth += 1
        if isinstance(reference := schema.get("$ref"), str):
            return self._follow(reference, depth)
        values = [schema["const"]] if "const" in schema else schema.get("enum")
        if values and all(value is None or isinstance(value, str | int) for value in values):
            return _typing.Literal[tuple(values)]
        if options := schema.get("anyOf") or schema.get("oneOf"):
            return _union([self.read(option, name, depth) for option in options])
        if len(parts := schema.get("allOf", ())) == 1:
            return self.read(parts[0], name, depth)
        kinds = schema.get("type") or ("object" if "properties" in schema else "any")
        return _union(
            [self._of_kind(kind, schema, name, depth) for kind in (kinds if isinstance(kinds, list) else [kinds])]
        )

    def _follow(self, reference: str, depth: int) -> Any:
        """Only within the schema: nothing is fetched."""
        if reference in self._following:
            return Any
        start, *steps = reference.split("/")
        target: object = self._root if start == "#" else None
        for step in steps:
            target = target.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(target, Mapping) else None
        self._following.add(reference)
        found = self.read(target, steps[-1] if steps else "", depth)
        self._following.remove(reference)
        return found

    def _of_kind(self, kind: str, schema: Schema, name: str, depth: int) -> Any:
        if kind == "object":
            return self._object(schema, name, depth)
        if kind == "array" and (items := schema.get("prefixItems")):
            return _tuple[tuple(self.read(item, name, depth) for item in items)]
        if kind == "array":
            return _list[self.read(schema.get("items"), name, depth)]
        return self._formats.get(schema.get("format", "")) or _SCALARS.get(kind, Any)

    def _object(self, schema: Schema, name: str, depth: int) -> Any:
        if not (properties := schema.get("properties")):
            return _dict[str, self.read(schema.get("additionalProperties"), name, depth)]
        required = schema.get("required", ())
        fields = {key: self.read(each, key, depth) for key, each in properties.items()}
        words = re.findall(r"[^\W_]+", str(schema.get("title") or name))
        title = "".join(word[0].upper() + word[1:] for word in words)
        return _typed_dict(
            title if title.isidentifier() else "Object",
            tuple((key, each if key in required else _typing.NotRequired[each]) for key, each in fields.items()),
        )


@functools.lru_cache(maxsize=1024)
def _typed_dict(title: str, fields: tuple[tuple[str, Any], ...]) -> Any:
    """The same class each time, so that one which several tools use is shown once."""
    return _typing.TypedDict(title, dict(fields))


def _union(options: list[Any]) -> Any:
    return Any if Any in options else functools.reduce(operator.or_, options)
