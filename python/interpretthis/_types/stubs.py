"""Declares the tools to the checker: what each accepts from a script, and what a script gets from it."""

import collections.abc
import datetime
import decimal
import enum
import keyword
import pathlib
import re
import types
import typing
import uuid
from inspect import Parameter
from typing import Any

from .._tool import Tool
from .._values.annotations import QUALIFIERS, hints_of_class, hints_of_tool, shown_fields
from .._values.classes import is_model, is_named_tuple, is_record, is_typed_dict, pydantic_fields, shape_of
from .._values.names import classes_of
from .._values.recipes import Converters

ANY = "_t.Any"
_PREAMBLE = """\
import builtins as _b, datetime as _d, decimal as _m, enum as _e, pathlib as _p, typing as _t, uuid as _u
def _all[T](*results: T) -> _b.list[T]: ...
def help(subject: _t.Any = ..., /) -> None: ...
"""

# What a script gets for each of these classes, and what else a tool takes for it.
_SCALARS: dict[object, tuple[str, str]] = {
    type(None): ("None", ""),
    bool: ("_b.bool", ""),
    str: ("_b.str", ""),
    int: ("_b.int", " | _b.float"),
    float: ("_b.float", ""),
    bytes: ("_b.bytes", " | _b.bytearray"),
    decimal.Decimal: ("_m.Decimal", " | _b.float | _b.str"),
    datetime.date: ("_d.date", " | _b.str"),
    datetime.datetime: ("_d.datetime", " | _b.str"),
    datetime.time: ("_d.time", " | _b.str"),
    datetime.timedelta: ("_d.timedelta", ""),
    uuid.UUID: ("_u.UUID", " | _b.str"),
    pathlib.Path: ("_p.Path", " | _p.PurePath | _b.str"),
}
# A framework may read a number or a flag from text, and take one for the other.
_LOOSE = dict.fromkeys((bool, int, float), "_b.float | _b.str | _m.Decimal") | {str: "_b.str | _b.bytes"}
_COLLECTIONS = (list, set, frozenset, tuple, collections.abc.Sequence, collections.abc.Set, collections.abc.Collection)
_MODEL_METHODS = ("model_dump", "model_dump_json", "model_copy", "__iter__")


class Stubs:
    """Whatever may differ from its annotation when it crosses is `Any`."""

    def __init__(self, tools: dict[str, Tool], converters: Converters) -> None:
        self._converted = tuple(converters)
        self._lines: list[str] = []
        self._names: dict[object, str] = {}
        # By their names in the stubs: what a message calls each tool and class, and the keys of each TypedDict.
        self.shown: dict[str, str] = {}
        self.keys: dict[str, list[str]] = {}
        self.attributes: dict[str, list[str]] = {}
        self.enums: set[str] = set()
        self._declared: list[str] = []
        classes = classes_of(tools.values())
        names = collections.Counter(cls.__name__ for cls in classes)
        self._own = {cls for cls in classes if names[cls.__name__] == 1 and _is_free(cls.__name__, tools)}
        self.class_names = [name for cls in self._own if (name := self.given(cls)) != ANY]
        self._declared += [f"{name}: {ANY}" for name in names if name not in self.class_names and _is_free(name, tools)]
        self._declared += self._members(tools, "")

    def add_variables(self, declarations: str) -> None:
        for line in declarations.splitlines():
            name, is_record, definition = line.partition(" = ")
            (self._lines if is_record else self._declared).append(line)
            if is_record:
                self.keys[name] = re.findall(r'"([^"]*)": ', definition)

    def text(self) -> str:
        # A variable hides a tool or a class of the same name.
        latest = {line.split()[0].rstrip(":"): line for line in self._declared}
        return _PREAMBLE + "\n".join([*self._lines, *latest.values()]) + "\n"

    def _new_name(self, kind: str, shown: str) -> str:
        name = f"_{kind}{len(self.shown)}"
        self.shown[name] = shown
        return name

    def _members(self, tools: dict[str, Tool], prefix: str) -> list[str]:
        lines, namespaces = [], collections.defaultdict[str, dict[str, Tool]](dict)
        for name, tool in tools.items():
            first, dot, rest = name.partition(".")
            if dot:
                namespaces[first][rest] = tool
            else:
                function = self._function(prefix + name, tool)
                lines.append(f"{name} = _b.staticmethod({function})" if prefix else f"{name} = {function}")
        for name, members in namespaces.items():
            cls, body = self._new_name("Namespace", prefix + name), self._members(members, f"{prefix}{name}.")
            self._lines += [f"class {cls}:", *(f"    {line}" for line in body)]
            lines.append(f"{name}: {cls}")
        return lines

    def _function(self, name: str, tool: Tool) -> str:
        signature = tool._inspect()
        hints, is_loose = hints_of_tool(tool.function, signature), hasattr(tool.function, "_is_from_schema")

        def typed(parameter: Parameter) -> Parameter:
            text = self.taken(hints[parameter.name], is_loose) if tool.validate or is_loose else ANY
            default = Parameter.empty if parameter.default is Parameter.empty else _Source("...")
            return parameter.replace(
                annotation=_Source(text + " | None" * (parameter.default is None)), default=default
            )

        parameters = [typed(parameter) for parameter in signature.parameters.values()]
        declared = signature.replace(parameters=parameters, return_annotation=_Source(self.given(hints["return"])))
        function = self._new_name("tool", name)
        self._lines.append(f"def {function}{declared}: ...")
        return function

    def given(self, hint: Any) -> str:
        """The type of what a script gets for a value of the host's."""
        hint = _bare(hint)
        origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
        if origin in (typing.Union, types.UnionType):
            # That a value may be None is never reported, and would hide what else is wrong.
            return _union([self.given(each) for each in arguments if each is not type(None)])
        if origin is typing.Literal:
            return _union([self.given(type(each)) for each in arguments])
        if not isinstance(origin, type) or self._is_converted(origin):
            return ANY
        if origin in _SCALARS:
            return _SCALARS[origin][0]
        if origin in (list, set, frozenset, dict, tuple):
            parts = ["..." if each is ... else self.given(each) for each in arguments]
            return f"_b.{origin.__name__}" + f"[{', '.join(parts)}]" * bool(parts)
        if origin in (collections.abc.Iterator, collections.abc.Generator) and arguments:
            return _union([f"_b.list[{self.given(arguments[0])}]"])
        return ANY if arguments or (fields := shown_fields(origin)) is None else self._given_class(origin, fields)

    def _is_converted(self, cls: type) -> bool:
        return any(each in cls.__mro__ or cls in each.__mro__ for each in self._converted)

    def _given_class(self, cls: Any, fields: dict[str, Any]) -> str:
        if cls in self._names:
            return self._names[cls]
        if is_record(cls) and "model_serializer" in shape_of(cls).traits:
            return ANY
        name = self._names[cls] = cls.__name__ if cls in self._own else self._new_name("Class", cls.__name__)
        self.shown[name] = cls.__name__
        if is_typed_dict(cls):
            return self._typed_dict(name, {key: self.given(each) for key, each in fields.items()}, set())
        if issubclass(cls, enum.Enum):
            bases = [f"_b.{each.__name__}" for each in (str, int, float) if issubclass(cls, each)]
            bases.append("_e.Flag" if issubclass(cls, enum.Flag) else "_e.Enum")
            body = [
                f"{member} = _t.cast({ANY}, {index})"
                for index, member in enumerate(cls.__members__)
                if _is_free(member)
            ]
            self.enums.add(name)
            fields = cls.__members__
        else:
            is_reshaped = is_record(cls) and "custom" in shape_of(cls).traits
            body = [
                f"{key}: {ANY if is_reshaped else self.given(each)}" for key, each in fields.items() if _is_free(key)
            ]
            bases = ["_t.NamedTuple"] * is_named_tuple(cls)
            body += [] if bases else _record_methods(cls)
        self.attributes[name] = list(fields)
        self._lines += [f"class {name}({', '.join(bases)}):", *(f"    {line}" for line in body or ["..."])]
        return name

    def _typed_dict(self, name: str, fields: dict[str, str], required: set[str]) -> str:
        self.keys[name] = list(fields)
        entries = [
            f"{key!r}: {(text if key in required else f'_t.NotRequired[{text}]')!r}" for key, text in fields.items()
        ]
        self._lines.append(f"{name} = _t.TypedDict({name!r}, {{{', '.join(entries)}}})")
        return name

    def taken(self, hint: Any, is_loose: bool) -> str:
        """The type of what a tool takes for a parameter. `Findings` knows of the further ways to give a container."""
        if typing.get_origin(hint) is typing.Annotated:
            return ANY  # Its validators may take anything.
        hint = _bare(hint)
        origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
        if origin in (typing.Union, types.UnionType):
            return _union([self.taken(each, is_loose) for each in arguments])
        if origin is typing.Literal:
            return self._choices(arguments)
        if not isinstance(origin, type):
            return ANY
        if origin in _SCALARS:
            return (
                _LOOSE.get(origin, ANY if origin is not type(None) else "None")
                if is_loose
                else "".join(_SCALARS[origin])
            )
        if origin in _COLLECTIONS:
            is_uniform = len(arguments) == 1 + (origin is tuple) and (origin is not tuple or arguments[1] is ...)
            return f"_b.list[{self.taken(arguments[0], is_loose) if is_uniform else ANY}]"
        if origin in (dict, collections.abc.Mapping) or (is_loose and is_typed_dict(origin)):
            return f"_b.dict[{ANY}, {ANY}]"
        if issubclass(origin, enum.Enum) and not issubclass(origin, enum.Flag) and "_missing_" not in vars(origin):
            return self._choices(tuple(origin))
        return ANY if arguments or is_loose else self._taken_record(origin)

    def _choices(self, values: tuple[Any, ...]) -> str:
        members = [each for each in values if isinstance(each, enum.Enum)]
        plain = [each.value if isinstance(each, enum.Enum) else each for each in values]
        if not plain or not all(each is None or type(each) in (str, int, bool) for each in plain):
            return ANY
        return _union([f"_t.Literal[{', '.join(map(repr, plain))}]", *(self.given(type(each)) for each in members)])

    def _taken_record(self, cls: Any) -> str:
        if (cls, "taken") in self._names:
            return self._names[cls, "taken"]
        if is_typed_dict(cls):
            names, required = list(hints_of_class(cls)), set(cls.__required_keys__)
        elif is_record(cls) and not _has_own_rules(cls):
            traits = {name: traits for name, (traits, _, _) in shape_of(cls).fields.items() if "init" in traits}
            names, required = list(traits), {name for name in traits if "optional" not in traits[name]}
        else:
            return ANY
        name = self._names[cls, "taken"] = self._new_name("Fields", cls.__name__)
        hints, is_loose = hints_of_class(cls), pydantic_fields(cls) is not None
        return self._typed_dict(
            name, {key: ANY if is_loose else self.taken(hints.get(key), False) for key in names}, required
        )


class _Source(str):
    def __repr__(self) -> str:
        return str(self)


def _is_free(name: str, tools: collections.abc.Collection[str] = ()) -> bool:
    """Whether a stub can declare it."""
    return name.isidentifier() and not keyword.iskeyword(name) and not name.startswith("_") and name not in tools


def _bare(hint: Any) -> Any:
    while (origin := typing.get_origin(hint)) is typing.Annotated or getattr(origin, "_name", None) in QUALIFIERS:
        # A serializer may give anything.
        hint = (
            Any
            if any("Serializer" in type(each).__name__ for each in typing.get_args(hint))
            else typing.get_args(hint)[0]
        )
    return type(None) if hint is None else hint


def _union(options: list[str]) -> str:
    return ANY if ANY in options else " | ".join(dict.fromkeys(options))


def _has_own_rules(cls: Any) -> bool:
    """Whether pydantic may take other keys for it than the names of its fields."""
    if (fields := pydantic_fields(cls)) is None:
        return False
    has_aliases = any(field.alias or field.validation_alias for field in fields.values())
    return has_aliases or bool(cls.__pydantic_decorators__.model_validators) or "open" in shape_of(cls).traits


def _record_methods(cls: type) -> list[str]:
    shape = shape_of(cls)
    names = ["__init__", *_MODEL_METHODS * is_model(cls), *(name for name in shape.own if name != "__setattr__")]
    # A tool may return an instance of a subclass.
    names += ["__getattr__"] * ("open" in shape.traits or bool(type.__subclasses__(cls)))
    return [f"def {name}(self, *arguments: {ANY}, **keywords: {ANY}) -> {ANY}: ..." for name in names]
