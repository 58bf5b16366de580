"""From tokens to events: it checks the nesting, and resolves names and references."""

import re

from _xml_elements import TreeBuilder
from _xml_tokens import tokens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

START, EMPTY, END, TEXT, VERBATIM, REFERENCE, COMMENT, INSTRUCTION, DOCTYPE, INVALID, UNFINISHED = range(11)

_MALFORMED = "not well-formed (invalid token)"
_JUNK = "junk after document element"
_MISPLACED = "XML or text declaration not at start of entity"
_XML_PREFIX = "reserved prefix (xml) must not be undeclared or bound to another namespace name"
_XMLNS_PREFIX = "reserved prefix (xmlns) must not be declared or undeclared"
_RESERVED = "prefix must not be bound to one of the reserved namespace names"
# With the numbers that expat gives them.
_FAULTS = {
    "syntax error": 2, "no element found": 3, _MALFORMED: 4, "unclosed token": 5, "mismatched tag": 7,
    "duplicate attribute": 8, _JUNK: 9, "illegal parameter entity reference": 10, "undefined entity": 11,
    "recursive entity reference": 12, "asynchronous entity": 13, "reference to invalid character number": 14,
    "reference to binary entity": 15, "reference to external entity in attribute": 16, _MISPLACED: 17,
    "unclosed CDATA section": 20, "unbound prefix": 27, "must not undeclare prefix": 28,
    "XML declaration not well-formed": 30, _XML_PREFIX: 38, _XMLNS_PREFIX: 39, _RESERVED: 40,
}  # fmt: skip
_ENTITIES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "apos": "'"}
_XML_SPACE, _XMLNS_SPACE = "http://www.w3.org/XML/1998/namespace", "http://www.w3.org/2000/xmlns/"
_SPACES = str.maketrans("\t\n\r", "   ")

_NAME = r"[^\W\d][-.\w\xb7\u0300-\u036f]*"
_FULL_NAME = rf"{_NAME}(?::{_NAME})?"
_HALF_NAME = rf"{_NAME}:(?![^\W\d])"
_REFERENCE = rf"&(?:{_NAME}|#[0-9]+|#x[0-9a-fA-F]+);"
_REFERENCE_START = rf"&(?:{_NAME}|#x[0-9a-fA-F]*|#[0-9]*)?"
_FORBIDDEN = r"\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff"
_VALUE = rf"""(?:"(?:[^<&"{_FORBIDDEN}]|{_REFERENCE})*+"|'(?:[^<&'{_FORBIDDEN}]|{_REFERENCE})*+')"""
_VALUE_START = rf"""(?:"(?:[^<&"{_FORBIDDEN}]|{_REFERENCE})*+|'(?:[^<&'{_FORBIDDEN}]|{_REFERENCE})*+)"""
# As much of a token as could still be the start of a good one. It serves only to place a fault.
_GOOD_START = (
    rf"<!--(?:[^-{_FORBIDDEN}]|-[^-{_FORBIDDEN}])*+-?-?|<!-|<!\[(?:CDATA\[[^{_FORBIDDEN}]*|CDATA|CDAT|CDA|CD|C)?"
    rf"|<!DOCTYPE[^{_FORBIDDEN}]*|<![A-Z]*|<\?(?:{_NAME}(?:\s[^{_FORBIDDEN}]*|\?)?)?|</(?:{_HALF_NAME}|{_FULL_NAME}\s*)?"
    rf"|<{_HALF_NAME}|<{_FULL_NAME}(?:\s+{_FULL_NAME}\s*=\s*{_VALUE})*+"
    rf"(?:\s+{_HALF_NAME}|\s+{_FULL_NAME}\s*(?:=\s*(?:{_VALUE_START}(?:{_REFERENCE_START})?)?)?|\s*/?)"
    rf"|<|{_REFERENCE_START}|(?:[^]<&{_FORBIDDEN}]|](?!]>))*+(?:]])?"
)
_DECLARATION = (
    r"""xml\s+version\s*=\s*(["'])1\.[0-9]+\1(?:\s+encoding\s*=\s*(["'])[A-Za-z][-.\w]*\2)?"""
    r"""(?:\s+standalone\s*=\s*(["'])(yes|no)\3)?\s*"""
)


class ParseError(SyntaxError):
    code: int
    position: tuple[int, int]


def _encoding_of(data: bytes) -> str:
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return "utf-16"
    if b"\0" in data[:2]:
        return "utf-16-le" if data[0] else "utf-16-be"
    declared = re.match(rb"""<\?xml[^>]*?encoding\s*=\s*["']([A-Za-z][-\w.]*)["']""", data)
    return declared[1].decode() if declared else "utf-8"


class XMLParser:
    def __init__(self, *, target: Any = None, encoding: str | None = None) -> None:
        self.target, self.entity = TreeBuilder() if target is None else target, dict[str, str]()
        self._encoding = encoding
        self._decoder: Any = None
        # What has not been read yet, and the line and the column at which it starts.
        self._unread: Any = ""
        self._place = 1, 0
        # For each open element: its written name, its full name, the prefixes outside it, and those that it declares.
        self._open: list[tuple[str, str, dict[str, str], list[str]]] = []
        self._prefixes = {"xml": _XML_SPACE}
        # The text of each entity. For one that is elsewhere, whether it is binary.
        self._declared: dict[str, str | bool] = {}
        # For each element and attribute that is declared: whether its spaces are kept, and its default.
        self._attributes: dict[str, dict[str, tuple[bool, str | None]]] = {}
        # The whole text of each entity that has been used and has no markup.
        self._expansions: dict[str, str] = {}
        # A DOCTYPE is partial if it points to more declarations.
        self._has_root = self._has_doctype = self._is_partial = self._is_standalone = False
        # The kinds of event to note, and the list that gets them.
        self._wanted: Any = ()
        self._events: list[tuple[str, Any]] = []

    def _text_of(self, data: Any, is_final: bool) -> str:
        if isinstance(data, str):
            return data
        if not isinstance(data, (bytes, bytearray, memoryview)):
            raise TypeError(f"a bytes-like object is required, not {type(data).__name__!r}")
        data = bytes(data)
        if self._decoder is None:
            if isinstance(self._unread, bytes):
                data, self._unread = self._unread + data, ""
            if not data:
                return ""
            if b">" not in data and not is_final and not self._unread:
                self._unread = data
                return ""
            from codecs import getincrementaldecoder

            self._decoder = getincrementaldecoder(self._encoding or _encoding_of(data))()
        try:
            return self._decoder.decode(data, is_final)  # type: ignore[no-any-return]
        except UnicodeDecodeError as error:
            # No document can have this character.
            codec = self._decoder._current
            return bytes(error.object[: error.start]).decode(codec, "replace") + "\0"

    def _place_of(self, text: str, offset: int) -> tuple[int, int]:
        before = text[:offset] if text.isascii() else text.encode()[:offset].decode()
        line, column = self._place
        return line + before.count("\n"), len(before.rpartition("\n")[2]) + column * ("\n" not in before)

    def _fail(self, fault: str, offset: int, detail: str = "") -> Any:
        line, column = self._place_of(self._unread, offset)
        error = ParseError(f"{fault}{detail}: line {line}, column {column}")
        error.code, error.position = _FAULTS[fault], (line, column)
        raise error

    def _fail_in_token(self, at: int, is_final: bool = True) -> None:
        """Finds the fault of a token that is bad or unfinished. Returns only if more text could mend it."""
        rest = self._unread.encode()[at:].decode()
        good: Any = re.match(_GOOD_START, rest)
        if not self._open and not rest.startswith("<"):
            self._fail_outside(at)
        if self._has_root and not self._open and re.match(r"<[^\W\d]|<:|<![A-Z]", rest):
            self._fail(_JUNK, at)
        if not self._open and rest.startswith(("</", "<![")):
            self._fail(*((_MALFORMED, at + 1) if rest[1] == "/" else (_JUNK if self._has_root else "syntax error", at)))
        if good.end() < len(rest):
            self._fail(_MALFORMED, at + len(good[0].encode()))
        if is_final and rest.startswith("<![CDATA["):
            self._fail("unclosed CDATA section", at + len(rest.encode()))
        if is_final:
            self._fail("unclosed token", at)

    def _fail_outside(self, at: int) -> None:
        """For text before or after the root. It is out of place if it would be a token of a DOCTYPE."""
        rest = self._unread.encode()[at:].decode()
        word: Any = re.match(r"""([ \t\n]*)(#?[-.:\w]*)""", rest)
        at, after = at + len(word[1]), rest[word.end() : word.end() + 1]
        if after not in (" \t\n>),[|%+*?" if word[2] else "[](),|>\"'") or word[2] == "#":
            self._fail(_MALFORMED, at + len(word[2].encode()))
        self._fail(_JUNK if self._has_root else "syntax error", at)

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
            if not more:
                return
            self._unread = self._text_of(b"", True)
        text = self._unread + more
        # A line end may be cut in two, and so may the "]]>" that text must not have.
        held = "" if is_final else "\r" if text.endswith("\r") else text[-2:][len(text[-2:].rstrip("]")) :]
        self._unread = text = text.removesuffix(held).replace("\r\n", "\n").replace("\r", "\n")
        data = text.encode()
        if data.startswith(b"\xef\xbb\xbf") and self._place != (1, 0):
            # Only at the start is this a byte order mark, which the tokens leave out.
            self._handle([(TEXT, 0, "\ufeff", None)], is_final, ())
        batch, end = tokens(text, 0)
        while batch and self._handle(batch, is_final, ()):
            batch, end = tokens(text, end)
        self._place, self._unread = self._place_of(text, end), data[end:].decode() + held

    def _handle(self, batch: list[tuple[int, int, str, Any]], is_final: bool, within: tuple[str, ...]) -> bool:
        """False if more text is needed. `within` has the entities that the tokens come from."""
        data, depth = getattr(self.target, "data", len), len(self._open)
        for kind, at, text, attributes in batch:
            if kind == TEXT and self._open:
                data(text)
            elif kind == END:
                if within and len(self._open) == depth:
                    self._fail("asynchronous entity", at)
                if not self._open or self._open[-1][0] != text:
                    self._fail(*(("mismatched tag", at + 2) if self._open else (_MALFORMED, at + 1)))
                self._end()
            elif kind <= EMPTY:
                self._start(text, attributes, at)
                if kind == EMPTY:
                    self._end()
            elif kind == VERBATIM and self._open:
                self._verbatim(text)
            elif kind == REFERENCE and self._open:
                if (plain := self._plain_text(text, at, within)) is None:
                    self._include(text, at, within)
                elif plain:
                    data(plain)
            elif kind >= INVALID:
                if within:
                    self._fail(_MALFORMED, at)
                self._fail_in_token(at, is_final or kind == INVALID)
                return False
            else:
                self._other(kind, at, text)
        return True

    def _verbatim(self, text: str) -> None:
        getattr(self.target, "data", len)(text)

    def _declaration(self, found: Any) -> None:
        """It is given the match of each declaration in a DOCTYPE."""

    def _tell(self, event: str, method: str, *arguments: Any) -> None:
        handler = getattr(self.target, method, None)
        result = None if handler is None else handler(*arguments)
        if event in self._wanted:
            self._events.append((event, arguments if event == "start-ns" and handler is None else result))

    def _other(self, kind: int, at: int, text: str) -> None:
        if kind in (COMMENT, INSTRUCTION):
            self._aside(kind == COMMENT, at, text)
        elif kind == DOCTYPE:
            if self._has_root or self._has_doctype:
                fault = _JUNK if self._has_root else "syntax error"
                self._fail(*((_MALFORMED, at + 2) if self._open else (fault, at)))
            if not re.match(rb"<!DOCTYPE\s", self._unread.encode()[at : at + 10]):
                self._fail("syntax error", at)
            from _xml_doctype import read_doctype

            self._has_doctype = True
            read_doctype(self, text, at, self._aside)
        elif kind == VERBATIM:
            self._fail_in_token(at)
        elif kind != TEXT or text.strip(" \t\n"):
            self._fail_outside(at)

    def _aside(self, is_comment: bool, at: int, text: str) -> None:
        """A comment or an instruction."""
        if is_comment:
            self._tell("comment", "comment", text)
            return
        target: Any = re.match(rf"({_NAME}|)([ \t\n]*)", text)
        if not target[1] or not target[2] and target.end() < len(text) or "xml" == target[1].lower() != target[1]:
            self._fail(_MALFORMED, at + 2 + len(target[1].encode()))
        if target[1] != "xml":
            self._tell("pi", "pi", target[1], text[target.end() :])
        elif self._place_of(self._unread, at) != (1, int(self._unread.startswith("\ufeff"))) and not (
            self._place == (1, 1) and not at and not self._has_root
        ):
            self._fail(_JUNK if self._has_root and not self._open else _MISPLACED, at)
        else:
            found: Any = re.fullmatch(_DECLARATION, text, re.ASCII) or self._fail("XML declaration not well-formed", at)
            self._is_standalone = found[4] == "yes"

    def _character(self, name: str, at: int) -> str:
        """What `&name;` stands for, where that is a number."""
        if not (number := re.fullmatch(r"#(?:0*([0-9]+)|x0*([0-9a-fA-F]+))", name)):
            self._fail_in_reference(at)
        code = int(number[1][:9]) if number[1] else int(number[2][:9], 16)  # type: ignore[index]
        if not (code in (9, 10, 13) or 0x20 <= code < 0xD800 or 0xE000 <= code < 0xFFFE or 0xFFFF < code < 0x110000):
            self._fail("reference to invalid character number", at)
        return chr(code)

    def _fail_in_reference(self, at: int) -> None:
        """For a bad name or reference in a token that is otherwise whole."""
        self._fail_in_token(at, False)
        self._fail(_MALFORMED, at)

    def _entity(self, name: str, at: int, within: tuple[str, ...]) -> str | bool | None:
        """What is declared for the name, or None if that may be in a part of the DOCTYPE that is not read."""
        if not re.fullmatch(_NAME, name):
            self._fail_in_reference(at)
        if name in within:
            self._fail("recursive entity reference", at)
        if name not in self._declared and (self._is_standalone or not self._is_partial):
            self._fail("undefined entity", at)
        if self._declared.get(name) is True:
            self._fail("reference to binary entity", at)
        return self._declared.get(name)

    def _plain_text(self, name: str, at: int, within: tuple[str, ...]) -> Any:
        """The text of `&name;` in an element, or None if it has markup."""
        if name in _ENTITIES or name in self._expansions:
            return _ENTITIES.get(name) or self._expansions[name]
        if name.startswith("#"):
            return self._character(name, at)
        if not isinstance(text := self._entity(name, at, within), str):
            return self.entity[name] if name in self.entity else self._fail("undefined entity", at, f" &{name};")
        if "<" in text or "]]>" in text:
            return None
        parts = re.split(r"&([^;&]*;?)", text)
        for position in range(1, len(parts), 2):
            inner = parts[position][:-1] if parts[position].endswith(";") else ""
            if (part := self._plain_text(inner, at, (*within, name))) is None:
                return None
            parts[position] = part
        self._expansions[name] = "".join(parts)
        return self._expansions[name]

    def _include(self, name: str, at: int, within: tuple[str, ...]) -> None:
        """Reads an entity that has markup. Any fault in it is placed at the reference."""
        text, end, depth = str(self._declared[name]), 0, len(self._open)
        found: list[tuple[int, int, str, Any]] = []
        while not found or found[-1][0] < INVALID:
            batch, end = tokens(text, end)
            if not batch:
                break
            found += [(kind, at, content, attributes) for kind, _, content, attributes in batch]
        self._handle(found, True, (*within, name))
        if len(self._open) != depth:
            self._fail("asynchronous entity", at)

    def _attribute_value(self, text: str, at: int, within: tuple[str, ...]) -> str:
        if "<" in text:
            self._fail(_MALFORMED, at)
        first, *others = text.translate(_SPACES).split("&")
        parts = [first]
        for other in others:
            name, semicolon, rest = other.partition(";")
            if not semicolon:
                self._fail_in_reference(at)
            if name in _ENTITIES or name.startswith("#"):
                parts.append(_ENTITIES.get(name) or self._character(name, at))
            elif (key := "&" + name) in self._expansions:
                parts.append(self._expansions[key])
            elif isinstance(entity := self._entity(name, at, within), str):
                parts.append(self._expansions.setdefault(key, self._attribute_value(entity, at, (*within, name))))
            elif entity is not None:
                self._fail("reference to external entity in attribute", at)
            parts.append(rest)
        return "".join(parts)

    def _full_name(self, name: str, at: int) -> str:
        prefix, colon, local = name.rpartition(":")
        if colon and not (prefix and (local[:1].isalpha() or local[:1] == "_") and ":" not in prefix):
            self._fail_in_reference(at)
        if prefix and prefix not in self._prefixes:
            self._fail("unbound prefix", at)
        space = self._prefixes.get(prefix)
        return f"{{{space}}}{local}" if space else local

    def _apply_declarations(self, name: str, attributes: dict[str, str]) -> None:
        for key, (keeps_spaces, default) in self._attributes[name].items():
            if (value := attributes.get(key, default)) is not None:
                attributes[key] = value if keeps_spaces else " ".join(filter(None, value.split(" ")))

    def _declare(self, key: str, space: str, at: int) -> str:
        prefix = key[len("xmlns:") :]
        if key != "xmlns" and not re.fullmatch(_NAME, prefix):
            self._fail_in_reference(at)
        if prefix and not space:
            self._fail("must not undeclare prefix", at)
        if prefix == "xmlns" or (prefix == "xml") != (space == _XML_SPACE) or space == _XMLNS_SPACE:
            self._fail({"xmlns": _XMLNS_PREFIX, "xml": _XML_PREFIX}.get(prefix, _RESERVED), at)
        if "}" in space:
            self._fail("syntax error", at)
        self._prefixes[prefix] = space
        self._tell("start-ns", "start_ns", prefix, space)
        return prefix

    def _fail_for_duplicate(self, written: tuple[str, ...], at: int) -> None:
        tag, seen = self._unread.encode()[at:].decode(), set()
        for _, found in zip(written[::2], re.finditer(rf"\s({_FULL_NAME})\s*=\s*{_VALUE}", tag), strict=False):
            if found[1] in seen:
                self._fail("duplicate attribute", at + len(tag[: found.start(1)].encode()))
            seen.add(found[1])
        self._fail("duplicate attribute", at)

    def _start(self, name: str, written: tuple[str, ...], at: int) -> None:
        if self._has_root and not self._open:
            self._fail(_JUNK, at)
        outer, attributes = self._prefixes, {}
        for position in range(0, len(written), 2):
            key, value = written[position], written[position + 1]
            if key in attributes:
                self._fail_for_duplicate(written, at)
            is_plain = "&" not in value and value.isprintable()
            attributes[key] = value if is_plain else self._attribute_value(value, at, ())
        if name in self._attributes:
            self._apply_declarations(name, attributes)
        tag, attributes, declared = self._in_namespaces(name, attributes, at)
        self._open.append((name, tag, outer, declared))
        self._has_root = True
        self._tell("start", "start", tag, attributes)

    def _in_namespaces(self, name: str, attributes: dict[str, str], at: int) -> tuple[str, dict[str, str], list[str]]:
        """The full name of an element, its attributes by their full names, and the prefixes that it declares."""
        declared = []
        if attributes and ("xmlns" in attributes or ":" in "".join(attributes)):
            if keys := [key for key in attributes if key == "xmlns" or key.startswith("xmlns:")]:
                self._prefixes = dict(self._prefixes)
                declared = [self._declare(key, attributes.pop(key), at) for key in keys]
            count = len(attributes)
            attributes = {self._full_name(key, at) if ":" in key else key: value for key, value in attributes.items()}
            if len(attributes) < count:
                self._fail("duplicate attribute", at)
        return self._full_name(name, at) if ":" in name or "" in self._prefixes else name, attributes, declared

    def _end(self) -> None:
        _, tag, self._prefixes, declared = self._open.pop()
        self._tell("end", "end", tag)
        for prefix in reversed(declared):
            self._tell("end-ns", "end_ns", prefix)
