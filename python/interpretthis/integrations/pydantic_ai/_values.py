"""A tool's result as its stub describes it.

The stub comes from the result's JSON Schema, so a model is a dict, an enum is its value and a set is a list.
"""

import dataclasses
import datetime
import enum
import types
import typing
import uuid
from collections import deque
from collections.abc import Mapping
from inspect import Signature
from typing import Any

from pydantic import BaseModel, RootModel, TypeAdapter
from pydantic_ai import ToolDefinition
from pydantic_ai.messages import AudioUrl, BinaryContent, DocumentUrl, ImageUrl, UploadedFile, VideoUrl
from pydantic_core import to_jsonable_python

from ..._values.classes import is_record, shape_of
from .._media import FORMATS, with_media_marked
from .._schemas import annotation

MEDIA = (BinaryContent, ImageUrl, AudioUrl, VideoUrl, DocumentUrl, UploadedFile)

_FORMATS: dict[str, type] = {
    "binary": bytes,
    "date": datetime.date,
    "date-time": datetime.datetime,
    "time": datetime.time,
    "duration": datetime.timedelta,
    "uuid": uuid.UUID,
    **FORMATS,
}
_ANYTHING: TypeAdapter[Any] = TypeAdapter(Any)


def result_annotation(tool: ToolDefinition) -> Any:
    if not tool.return_schema:
        return Signature.empty
    schema = with_media_marked(tool.return_schema, MEDIA)
    return annotation(schema, schema, f"{tool.name}_result", _FORMATS)


def fields_of(media: object) -> Any:
    if not isinstance(media, MEDIA):
        raise TypeError(f"expected a Media handle, not {type(media).__name__}")
    return _ANYTHING.dump_python(media, by_alias=True)


def conformed(value: Any, hint: Any, converted: tuple[type, ...]) -> Any:
    """`converted` are the classes that have a converter, whose instances are left to it."""
    if isinstance(value, converted):
        return value
    if isinstance(value, enum.Enum):
        return conformed(value.value, hint, converted)
    options = typing.get_args(hint) if typing.get_origin(hint) in (typing.Union, types.UnionType) else (hint,)
    if isinstance(value, BaseModel) or dataclasses.is_dataclass(value):
        return conformed(_dumped(value, converted), hint, converted)
    if isinstance(value, Mapping):
        return _mapping(value, options, converted)
    if isinstance(value, list | tuple | set | frozenset | deque):
        return _sequence(value, options, converted)
    is_unstated = hint is Any or hint is Signature.empty
    if is_unstated or value is None or any(type(each) is type and isinstance(value, each) for each in options):
        return value
    return to_jsonable_python(value, fallback=str if str in options else _refuse)


def _dumped(record: Any, converted: tuple[type, ...]) -> Any:
    """As pydantic would give it to a model, but for the parts that have a converter."""
    return _with_originals(record, _ANYTHING.dump_python(record, by_alias=True), converted)


def _with_originals(value: Any, dump: Any, converted: tuple[type, ...]) -> Any:
    if isinstance(value, converted):
        return value
    if isinstance(value, RootModel):
        return _with_originals(value.root, dump, converted)
    if isinstance(dump, dict) and is_record(type(value)):
        names = {alias: name for name, (_, _, alias) in shape_of(type(value)).fields.items()}
        parts = [getattr(value, names.get(key, str(key)), None) for key in dump]
    elif isinstance(dump, dict) and isinstance(value, Mapping):
        parts = list(value.values()) if len(value) == len(dump) else [value.get(key) for key in dump]
    elif isinstance(dump, list | tuple | deque) and isinstance(value, list | tuple | deque) and len(value) == len(dump):
        items = [_with_originals(part, item, converted) for part, item in zip(value, dump, strict=True)]
        return tuple(items) if isinstance(dump, tuple) else items
    else:
        return dump
    return {key: _with_originals(part, dump[key], converted) for key, part in zip(dump, parts, strict=True)}


def _mapping(value: Mapping[Any, Any], options: tuple[Any, ...], converted: tuple[type, ...]) -> Any:
    for option in options:
        if typing.is_typeddict(option) and option.__required_keys__ <= value.keys():
            fields = typing.get_type_hints(option)
            return {key: conformed(item, fields.get(key, Any), converted) for key, item in value.items()}
    for option in options:
        if typing.get_origin(option) is dict:
            keys = to_jsonable_python(dict.fromkeys(value), fallback=_refuse)
            items = [conformed(item, typing.get_args(option)[1], converted) for item in value.values()]
            return dict(zip(keys, items, strict=True))
    return {conformed(key, Any, converted): conformed(item, Any, converted) for key, item in value.items()}


def _sequence(value: Any, options: tuple[Any, ...], converted: tuple[type, ...]) -> Any:
    for option in options:
        hints = typing.get_args(option)
        if typing.get_origin(option) is tuple and len(hints) == len(value):
            return tuple(conformed(item, hint, converted) for item, hint in zip(value, hints, strict=True))
        if typing.get_origin(option) is list:
            return [conformed(item, hints[0], converted) for item in value]
    kind: Any = next((each for each in (tuple, set, frozenset) if isinstance(value, each)), list)
    return kind(conformed(item, Any, converted) for item in value)


def _refuse(value: object) -> object:
    raise TypeError(f"a value of type '{type(value).__name__}' cannot enter the sandbox")
