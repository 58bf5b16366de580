"""Annotations that may not be ready to evaluate."""

from enum import IntEnum
from inspect import get_annotations

from _aliases import type_repr
from _annotation_formats import BodyAnnotations, annotations_from, as_text
from _forward_references import ForwardRef

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "Format", "ForwardRef", "annotations_to_string", "call_annotate_function", "get_annotate_from_class_namespace",
    "get_annotations", "type_repr",
]  # fmt: skip


class Format(IntEnum):
    VALUE, VALUE_WITH_FAKE_GLOBALS, FORWARDREF, STRING = 1, 2, 3, 4


def annotations_to_string(annotations: dict[str, Any]) -> dict[str, str]:
    return {name: as_text(hint) for name, hint in annotations.items()}


def get_annotate_from_class_namespace(obj: Any) -> Any:
    written = obj.get("__annotation_thunks__")
    return BodyAnnotations(written) if written else obj.get("__annotate__")


def call_annotate_function(annotate: Any, format: int, *, owner: Any = None) -> Any:
    if isinstance(annotate, BodyAnnotations):
        return annotate(format, owner)
    return annotations_from(annotate, format)
