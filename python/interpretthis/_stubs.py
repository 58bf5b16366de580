"""Tools and their classes, written as Python for a model to read."""

import enum
import inspect
import textwrap
import typing
from collections.abc import Iterator
from typing import Any

from ._signatures import annotation_text, render
from ._tool import Tool
from ._values.annotations import documented, shown_fields
from ._values.classes import is_typed_dict, shape_of
from ._values.names import classes_of

_INDENT = "    "


def description(tool: Tool) -> str:
    return inspect.getdoc(documented(tool.function)) or ""


def manual(tool: Tool) -> tuple[str, ...]:
    """What a script can read of it: the signature, the description and the stubs of its classes."""
    parts = render(tool._inspect()), description(tool), "\n\n".join(map(class_stub, classes_of([tool])))
    return tuple(part.encode(errors="replace").decode() for part in parts)


def tool_stubs(tools: dict[str, Tool], is_nested: bool = False) -> Iterator[str]:
    """A namespace is shown as a class of static methods."""
    namespaces: dict[str, dict[str, Tool]] = {}
    for name, tool in tools.items():
        namespace, dot, rest = name.partition(".")
        if dot:
            namespaces.setdefault(namespace, {})[rest] = tool
        else:
            head = "@staticmethod\n" * is_nested + f"def {name}{render(tool._inspect())}:"
            yield _block(head, _docstring(description(tool)))
    for namespace, members in namespaces.items():
        yield _block(f"class {namespace}:", ["\n\n".join(tool_stubs(members, True))])


def _docstring(text: str | None) -> list[str]:
    if not text:
        return []
    text = text.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    return [f'"""{text}\n"""' if "\n" in text or text.endswith('"') else f'"""{text}"""']


def _block(head: str, body: list[str]) -> str:
    return head + "\n" + textwrap.indent("\n".join(body), _INDENT) if body else head + " ..."


def class_stub(cls: type) -> str:
    if issubclass(cls, enum.Enum):
        mixin = "".join(f"{each.__name__}, " for each in (str, int, float) if issubclass(cls, each))
        head = f"class {cls.__name__}({mixin}{'Flag' if issubclass(cls, enum.Flag) else 'Enum'}):"
        return _block(head, [f"{member.name} = {member.value!r}" for member in cls])
    base = "(TypedDict)" if is_typed_dict(cls) else "(NamedTuple)" if issubclass(cls, tuple) else ""
    fields = [_field_stub(cls, name, annotation) for name, annotation in (shown_fields(cls) or {}).items()]
    return _block(f"class {cls.__name__}{base}:", fields)


def _field_stub(cls: type, name: str, annotation: Any) -> str:
    while getattr(typing.get_origin(annotation), "_name", None) in ("Required", "NotRequired"):
        annotation = typing.get_args(annotation)[0]
    text = annotation_text(annotation)
    if name in getattr(cls, "__optional_keys__", ()):
        return f"{name}: NotRequired[{text}]"
    traits, default, _ = shape_of(cls).fields.get(name, ((), None, name))
    if "default" in traits:
        is_member = isinstance(default, enum.Enum)
        return f"{name}: {text} = {enum.Enum.__str__(default) if is_member else repr(default)}"
    return f"{name}: {text}" + " = ..." * ("optional" in traits) + "  # computed" * ("computed" in traits)
