"""A parser for TOML 1.0."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    type Key = tuple[str, ...]
    type Table = dict[str, Any]

__all__ = ["loads", "load", "TOMLDecodeError"]

_CONTROL = r"\x00-\x08\x0b-\x1f\x7f"
_BLANKS = re.compile(r"[ \t]*")
_BLANK_LINES = re.compile(r"[ \t\n]*")
_COMMENT = re.compile(rf"#[^\n{_CONTROL}]*")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_STRING_STOP = re.compile(rf'["\\\n{_CONTROL}]')
_DIGITS = "[0-9](?:_?[0-9])*"
_NUMBER = re.compile(
    "0x[0-9A-Fa-f](?:_?[0-9A-Fa-f])*|0o[0-7](?:_?[0-7])*|0b[01](?:_?[01])*"
    rf"|[+-]?(?:(?:0|(?=[1-9]){_DIGITS})((?:\.{_DIGITS})?(?:[eE][+-]?{_DIGITS})?)|(inf|nan))"
)
_HOUR = "([01][0-9]|2[0-3])"
_TIME = rf"{_HOUR}:([0-5][0-9]):([0-5][0-9])(?:\.([0-9]+))?"
_DATE_TIME = (
    f"([0-9]{{4}})-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])(?:[Tt ]{_TIME}(?:([Zz])|([+-]){_HOUR}:([0-5][0-9]))?)?"
)
_ESCAPES = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", '"': '"', "\\": "\\"}


class TOMLDecodeError(ValueError):
    """A document is not valid TOML."""

    def __init__(self, msg: Any = None, doc: Any = None, pos: Any = None, *args: Any) -> None:
        if args or not (isinstance(msg, str) and isinstance(doc, str) and isinstance(pos, int)):
            super().__init__(*[value for value in (msg, doc, pos) if value is not None], *args)
            return
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno = doc.count("\n", 0, pos) + 1
        self.colno = pos - doc.rfind("\n", 0, pos)
        place = "end of document" if pos >= len(doc) else f"line {self.lineno}, column {self.colno}"
        super().__init__(f"{msg} (at {place})")


def load(fp: Any, /, *, parse_float: Callable[[str], Any] = float) -> Table:
    data = fp.read()
    if not hasattr(data, "decode"):
        raise TypeError("File must be opened in binary mode, e.g. use `open('foo.toml', 'rb')`")
    return loads(data.decode(), parse_float=parse_float)


def loads(s: str, /, *, parse_float: Callable[[str], Any] = float) -> Table:
    if not isinstance(s, str):
        raise TypeError(f"Expected str object, not '{type(s).__qualname__}'")
    return _Document(s.replace("\r\n", "\n"), parse_float).read()


def _clock(hour: str, minute: str, second: str, fraction: str | None) -> tuple[int, int, int, int]:
    return int(hour), int(minute), int(second), int((fraction or "")[:6].ljust(6, "0"))


class _Scanner:
    """Reads keys and scalar values."""

    def __init__(self, text: str, parse_float: Callable[[str], Any]) -> None:
        self.text = text
        self.at = 0
        self.parse_float = parse_float

    def error(self, message: str, at: int | None = None) -> TOMLDecodeError:
        return TOMLDecodeError(message, self.text, self.at if at is None else at)

    def peek(self) -> str:
        return self.text[self.at : self.at + 1]

    def accept(self, token: str) -> bool:
        if not self.text.startswith(token, self.at):
            return False
        self.at += len(token)
        return True

    def scan(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def comment(self) -> bool:
        if not self.scan(_COMMENT):
            return False
        if self.peek() not in "\n":
            raise self.error(f"Found invalid character {self.peek()!r}")
        return True

    def key(self) -> Key:
        parts: list[str] = []
        while not parts or self.accept("."):
            self.scan(_BLANKS)
            if bare := self.scan(_BARE_KEY):
                parts.append(bare[0])
            elif self.accept('"'):
                parts.append(self.basic_string('"'))
            elif self.accept("'"):
                parts.append(self.literal_string("'"))
            else:
                raise self.error("Invalid initial character for a key part")
            self.scan(_BLANKS)
        return tuple(parts)

    def string(self, quote: str) -> str:
        read = self.basic_string if quote == '"' else self.literal_string
        if not self.accept(quote * 3):
            self.at += 1
            return read(quote)
        self.accept("\n")
        # Up to two quotes before the closing three belong to the text.
        return read(quote * 3) + quote * (self.accept(quote) + self.accept(quote))

    def literal_string(self, closer: str) -> str:
        start, stop = self.at, self.text.find(closer, self.at)
        if stop < 0:
            raise self.error(f"Expected {closer!r}", len(self.text))
        forbidden = f"[\n{_CONTROL}]" if closer == "'" else f"[{_CONTROL}]"
        if found := re.compile(forbidden).search(self.text, start, stop):
            raise self.error(f"Found invalid character {found[0]!r}", found.start())
        self.at = stop + len(closer)
        return self.text[start:stop]

    def basic_string(self, closer: str) -> str:
        is_multiline = len(closer) == 3
        pieces = []
        while found := _STRING_STOP.search(self.text, self.at):
            pieces.append(self.text[self.at : found.start()])
            self.at = found.start()
            if self.accept(closer):
                return "".join(pieces)
            if found[0] == "\\":
                pieces.append(self.escape(is_multiline))
            elif is_multiline and found[0] in '"\n':
                pieces.append(found[0])
                self.at += 1
            else:
                raise self.error(f"Illegal character {found[0]!r}")
        raise self.error("Unterminated string", len(self.text))

    def escape(self, is_multiline: bool) -> str:
        letter = self.text[self.at + 1 : self.at + 2]
        self.at += 2
        if letter in _ESCAPES:
            return _ESCAPES[letter]
        if letter in ("u", "U"):
            length = 4 if letter == "u" else 8
            digits = self.text[self.at : self.at + length]
            if len(digits) < length or digits.strip("0123456789abcdefABCDEF"):
                raise self.error("Invalid hex value")
            self.at += length
            code = int(digits, 16)
            if code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
                raise self.error("Escaped character is not a Unicode scalar value")
            return chr(code)
        if is_multiline and letter in (" ", "\t", "\n"):
            self.at -= 1
            self.scan(_BLANKS)
            if self.peek() in "\n":
                self.scan(_BLANK_LINES)
                return ""
        raise self.error("Unescaped '\\' in a string")

    def date_or_time(self) -> Any:
        import datetime

        if found := self.scan(re.compile(_TIME)):
            return datetime.time(*_clock(*found.groups()))
        if not (found := self.scan(re.compile(_DATE_TIME))):
            return None
        day = int(found[1]), int(found[2]), int(found[3])
        zone = datetime.UTC if found[8] else None
        if found[9]:
            offset = datetime.timedelta(hours=int(found[10]), minutes=int(found[11]))
            zone = datetime.timezone(-offset if found[9] == "-" else offset)
        try:
            return datetime.datetime(*day, *_clock(*found.groups()[3:7]), zone) if found[4] else datetime.date(*day)
        except ValueError as cause:
            raise self.error("Invalid date or datetime", found.start()) from cause

    def scalar(self) -> Any:
        if self.accept("true"):
            return True
        if self.accept("false"):
            return False
        ahead = self.text[self.at : self.at + 5]
        if (ahead[2:3] == ":" or ahead[4:] == "-") and (moment := self.date_or_time()) is not None:
            return moment
        if not (found := self.scan(_NUMBER)):
            raise self.error("Invalid value")
        if not (found[1] or found[2]):
            return int(found[0], 0)
        number = self.parse_float(found[0])
        if isinstance(number, (dict, list)):
            raise ValueError("parse_float must not return dicts or lists")
        return number


class _Document(_Scanner):
    """Builds the tables, and enforces that each is defined once."""

    def __init__(self, text: str, parse_float: Callable[[str], Any]) -> None:
        super().__init__(text, parse_float)
        self.root: Table = {}
        self.section = self.root
        self.section_key: Key = ()
        # The ids of arrays and tables written as values, which nothing may extend.
        self.sealed: set[int] = set()
        # The ids of tables and arrays of tables that a header or an earlier section's dotted keys defined.
        self.defined: set[int] = set()
        self.dotted_in_section: set[int] = set()

    def read(self) -> Table:
        while self.scan(_BLANK_LINES) and (first := self.peek()):
            if first == "[":
                self.header()
            elif first in "'\"" or _BARE_KEY.match(first):
                self.assignment()
            elif first != "#":
                raise self.error("Invalid statement")
            self.scan(_BLANKS)
            self.comment()
            if self.peek() not in "\n":
                raise self.error("Expected newline or end of document after a statement")
        return self.root

    def existing(self, table: Any, key: Key) -> list[Any]:
        """The values along the key, as far as they exist."""
        found = []
        for part in key:
            if isinstance(table, list) and id(table) not in self.sealed:
                table = table[-1]
            if not isinstance(table, dict) or part not in table:
                break
            table = table[part]
            found.append(table)
        return found

    def is_sealed(self, values: list[Any]) -> bool:
        return not self.sealed.isdisjoint(map(id, values))

    def descend(self, table: Table, key: Key) -> Table:
        for part in key:
            child = table.setdefault(part, {})
            table = child[-1] if isinstance(child, list) else child
            if not isinstance(table, dict):
                raise self.error("Cannot overwrite a value")
        return table

    def header(self) -> None:
        self.defined |= self.dotted_in_section
        self.dotted_in_section.clear()
        is_array = self.accept("[[") or not self.accept("[")
        key = self.section_key = self.key()
        path = self.existing(self.root, key)
        if is_array:
            if self.is_sealed(path):
                raise self.error(f"Cannot mutate immutable namespace {key}")
            tables = self.descend(self.root, key[:-1]).setdefault(key[-1], [])
            if not isinstance(tables, list):
                raise self.error("Cannot overwrite a value")
            self.section = {}
            tables.append(self.section)
            self.defined.add(id(tables))
            if not self.accept("]]"):
                raise self.error("Expected ']]' at the end of an array declaration")
            return
        if self.is_sealed(path) or (len(path) == len(key) and id(path[-1]) in self.defined):
            raise self.error(f"Cannot declare {key} twice")
        self.section = self.descend(self.root, key)
        self.defined.add(id(self.section))
        if not self.accept("]"):
            raise self.error("Expected ']' at the end of a table declaration")

    def assignment(self) -> None:
        key, value = self.pair()
        table, parent = self.section, key[:-1]
        if parent:
            path = self.existing(table, parent)
            for length, step in enumerate(path, 1):
                if id(step) in self.defined:
                    raise self.error(f"Cannot redefine namespace {self.section_key + key[:length]}")
            if self.is_sealed(path):
                raise self.error(f"Cannot mutate immutable namespace {self.section_key + parent}")
            table = self.descend(table, parent)
            self.dotted_in_section.update(map(id, self.existing(self.section, parent)))
        if key[-1] in table:
            raise self.error("Cannot overwrite a value")
        table[key[-1]] = value

    def pair(self) -> tuple[Key, Any]:
        key = self.key()
        if not self.accept("="):
            raise self.error("Expected '=' after a key in a key/value pair")
        self.scan(_BLANKS)
        return key, self.value()

    def value(self) -> Any:
        first = self.peek()
        if first in ('"', "'"):
            return self.string(first)
        if first not in ("[", "{"):
            return self.scalar()
        self.at += 1
        container = self.array() if first == "[" else self.inline_table()
        self.sealed.add(id(container))
        return container

    def closes_array(self) -> bool:
        self.scan(_BLANK_LINES)
        while self.comment():
            self.scan(_BLANK_LINES)
        return self.accept("]")

    def array(self) -> list[Any]:
        items = []
        while not self.closes_array():
            items.append(self.value())
            if self.closes_array():
                break
            if not self.accept(","):
                raise self.error("Unclosed array")
        return items

    def inline_table(self) -> Table:
        table: Table = {}
        self.scan(_BLANKS)
        while not self.accept("}"):
            if table and not self.accept(","):
                raise self.error("Unclosed inline table")
            key, value = self.pair()
            if self.is_sealed(self.existing(table, key)):
                raise self.error(f"Cannot mutate immutable namespace {key}")
            parent = self.descend(table, key[:-1])
            if key[-1] in parent:
                raise self.error(f"Duplicate inline table key {key[-1]!r}")
            parent[key[-1]] = value
            self.scan(_BLANKS)
        return table
