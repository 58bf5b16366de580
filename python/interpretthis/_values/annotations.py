"""Reads the annotations of tools and of the classes that they mention."""

import dataclasses
import enum
import inspect
import sys
import types
import typing
from collections.abc import Callable
from functools import partial
from typing import Any

from .classes import is_model, is_named_tuple, is_record, is_typed_dict, shape_of

# The forms of `typing` that say nothing about a value's type.
QUALIFIERS = ("Required", "NotRequired", "ReadOnly", "Final")


def documented(function: Any) -> Any:
    """The function that has a tool's docstring and annotations."""
    while isinstance(function, partial) and "__doc__" not in vars(function):
        function = function.func
    if inspect.isroutine(function) or inspect.isclass(function) or hasattr(function, "__wrapped__"):
        return function
    call = type(function).__call__
    return function.__call__ if inspect.isfunction(call) and call.__doc__ else function


def resolved(annotation: object, module: dict[str, Any], nearer: dict[str, Any]) -> Any:
    """With the names in quotes looked up. One that names what cannot be found says nothing, and so is `Any`."""
    if annotation is inspect.Parameter.empty:
        return Any
    holder = types.SimpleNamespace(__annotations__={"it": annotation})
    try:
        return typing.get_type_hints(holder, module, nearer, include_extras=True)["it"]
    except Exception:
        return Any


def hints_of_tool(function: Callable[..., Any], signature: inspect.Signature) -> dict[str, Any]:
    """By the name of each parameter, and "return"."""
    inner: Any = function
    while isinstance(inner := inspect.unwrap(inner), partial):
        inner = inner.func
    if not inspect.isroutine(inner):
        inner = inner.__init__ if inspect.isclass(inner) else inner.__call__
    cells = zip(getattr(getattr(inner, "__code__", None), "co_freevars", ()), getattr(inner, "__closure__", None) or ())  # noqa: B905
    nearer = {name: content for name, cell in cells if isinstance(content := _content(cell), type)}
    written = {name: parameter.annotation for name, parameter in signature.parameters.items()}
    written["return"] = signature.return_annotation
    return {name: resolved(each, getattr(inner, "__globals__", {}), nearer) for name, each in written.items()}


def _content(cell: types.CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return None


def hints_of_class(cls: type) -> dict[str, Any]:
    """Those of its bases too."""
    if is_model(cls):
        return {name: info.annotation for name, info in cls.model_fields.items()}  # type: ignore[attr-defined]
    hints: dict[str, Any] = {}
    for base in reversed(cls.__mro__):
        module = vars(sys.modules[base.__module__]) if base.__module__ in sys.modules else {}
        try:
            written = inspect.get_annotations(base)
        except NameError:
            written = {}
        hints |= {name: resolved(each, module, {base.__name__: base}) for name, each in written.items()}
    return hints


def shown_fields(cls: type) -> dict[str, Any] | None:
    """The annotations of a class whose instances cross as data."""
    if is_record(cls):
        hints, decorators = hints_of_class(cls), getattr(cls, "__pydantic_decorators__", None)
        written = {field.name: field.type for field in dataclasses.fields(cls)} if not is_model(cls) else {}
        for name, each in decorators.computed_fields.items() if decorators else ():
            hints[name] = each.info.wrapped_property.fget.__annotations__.get("return", Any)
        shown = [name for name, (traits, _, _) in shape_of(cls).fields.items() if "hidden" not in traits]
        return {name: written.get(name, Any) if hints.get(name, Any) is Any else hints[name] for name in shown}
    if is_typed_dict(cls):
        return hints_of_class(cls)
    if is_named_tuple(cls):
        return {name: hints_of_class(cls).get(name, Any) for name in cls._fields}  # type: ignore[attr-defined]
    return {} if issubclass(cls, enum.Enum) else None


def find_classes(annotation: object, found: dict[type, None]) -> None:
    """Adds those that `describe` shows."""
    for argument in typing.get_args(annotation):
        for each in argument if isinstance(argument, list) else [argument]:
            find_classes(type(each) if isinstance(each, enum.Enum) else each, found)
    annotation = typing.get_origin(annotation) or annotation
    if isinstance(annotation, type) and annotation not in found and (fields := shown_fields(annotation)) is not None:
        found[annotation] = None
        for field in fields.values():
            find_classes(field, found)
