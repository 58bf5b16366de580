"""From tokens to events: it checks the nesting, and resolves names and references."""

import re

import _sandbox
from _xml_elements import TreeBuilder
from _xml_tokens import tokens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

START, EMPTY, END, TEXT, VERBATIM, REFERENCE, COMMENT, INSTRUCTION, DOCTYPE, INVALID, UNFINISHED = range(11)

# With the numbers that expat gives them.
_FAULTS = {
    "syntax error": 2, "no element found": 3, "not well-formed (invalid token)": 4, "unclosed token": 5,
    "mismatched tag": 7, "duplicate attribute": 8, "junk after document element": 9, "undefined entity": 11,
    "recursive entity reference": 12, "reference to invalid character number": 14,
    "XML or text declaration not at start of entity": 17, "unbound prefix": 27,
}  # fmt: skip
_MALFORMED = "not well-formed (invalid token)"
_ENTITIES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "apos": "'"}
_ENTITY = r"""<!--.*?-->|<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)')"""
_SPACES = str.maketrans("\t\n", "  ")


class ParseError(SyntaxError):
    code: int
    position: tuple[int, int]


def _encoding_of(data: bytes) -> str:
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return "utf-16"
    declared = re.match(rb"""<\?xml[^>]*?encoding\s*=\s*["']([-\w.]+)""", data)
    return declared[1].decode() if declared else "utf-8"


class XMLParser:
    def __init__(self, *, target: Any = None, encoding: str | None = None) -> None:
        self.target, self.entity = TreeBuilder() if target is None else target, dict[str, str]()
        self._encoding = encoding
        self._decoder: Any = None
        # What has not been read yet, and the line and the column at which it starts.
        self._unread: Any = ""
        self._place = 1, 0
        # For each open element: its name as written, its full name, the prefixes outside it, and those that it declares.
        self._open: list[tuple[str, str, dict[str, str], list[str]]] = []
        self._prefixes = {"xml": "http://www.w3.org/XML/1998/namespace"}
        self._declared: dict[str, str] = {}
        self._has_root = False
        # The kinds of event to note, and the list that gets them.
        self._wanted: Any = ()
        self._events: list[tuple[str, Any]] = []

    def _text_of(self, data: Any, is_final: bool) -> str:
        if isinstance(data, str) or not data and self._decoder is None and not isinstance(self._unread, bytes):
            return data or ""
        data = bytes(data)
        if self._decoder is None:
            data, self._unread = (self._unread or b"") + data, ""
            if b">" not in data and not is_final:
                self._unread = data
                return ""
            from codecs import getincrementaldecoder

            self._decoder = getincrementaldecoder(self._encoding or _encoding_of(data))()
        try:
            return self._decoder.decode(data, is_final)  # type: ignore[no-any-return]
        except UnicodeDecodeError as error:
            # No document can have this character.
            return bytes(error.object[: error.start]).decode(error.encoding, "replace") + "\0"

    def _place_of(self, text: str, offset: int) -> tuple[int, int]:
        before = text[:offset] if text.isascii() else text.encode()[:offset].decode()
        line, column = self._place
        return line + before.count("\n"), len(before.rpartition("\n")[2]) + column * ("\n" not in before)

    def _fail(self, fault: str, offset: int) -> Any:
        line, column = self._place_of(self._unread, offset)
        error = ParseError(f"{fault}: line {line}, column {column}")
        error.code, error.position = _FAULTS[fault], (line, column)
        raise error

    def feed(self, data: Any, /) -> None:
        self._read(self._text_of(data, False), False)

    def flush(self) -> None:
        pass

    def close(self) -> Any:
        self._read(self._text_of(b"", True), True)
        if self._open or not self._has_root:
            self._fail("no element found", 0)
        return self.target.close() if hasattr(self.target, "close") else None

    def _read(self, more: str, is_final: bool) -> None:
        if isinstance(self._unread, bytes):
            return
        text = self._unread + more
        # A line end may be cut in two.
        held = "\r" if text.endswith("\r") and not is_final else ""
        self._unread = text = text.removesuffix(held).replace("\r\n", "\n").replace("\r", "\n")
        batch, end = tokens(text, 0)
        while batch and self._handle(batch, is_final):
            batch, end = tokens(text, end)
        self._place, self._unread = self._place_of(text, end), text.encode()[end:].decode() + held

    def _handle(self, batch: list[tuple[int, int, str, Any]], is_final: bool) -> bool:
        """False if more text is needed."""
        data = getattr(self.target, "data", len)
        for kind, at, text, attributes in batch:
            if kind == TEXT and self._open:
                data(text)
            elif kind == END:
                if not self._open or self._open[-1][0] != text:
                    self._fail(*(("mismatched tag", at + 2) if self._open else (_MALFORMED, at + 1)))
                self._end()
            elif kind <= EMPTY:
                self._start(text, attributes, at)
                if kind == EMPTY:
                    self._end()
            elif kind == UNFINISHED:
                return is_final and self._fail("unclosed token", at)
            elif kind in (VERBATIM, REFERENCE) and self._open:
                data(text if kind == VERBATIM else self._referred(text, at, ()))
            else:
                self._other(kind, at, text)
        return True

    def _tell(self, event: str, method: str, *arguments: Any) -> None:
        handler = getattr(self.target, method, None)
        result = None if handler is None else handler(*arguments)
        if event in self._wanted:
            self._events.append((event, arguments if event == "start-ns" and handler is None else result))

    def _other(self, kind: int, at: int, text: str) -> None:
        if kind == INVALID:
            self._fail(_MALFORMED, at)
        elif kind == COMMENT:
            self._tell("comment", "comment", text)
        elif kind == INSTRUCTION:
            name, rest = (*text.split(None, 1), "", "")[:2]
            if name != "xml":
                self._tell("pi", "pi", name, rest)
            elif self._place_of(self._unread, at) != (1, int(self._unread.startswith("\ufeff"))):
                self._fail("XML or text declaration not at start of entity", at)
        elif kind == DOCTYPE and not self._has_root:
            if re.search(r"""<!ATTLIST[^>]*["']""", text):
                _sandbox.unsupported("xml", "the default values of attributes in a DOCTYPE are not applied")
            for name, *values in re.findall(_ENTITY, text, re.DOTALL):
                self._declared.setdefault(name, "".join(values))
        elif kind != TEXT or text.strip(" \t\n"):
            fault = "junk after document element" if self._has_root else "syntax error"
            self._fail(_MALFORMED if self._open else fault, at + len(text) - len(text.lstrip(" \t\n")))

    def _referred(self, name: str, at: int, within: tuple[str, ...]) -> Any:
        if name in _ENTITIES:
            return _ENTITIES[name]
        if number := re.fullmatch(r"#(?:([0-9]{1,20})|x([0-9a-fA-F]{1,20}))", name):
            code = int(number[1]) if number[1] else int(number[2], 16)
            if code not in (9, 10, 13) and not (
                0x20 <= code < 0xD800 or 0xE000 <= code < 0xFFFE or 0xFFFF < code < 0x110000
            ):
                self._fail("reference to invalid character number", at)
            return chr(code)
        if name in within:
            self._fail("recursive entity reference", at)
        if not name or name not in self._declared:
            is_name = re.fullmatch(r"[^\W\d][-.:\w]*", name)
            return (
                self.entity[name]
                if name in self.entity
                else self._fail("undefined entity" if is_name else _MALFORMED, at)
            )
        if re.search(r"<|&#(?:60|38|x3[cC]|x26);", self._declared[name]):
            _sandbox.unsupported("xml", f"the entity '{name}' holds markup, and only those of plain text are expanded")
        return self._expanded(self._declared[name], at, (*within, name))

    def _expanded(self, text: str, at: int, within: tuple[str, ...]) -> str:
        first, *others = text.split("&")
        parts = [first]
        for other in others:
            name, semicolon, rest = other.partition(";")
            parts += self._referred(name if semicolon else "", at, within), rest
        return "".join(parts)

    def _full_name(self, name: str, at: int) -> str:
        prefix, _, local = name.rpartition(":")
        if prefix and prefix not in self._prefixes:
            self._fail("unbound prefix", at)
        space = self._prefixes.get(prefix)
        return f"{{{space}}}{local}" if space else local

    def _start(self, name: str, written: tuple[str, ...], at: int) -> None:
        if self._has_root and not self._open:
            self._fail("junk after document element", at)
        outer, declared, attributes, self._has_root = self._prefixes, [], {}, True
        for position in range(0, len(written), 2):
            key, value = written[position], written[position + 1]
            if "\n" in value or "\t" in value:
                value = value.translate(_SPACES)
            if "&" in value:
                value = self._expanded(value, at, ())
            if key in attributes:
                self._fail("duplicate attribute", at)
            if key == "xmlns" or key.startswith("xmlns:"):
                declared.append(key[6:])
                self._prefixes = self._prefixes | {key[6:]: value}
                self._tell("start-ns", "start_ns", key[6:], value)
            else:
                attributes[key] = value
        if ":" in "".join(attributes):
            attributes = {self._full_name(key, at) if ":" in key else key: value for key, value in attributes.items()}
        tag = self._full_name(name, at) if ":" in name or "" in self._prefixes else name
        self._open.append((name, tag, outer, declared))
        self._tell("start", "start", tag, attributes)

    def _end(self) -> None:
        _, tag, self._prefixes, declared = self._open.pop()
        self._tell("end", "end", tag)
        for prefix in reversed(declared):
            self._tell("end-ns", "end_ns", prefix)


class XMLPullParser:
    def __init__(self, events: Any = None, *, _parser: Any = None) -> None:
        self._parser: Any = _parser or XMLParser()
        self._parser._wanted = ("end",) if events is None else tuple(events)
        for event in self._parser._wanted:
            if event not in ("start", "end", "start-ns", "end-ns", "comment", "pi"):
                raise ValueError(f"unknown event {event!r}")
        # A fault is raised once the events before it have been read.
        self._fault: ParseError | None = None

    def feed(self, data: Any) -> None:
        try:
            self._parser.feed(data)
        except ParseError as fault:
            self._fault = fault

    def flush(self) -> None:
        pass

    def close(self) -> None:
        self._parser.close()

    def read_events(self) -> Events:
        return Events(self, None, False)


class Events:
    """The events of a pull parser, which it feeds from `source` unless that is None."""

    def __init__(self, puller: XMLPullParser, source: Any, owns_source: bool) -> None:
        self.puller, self.source, self.owns_source = puller, source, owns_source
        self.root: Any = None

    def __iter__(self) -> Events:
        return self

    def __next__(self) -> Any:
        puller, parser = self.puller, self.puller._parser
        while not parser._events:
            fault, puller._fault = puller._fault, None
            if fault is not None or self.source is None:
                self.close()
                raise fault or StopIteration
            if data := self.source.read(16 << 10):
                puller.feed(data)
            else:
                self.close()
                self.root = parser.close()
        return parser._events.pop(0)

    def close(self) -> None:
        source, self.source = self.source, None
        if source is not None and self.owns_source:
            source.close()
