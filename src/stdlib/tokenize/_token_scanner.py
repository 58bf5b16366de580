"""Splits source into tokens. As in CPython, what is not valid Python may still have tokens."""

import re
from collections import namedtuple
from token import (
    COMMENT,
    DEDENT,
    ENDMARKER,
    EXACT_TOKEN_TYPES,
    FSTRING_START,
    INDENT,
    NAME,
    NEWLINE,
    NL,
    NUMBER,
    OP,
    STRING,
    TSTRING_START,
    tok_name,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_DIGITS = r"[0-9](?:_?[0-9])*"
_TOKEN = re.compile(
    r"(?P<space>[ \t\f]+)|(?P<line>\r?\n)|(?P<comment>#[^\r\n]*)|(?P<joint>\\\r?\n)"
    r"|(?P<string>(?i:r?[bft]?|[bft]r|u)(?:\'\'\'|\"\"\"|['\"]))"
    r"|(?P<number>(?i:0x(?:_?[0-9a-f])+|0b(?:_?[01])+|0o(?:_?[0-7])+"
    rf"|(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:e[-+]?{_DIGITS})?j?))"
    r"|(?P<name>[A-Za-z_\x80-\U0010ffff][0-9A-Za-z_\x80-\U0010ffff]*)"
    r"|(?P<operator>(?:\*\*|//|<<|>>|[-+*/%&|^@<>=!:])=|\*\*|//|<<|>>|<>|->|\.\.\.|[^\\\x00-\x1f\x7f])"
)
_MARGIN = re.compile(r"[ \t\f]*")
_KINDS = {"comment": COMMENT, "number": NUMBER, "name": NAME}


class TokenError(Exception):
    pass


class TokenInfo(namedtuple("TokenInfo", "type string start end line")):
    def __repr__(self) -> str:
        rest = f"string={self.string!r}, start={self.start!r}, end={self.end!r}, line={self.line!r}"
        return f"TokenInfo(type={self.type} ({tok_name[self.type]}), {rest})"

    @property
    def exact_type(self) -> Any:
        return EXACT_TOKEN_TYPES.get(self.string, OP) if self.type == OP else self.type


class Scanner:
    def __init__(self, text: str) -> None:
        self.text, self.at, self.tokens = text, 0, list[TokenInfo]()
        self.row, self.row_start, self.depth, self.margins = 1, 0, 0, [0]

    def place(self) -> tuple[int, int]:
        return self.row, self.at - self.row_start

    def skip(self, end: int) -> None:
        if breaks := self.text.count("\n", self.at, end):
            self.row, self.row_start = self.row + breaks, self.text.rindex("\n", self.at, end) + 1
        self.at = end

    def add(self, kind: int, end: int, string: str | None = None) -> None:
        """The token from here to `end`."""
        text, start, first, before = self.text, self.place(), self.row_start, self.at
        self.skip(end)
        is_line_end = kind in (NEWLINE, NL)
        stop = (start[0], start[1] + max(end - before, 1)) if is_line_end else self.place()
        last = text.find("\n", before if is_line_end else end) + 1 or len(text)
        self.tokens.append(
            TokenInfo(kind, text[before:end] if string is None else string, start, stop, text[first:last])
        )

    def fail(self, message: str) -> NoReturn:
        raise TokenError(message, (self.row, self.at - self.row_start + 1))

    def scan(self) -> None:
        while self.at < len(self.text):
            margin: Any = _MARGIN.match(self.text, self.at)
            is_blank = self.text[margin.end() : margin.end() + 1] in "#\r\n"
            if not is_blank:
                self.indent(len(margin[0].rpartition("\f")[2].expandtabs()), margin.end())
            while self.at < len(self.text) and self.token(NL if is_blank else NEWLINE) != "line":
                pass
        if self.at > self.row_start:
            self.add(NL if is_blank or self.depth > 0 else NEWLINE, self.at)
            self.row += 1
        if self.depth > 0:
            raise TokenError("unexpected EOF in multi-line statement", (self.row - 1, 0))
        end = (self.row, 0)
        self.tokens += [TokenInfo(kind, "", end, end, "") for kind in [DEDENT] * (len(self.margins) - 1) + [ENDMARKER]]

    def indent(self, width: int, end: int) -> None:
        if width > self.margins[-1]:
            self.margins.append(width)
            self.add(INDENT, end)
        self.skip(end)
        if width not in self.margins:
            line = self.text[self.row_start :].partition("\n")[0]
            details = ("<string>", self.row, len(line) + 1, line)
            raise IndentationError("unindent does not match any outer indentation level", details)
        while width < self.margins[-1]:
            self.margins.pop()
            self.add(DEDENT, end)

    def token(self, ending: int) -> str | None:
        """Gives "line" at the end of a logical line."""
        if (found := _TOKEN.match(self.text, self.at)) is None:
            is_backslash = self.text.startswith("\\", self.at)
            self.fail("unexpected character after line continuation character" if is_backslash else "invalid token")
        kind, text, end = found.lastgroup, found[0], found.end()
        if kind == "line":
            self.add(NL if self.depth > 0 else ending, end)
            return None if self.depth > 0 else kind
        if kind == "string":
            self.string(text.rstrip("'\"").lower(), text.lstrip("bfrtuBFRTU"), end)
        elif kind == "operator":
            self.depth = max(self.depth + (text in "([{") - (text in ")]}"), 0)
            self.add(OP, end)
        elif kind in _KINDS:
            self.add(_KINDS[kind], end)
        elif kind == "joint" and end == len(self.text):
            raise TokenError("unexpected EOF in multi-line statement", (self.row, end - self.row_start))
        else:
            self.skip(end)
        return None

    def string(self, prefix: str, quote: str, start: int) -> None:
        if "f" in prefix or "t" in prefix:
            first = FSTRING_START if "f" in prefix else TSTRING_START
            self.add(first, start)
            self.middle(first + 1, quote, "r" in prefix, False)
            return self.add(first + 2, self.at + len(quote))
        plain = r"[^\\]" if len(quote) == 3 else r"[^\\\n]"
        if (body := re.compile(rf"(?s)(?:{plain}|\\\r\n|\\.)*?{quote}").match(self.text, start)) is None:
            unterminated = f"unterminated string literal (detected at line {self.row})"
            self.fail("EOF in multi-line string" if len(quote) == 3 else unterminated)
        return self.add(STRING, body.end())

    def middle(self, kind: int, quote: str, is_raw: bool, in_spec: bool) -> None:
        """Up to the closing quote, or to the brace that ends a format spec."""
        text, end = self.text, self.at
        while True:
            character = text[end : end + 1]
            if not character or character == "\n" and len(quote) == 1 and not in_spec:
                self.fail(f"unterminated f-string literal (detected at line {self.row})")
            if character == "\\" and text[end + 1 : end + 2] not in "{}":
                is_name = not is_raw and text.startswith("N{", end + 1)
                end = text.find("}", end) + 1 or len(text) if is_name else end + 2
                if is_name:
                    self.add(kind, end)
            elif character in "{}" and not in_spec and text.startswith(character, end + 1):
                self.add(kind, end + 1)
                self.skip(end := end + 2)
            elif character in "{}" or text.startswith(quote, end):
                if end > self.at or in_spec and character == "}":
                    self.add(kind, end)
                if character == "}" and not in_spec:
                    self.fail("f-string: single '}' is not allowed")
                if character != "{":
                    return
                self.field(kind, quote, is_raw)
                end = self.at
            else:
                end += 1

    def field(self, kind: int, quote: str, is_raw: bool) -> None:
        outside = self.depth
        self.token(NL)
        while self.depth > outside:
            if self.at >= len(self.text):
                self.fail("unexpected EOF in multi-line statement")
            if self.depth == outside + 1 and self.text.startswith(":", self.at):
                self.add(OP, self.at + 1)
                self.middle(kind, quote, is_raw, True)
            self.token(NL)
