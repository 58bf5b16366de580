"""What only packages see in `xml.etree.ElementTree`: the parts from which they build serializers of their own."""

from io import BufferedIOBase

from _xml_writing import _IN_ATTRIBUTE, _IN_HTML_ATTRIBUTE, _IN_TEXT, _VOID, _text
from _xml_writing import prefixes as _namespace_map

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "HTML_EMPTY", "VERSION", "_ListDataStream", "_escape_attrib", "_escape_attrib_html", "_escape_cdata",
    "_namespace_map", "_raise_serialization_error", "_serialize_text",
]  # fmt: skip

HTML_EMPTY, VERSION = set(_VOID), "1.3.0"


def _escape_cdata(text: Any) -> str:
    return _text(text).translate(_IN_TEXT)


def _escape_attrib(text: Any) -> str:
    return _text(text).translate(_IN_ATTRIBUTE)


def _escape_attrib_html(text: Any) -> str:
    return _text(text).translate(_IN_HTML_ATTRIBUTE)


def _raise_serialization_error(text: object) -> None:
    raise TypeError(f"cannot serialize {text!r} (type {type(text).__name__})")


def _serialize_text(write: Any, elem: Any) -> None:
    for text in filter(None, [*elem.itertext(), elem.tail]):
        write(text)


class _ListDataStream(BufferedIOBase):
    def __init__(self, lst: list[Any]) -> None:
        self.lst = lst

    def writable(self) -> bool:
        return True

    seekable = writable

    def write(self, data: Any, /) -> Any:
        self.lst.append(data)

    def tell(self) -> int:
        return len(self.lst)
