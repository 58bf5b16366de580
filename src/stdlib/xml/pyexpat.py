"""Expat's interface to the library's reader of XML. The host's `xml.dom`, `xml.sax` and `plistlib` are built on it."""

import re

import _sandbox
from _xml_doctype import _HEAD, _replacement, _unquoted
from _xml_reading import _DECLARATION, _FAULTS, DOCTYPE, XMLParser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [  # noqa: F822
    "EXPAT_VERSION", "ErrorString", "ExpatError", "ParserCreate", "XMLParserType", "XML_PARAM_ENTITY_PARSING_ALWAYS",
    "XML_PARAM_ENTITY_PARSING_NEVER", "XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE", "error", "errors", "model",
    "native_encoding", "version_info",
]  # fmt: skip

# The version whose interface this follows.
EXPAT_VERSION, version_info, native_encoding = "expat_2.6.0", (2, 6, 0), "UTF-8"
XML_PARAM_ENTITY_PARSING_NEVER, XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE, XML_PARAM_ENTITY_PARSING_ALWAYS = range(3)

_FINISHED = "parsing finished"
_CODES = _FAULTS | {_FINISHED: 36}
# What `errors` calls each, after "XML_ERROR_".
_NAMES = {
    2: "SYNTAX", 3: "NO_ELEMENTS", 4: "INVALID_TOKEN", 5: "UNCLOSED_TOKEN", 7: "TAG_MISMATCH", 8: "DUPLICATE_ATTRIBUTE",
    9: "JUNK_AFTER_DOC_ELEMENT", 10: "PARAM_ENTITY_REF", 11: "UNDEFINED_ENTITY", 12: "RECURSIVE_ENTITY_REF",
    13: "ASYNC_ENTITY", 14: "BAD_CHAR_REF", 15: "BINARY_ENTITY_REF", 16: "ATTRIBUTE_EXTERNAL_ENTITY_REF",
    17: "MISPLACED_XML_PI", 20: "UNCLOSED_CDATA_SECTION", 27: "UNBOUND_PREFIX", 28: "UNDECLARING_PREFIX",
    30: "XML_DECL", 36: "FINISHED", 38: "RESERVED_PREFIX_XML", 39: "RESERVED_PREFIX_XMLNS",
    40: "RESERVED_NAMESPACE_URI",
}  # fmt: skip
_MESSAGES = {code: message for message, code in _CODES.items()}
_HANDLERS = {
    "start": "StartElementHandler",
    "end": "EndElementHandler",
    "start_ns": "StartNamespaceDeclHandler",
    "end_ns": "EndNamespaceDeclHandler",
    "comment": "CommentHandler",
    "pi": "ProcessingInstructionHandler",
}
# These would have to be given the parts of a declaration, which the reader does not take apart.
_UNSERVED = {"<!ELEMENT": "ElementDeclHandler", "<!ATTLIST": "AttlistDeclHandler", "<!NOTATION": "NotationDeclHandler"}


class ExpatError(Exception):
    __module__ = "xml.parsers.expat"
    code: int
    lineno: int
    offset: int


error = ExpatError


def __getattr__(name: str) -> Any:
    """`errors` and `model`"""
    module = _sandbox.TYPES["ModuleType"](f"pyexpat.{name}")
    if name == "errors":
        module.codes, module.messages = dict(_CODES), dict(_MESSAGES)
        for code, ending in _NAMES.items():
            setattr(module, f"XML_ERROR_{ending}", _MESSAGES[code])
    return module


def ErrorString(code: int, /) -> str | None:
    return _MESSAGES.get(code)


def _unsupported(what: str) -> Any:
    _sandbox.unsupported("xml", f"this pyexpat cannot serve {what}; use xml.etree.ElementTree")


class XMLParserType(XMLParser):
    StartElementHandler = EndElementHandler = StartNamespaceDeclHandler = EndNamespaceDeclHandler = None
    CharacterDataHandler: Any = None
    StartCdataSectionHandler = EndCdataSectionHandler = None
    CommentHandler = ProcessingInstructionHandler = XmlDeclHandler = DefaultHandler = DefaultHandlerExpand = None
    StartDoctypeDeclHandler = EndDoctypeDeclHandler = EntityDeclHandler = UnparsedEntityDeclHandler = None
    ElementDeclHandler = AttlistDeclHandler = NotationDeclHandler = None
    ExternalEntityRefHandler = SkippedEntityHandler = NotStandaloneHandler = None
    buffer_text = ordered_attributes = specified_attributes = namespace_prefixes = False
    buffer_size, ErrorCode = 8192, 0

    def __init__(self, encoding: str | None, separator: str | None, intern: Any) -> None:
        super().__init__(target=self, encoding=encoding)
        self.intern, self._separator = intern, separator
        self._base: str | None = None
        # The text that `buffer_text` holds back.
        self._held = ""
        # Where the latest token starts in what is unread, or the place of the fault.
        self._at: Any = 0
        self._is_finished = False

    def Parse(self, data: Any, isfinal: bool = False, /) -> int:
        if self.DefaultHandler or self.DefaultHandlerExpand or self.NotStandaloneHandler:
            _unsupported("DefaultHandler or NotStandaloneHandler")
        if self._is_finished:
            self._fail(_FINISHED, 0)
        self._read(self._text_of(data, isfinal), isfinal)
        self._at, self._is_finished = 0, bool(isfinal)
        if isfinal and (self._open or not self._has_root):
            self._fail("no element found", 0)
        self._flush()
        return 1

    def ParseFile(self, file: Any, /) -> int:
        while data := file.read(self.buffer_size):
            if isinstance(data, str):
                raise TypeError("read() did not return a bytes object (type=str)")
            self.Parse(data)
        return self.Parse(b"", True)

    def SetBase(self, base: str, /) -> None:
        self._base = base

    def GetBase(self) -> str | None:
        return self._base

    def SetParamEntityParsing(self, flag: int, /) -> int:
        """Nothing outside the document is read in any case."""
        return 1

    def SetReparseDeferralEnabled(self, flag: bool, /) -> None:
        """Reading is never put off."""

    def GetReparseDeferralEnabled(self) -> bool:
        return False

    def ExternalEntityParserCreate(self, context: Any, encoding: Any = None, /) -> Any:
        _unsupported("external entities")

    def _current_place(self) -> Any:
        return self._at if isinstance(self._at, tuple) else self._place_of(self._unread or "", self._at)

    @property
    def CurrentLineNumber(self) -> Any:
        return self._current_place()[0]

    @property
    def CurrentColumnNumber(self) -> Any:
        return self._current_place()[1]

    ErrorLineNumber, ErrorColumnNumber = CurrentLineNumber, CurrentColumnNumber

    def _fail(self, fault: str, offset: int, detail: str = "") -> Any:
        if detail:
            _unsupported("an entity that the document does not hold")
        line, column = self._at = self._place_of(self._unread, offset)
        failure = ExpatError(f"{fault}: line {line}, column {column}")
        failure.lineno, failure.offset = line, column
        failure.code = self.ErrorCode = _CODES[fault]
        raise failure

    def _flush(self) -> None:
        text, self._held = self._held, ""
        if text and self.CharacterDataHandler is not None:
            self.CharacterDataHandler(text)

    def _call(self, handler: Any, *arguments: Any) -> None:
        if handler is not None:
            self._flush()
            handler(*arguments)

    def data(self, text: str) -> None:
        """Expat gives each line and each line end apart."""
        if self.CharacterDataHandler is None:
            return
        for piece in re.findall(r"[^\n]+|\n", text):
            if len(self._held) + len(piece) > self.buffer_size:
                self._flush()
            self._held += piece
            if not self.buffer_text:
                self._flush()

    def _handle(self, batch: list[tuple[int, int, str, Any]], is_final: bool, within: tuple[str, ...]) -> bool:
        if within:
            return super()._handle(batch, is_final, within)
        for token in batch:
            self._at = token[1]
            if not super()._handle([token], is_final, within):
                return False
        return True

    def _verbatim(self, text: str) -> None:
        self._call(self.StartCdataSectionHandler)
        self.data(text)
        self._call(self.EndCdataSectionHandler)

    def _tell(self, event: str, method: str, *arguments: Any) -> None:
        if method == "start" and self.ordered_attributes:
            arguments = arguments[0], [part for pair in arguments[1].items() for part in pair]
        elif method in ("start_ns", "end_ns"):
            arguments = tuple([argument or None for argument in arguments])
        self._call(getattr(self, _HANDLERS[method]), *arguments)

    def _aside(self, is_comment: bool, at: int, text: str) -> None:
        super()._aside(is_comment, at, text)
        if not is_comment and (found := re.fullmatch(_DECLARATION, text)):
            values = dict(re.findall(r"""(\w+)\s*=\s*["']([^"']*)""", text))
            standalone = {"yes": 1, "no": 0}.get(found[4], -1)
            self._call(self.XmlDeclHandler, values["version"], values.get("encoding"), standalone)

    def _other(self, kind: int, at: int, text: str) -> None:
        head = _HEAD.fullmatch(text) if kind == DOCTYPE and not (self._has_root or self._has_doctype) else None
        if head is not None:
            outside = _unquoted(head["system"]), _unquoted(head["public"])
            self._call(self.StartDoctypeDeclHandler, head["name"], *outside, int(head["subset"] is not None))
        super()._other(kind, at, text)
        if head is not None:
            self._call(self.EndDoctypeDeclHandler)

    def _declaration(self, found: Any) -> None:
        if (handler := _UNSERVED.get("".join(found[0].split()[:1]))) and getattr(self, handler) is not None:
            _unsupported(handler)
        if not found["entity"] or not found["parameter"] and found["entity"] in self._declared:
            return
        source = self._base, _unquoted(found["system"]), _unquoted(found["public"])
        notation = found["binary"] and found["binary"].split()[1]
        if notation and self.UnparsedEntityDeclHandler is not None:
            self._call(self.UnparsedEntityDeclHandler, found["entity"], *source, notation)
        else:
            value = found["value"] and _replacement(self, found["value"][1:-1], self._at)
            self._call(self.EntityDeclHandler, found["entity"], int(bool(found["parameter"])), value, *source, notation)

    def _apply_declarations(self, name: str, attributes: dict[str, str]) -> None:
        written = set(attributes)
        super()._apply_declarations(name, attributes)
        for key in attributes.keys() - written if self.specified_attributes else ():
            if key.partition(":")[0] != "xmlns":
                del attributes[key]

    def _in_namespaces(self, name: str, attributes: dict[str, str], at: int) -> tuple[str, dict[str, str], list[str]]:
        return (name, attributes, []) if self._separator is None else super()._in_namespaces(name, attributes, at)

    def _full_name(self, name: str, at: int) -> str:
        space, _, local = super()._full_name(name, at).removeprefix("{").rpartition("}")
        prefix = name.rpartition(":")[0] if self.namespace_prefixes else ""
        return str(self._separator).join(filter(None, (space, local, prefix)))


def ParserCreate(encoding: str | None = None, namespace_separator: str | None = None, intern: Any = ...) -> Any:
    if namespace_separator is not None and len(namespace_separator) > 1:
        raise ValueError("namespace_separator must be at most one character, omitted, or None")
    return XMLParserType(encoding, namespace_separator, {} if intern is ... else intern)
