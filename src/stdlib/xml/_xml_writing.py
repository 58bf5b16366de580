"""From elements to text."""

from _xml_elements import Comment, Element, ProcessingInstruction, QName

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_W3 = "http://www.w3.org/"
# The prefix of each namespace that has a usual one.
prefixes = {
    _W3 + "XML/1998/namespace": "xml", _W3 + "1999/xhtml": "html", _W3 + "1999/02/22-rdf-syntax-ns#": "rdf",
    "http://schemas.xmlsoap.org/wsdl/": "wsdl", _W3 + "2001/XMLSchema": "xs", _W3 + "2001/XMLSchema-instance": "xsi",
    "http://purl.org/dc/elements/1.1/": "dc",
}  # fmt: skip
_VOID = "area base basefont br col embed frame hr img input isindex link meta param source track wbr".split()
_MARKUP = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_IN_TEXT = str.maketrans(_MARKUP)
_IN_ATTRIBUTE = str.maketrans(_MARKUP | {'"': "&quot;", "\r": "&#13;", "\n": "&#10;", "\t": "&#09;"})
_IN_HTML_ATTRIBUTE = str.maketrans({"&": "&amp;", ">": "&gt;", '"': "&quot;"})


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"cannot serialize {value!r} (type {type(value).__name__})")
    return value


class _Names:
    def __init__(self, top: Element, default: str | None) -> None:
        self.default, self.spaces = default, {default: ""} if default else {}
        self.written: dict[Any, str] = {}
        for element in top.iter():
            names = [element.tag] if element.tag not in (None, Comment, ProcessingInstruction) else []
            for key, value in element.attrib.items():
                names += [key, value] if isinstance(value, QName) else [key]
            for name in names:
                if name not in self.written:
                    self.written[name] = self._spelled(_text(name.text if isinstance(name, QName) else name))

    def _spelled(self, name: str) -> str:
        if not name.startswith("{"):
            if self.default:
                raise ValueError("cannot use non-qualified names with default_namespace option")
            return name
        space, _, local = name[1:].rpartition("}")
        prefix = self.spaces.get(space, prefixes.get(space, f"ns{len(self.spaces)}"))
        if prefix != "xml":
            self.spaces[space] = prefix
        return f"{prefix}:{local}" if prefix else local

    def declarations(self) -> str:
        pairs = sorted([(prefix, space.translate(_IN_ATTRIBUTE)) for space, prefix in self.spaces.items()])
        return "".join([f' xmlns{prefix and ":"}{prefix}="{space}"' for prefix, space in pairs])


def markup(top: Element, method: str, default_namespace: str | None, shortens: bool) -> str:
    if method == "text":
        return "".join(top.itertext()) + (top.tail or "")
    names, is_html = _Names(top, default_namespace), method == "html"
    written, declarations, escapes = (
        names.written,
        names.declarations(),
        _IN_HTML_ATTRIBUTE if is_html else _IN_ATTRIBUTE,
    )
    parts: list[str] = []
    pending: list[Any] = [top]
    while pending:
        if type(element := pending.pop()) is str:
            parts.append(element)
            continue
        tag, text, closing = element.tag, element.text, ""
        if tag is Comment or tag is ProcessingInstruction:
            parts.append(f"<!--{text}-->" if tag is Comment else f"<?{text}?>")
        else:
            if tag is not None:
                tag = written[tag]
                parts += "<", tag, declarations
                for key, value in element.attrib.items():
                    value = written[value] if isinstance(value, QName) else _text(value).translate(escapes)
                    parts.append(f' {written[key]}="{value}"')
                is_short = shortens and not is_html and not text and not element._children
                parts.append(" />" if is_short else ">")
                closing, declarations = "" if is_short or is_html and tag.lower() in _VOID else f"</{tag}>", ""
            if text:
                is_verbatim = is_html and tag is not None and tag.lower() in ("script", "style")
                parts.append(text if is_verbatim else _text(text).translate(_IN_TEXT))
        pending.append(closing + _text(element.tail).translate(_IN_TEXT) if element.tail else closing)
        pending += reversed(element._children)
    return "".join(parts)


def _saved_state() -> Any:
    return prefixes


def _restore_state(saved: dict[str, str]) -> None:
    prefixes.clear()
    prefixes.update(saved)
