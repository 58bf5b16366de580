"""Images and other media, which a script can hold and pass on but not look into."""

import functools
import io
import re
import sys
from collections.abc import Callable, Iterable
from typing import Any

from .. import expose


class Media:
    """Stands for a handle in a tool's stub."""


# For reading a schema that `with_media_marked` has given.
FORMATS: dict[str, type] = {"media": Media}

EXPLANATION = (
    "\nA `Media` value is a handle on an image or a file. Pass it to a tool, or end a script with it to look at it.\n"
)


def explained(description: str) -> str:
    return description + EXPLANATION * bool(re.search(r"(: |-> |\| |\[)Media\b", description))


def with_media_marked(schema: Any, classes: Iterable[type]) -> Any:
    """A copy of a JSON Schema in which the objects that have the fields of one of these classes are handles."""
    fields = [_fields(cls) for cls in classes]

    def marked(part: Any) -> Any:
        if isinstance(part, list):
            return [marked(each) for each in part]
        if not isinstance(part, dict):
            return part
        if isinstance(part.get("properties"), dict) and set(part["properties"]) in fields:
            return {"type": "string", "format": "media"}
        return {key: marked(each) for key, each in part.items()}

    return marked(schema)


@functools.cache
def _fields(cls: type) -> set[str]:
    from pydantic import TypeAdapter

    return set(TypeAdapter(cls).json_schema()["properties"])


def media_converters(classes: Iterable[type]) -> dict[type, Callable[[Any], Any]]:
    return dict.fromkeys([*classes, *pillow_classes()], expose)


def pillow_classes() -> tuple[type, ...]:
    """Nothing, unless the host uses Pillow."""
    return (sys.modules["PIL.Image"].Image,) if "PIL.Image" in sys.modules else ()


def png(image: Any) -> bytes:
    """Of a Pillow image."""
    buffer = io.BytesIO()
    (image if image.mode in ("1", "L", "LA", "P", "RGB", "RGBA") else image.convert("RGBA")).save(buffer, "PNG")
    return buffer.getvalue()
