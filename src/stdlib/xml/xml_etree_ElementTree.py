"""XML documents as trees of elements. External entities and DTDs are never read."""

from _xml_elements import Comment, Element, ProcessingInstruction, QName, SubElement, TreeBuilder
from _xml_events import Events, XMLPullParser
from _xml_reading import ParseError, XMLParser
from _xml_writing import markup, prefixes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = [
    "Comment", "Element", "ElementTree", "PI", "ParseError", "ProcessingInstruction", "QName", "SubElement",
    "TreeBuilder", "XML", "XMLID", "XMLParser", "XMLPullParser", "dump", "fromstring", "fromstringlist", "indent",
    "iselement", "iterparse", "parse", "register_namespace", "tostring", "tostringlist",
]  # fmt: skip

PI = ProcessingInstruction


def iselement(element: object) -> bool:
    return hasattr(element, "tag")


def register_namespace(prefix: str, uri: str) -> None:
    if prefix.startswith("ns") and prefix[2:].isdecimal():
        raise ValueError("Prefix format reserved for internal use")
    for taken in [space for space, known in prefixes.items() if known == prefix]:
        del prefixes[taken]
    prefixes[uri] = prefix


def _open(path: Any, mode: str) -> Any:
    from _file_objects import open

    return open(path, mode)


def fromstringlist(sequence: Iterable[Any], parser: Any = None) -> Any:
    parser = parser or XMLParser()
    for text in sequence:
        parser.feed(text)
    return parser.close()


def XML(text: Any, parser: Any = None) -> Any:
    return fromstringlist([text], parser)


fromstring = XML


def XMLID(text: Any, parser: Any = None) -> tuple[Any, dict[str, Any]]:
    root = XML(text, parser)
    return root, {element.get("id"): element for element in root.iter() if element.get("id")}


def iterparse(source: Any, events: Any = None, parser: Any = None) -> Events:
    is_path = not hasattr(source, "read")
    return Events(XMLPullParser(events, _parser=parser), _open(source, "rb") if is_path else source, is_path)


def parse(source: Any, parser: Any = None) -> ElementTree:
    tree = ElementTree()
    tree.parse(source, parser)
    return tree


class ElementTree:
    def __init__(self, element: Any = None, file: Any = None) -> None:
        if element is not None and not iselement(element):
            raise TypeError(f"expected an Element, not {type(element).__name__}")
        self._root = element
        if file:
            self.parse(file)

    def getroot(self) -> Any:
        return self._root

    def _setroot(self, element: Any) -> None:
        self._root = element

    def parse(self, source: Any, parser: Any = None) -> Any:
        if not hasattr(source, "read"):
            with _open(source, "rb") as file:
                return self.parse(file, parser)
        parser = parser or XMLParser()
        while piece := source.read(64 << 10):
            parser.feed(piece)
        self._root = parser.close()
        return self._root

    def iter(self, tag: Any = None) -> Any:
        return self._root.iter(tag)

    def findall(self, path: str, namespaces: Any = None) -> Any:
        return self._root.findall(_relative(path), namespaces)

    def iterfind(self, path: str, namespaces: Any = None) -> Any:
        return self._root.iterfind(_relative(path), namespaces)

    def find(self, path: str, namespaces: Any = None) -> Any:
        return self._root.find(_relative(path), namespaces)

    def findtext(self, path: str, default: Any = None, namespaces: Any = None) -> Any:
        return self._root.findtext(_relative(path), default, namespaces)

    def write(
        self,
        file_or_filename: Any,
        encoding: str | None = None,
        xml_declaration: bool | None = None,
        default_namespace: str | None = None,
        method: str | None = None,
        *,
        short_empty_elements: bool = True,
    ) -> None:
        if self._root is None:
            raise TypeError("ElementTree not initialized")
        options = {"xml_declaration": xml_declaration, "default_namespace": default_namespace}
        content = tostring(self._root, encoding, method, short_empty_elements=short_empty_elements, **options)  # type: ignore[arg-type]
        if hasattr(file_or_filename, "write"):
            file_or_filename.write(content)
        else:
            with _open(file_or_filename, "w" if isinstance(content, str) else "wb") as file:
                file.write(content)


def _relative(path: str) -> str:
    if not str(path).startswith("/"):
        return path
    from warnings import warn

    warn(f"An absolute path is searched for from the root element. Write {'.' + path!r}.", FutureWarning, stacklevel=1)
    return "." + path


def tostring(
    element: Any,
    encoding: str | None = None,
    method: str | None = None,
    *,
    xml_declaration: bool | None = None,
    default_namespace: str | None = None,
    short_empty_elements: bool = True,
) -> Any:
    method, encoding = method or "xml", encoding or "us-ascii"
    if method not in ("xml", "html", "text"):
        raise ValueError(f"unknown method {method!r}")
    text, is_text = markup(element, method, default_namespace, short_empty_elements), encoding.lower() == "unicode"
    needs_declaration = xml_declaration is None and encoding.lower() not in ("unicode", "utf-8", "us-ascii")
    if method == "xml" and (xml_declaration or needs_declaration):
        text = f"<?xml version='1.0' encoding='{'utf-8' if is_text else encoding}'?>\n{text}"
    return text if is_text else text.encode(encoding, "xmlcharrefreplace")


def tostringlist(element: Any, encoding: str | None = None, method: str | None = None, **options: Any) -> list[Any]:
    return [tostring(element, encoding, method, **options)]


def dump(elem: Any) -> None:
    text = tostring(elem.getroot() if isinstance(elem, ElementTree) else elem, "unicode")
    print(text.removesuffix("\n"))


def indent(tree: Any, space: str = "  ", level: int = 0) -> None:
    if level < 0:
        raise ValueError(f"Initial indentation level must be >= 0, got {level}")
    pending = [(tree.getroot() if isinstance(tree, ElementTree) else tree, "\n" + space * level)]
    for element, margin in pending:
        if len(element) and not (element.text or "").strip():
            element.text = margin + space
        for child in element:
            if not (child.tail or "").strip():
                child.tail = margin if child is element[-1] else margin + space
            pending.append((child, margin + space))
