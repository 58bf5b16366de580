"""Reads the keys and scalar values of TOML."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    type Key = tuple[str, ...]

_CONTROL = r"\x00-\x08\x0b-\x1f\x7f"
BLANKS = re.compile(r"[ \t]*")
BLANK_LINES = re.compile(r"[ \t\n]*")
_COMMENT = re.compile(rf"#[^\n{_CONTROL}]*")
BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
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


def _clock(hour: str, minute: str, second: str, fraction: str | None) -> tuple[int, int, int, int]:
    return int(hour), int(minute), int(second), int((fraction or "")[:6].ljust(6, "0"))


class Scanner:
    """A position in a document."""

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
            self.scan(BLANKS)
            if bare := self.scan(BARE_KEY):
                parts.append(bare[0])
            elif self.accept('"'):
                parts.append(self.basic_string('"'))
            elif self.accept("'"):
                parts.append(self.literal_string("'"))
            else:
                raise self.error("Invalid initial character for a key part")
            self.scan(BLANKS)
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
            self.scan(BLANKS)
            if self.peek() in "\n":
                self.scan(BLANK_LINES)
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
