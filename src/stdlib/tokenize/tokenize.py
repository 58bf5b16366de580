"""The tokens of Python source, and source from tokens."""

import token
from token import (
    DEDENT,
    ENCODING,
    ENDMARKER,
    FSTRING_END,
    FSTRING_MIDDLE,
    FSTRING_START,
    INDENT,
    NAME,
    NEWLINE,
    NL,
    NUMBER,
    STRING,
    TSTRING_END,
    TSTRING_MIDDLE,
    TSTRING_START,
)

from _source_text import encoding_of
from _token_scanner import Scanner, TokenError, TokenInfo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__all__ = ["TokenError", "TokenInfo", "detect_encoding", "generate_tokens", "open", "tokenize", "untokenize"]
__all__ += token.__all__

_MARK = b"\xef\xbb\xbf"


def __getattr__(name: str) -> Any:
    return getattr(token, name)


def _lines(readline: Callable[[], Any], most: int | None = None) -> list[Any]:
    lines: list[Any] = []
    try:
        while len(lines) != most and (line := readline()):
            lines.append(line)
    except StopIteration:
        pass
    return lines


class _Tokens:
    """It gives the tokens before a fault, and then raises."""

    def __init__(self, text: str, first: list[TokenInfo]) -> None:
        scanner = Scanner(text)
        self.fault: Exception | None = None
        try:
            scanner.scan()
        except (TokenError, SyntaxError) as fault:
            self.fault = fault
        self.tokens = iter(first + scanner.tokens)

    def __iter__(self) -> _Tokens:
        return self

    def __next__(self) -> TokenInfo:
        for each in self.tokens:
            return each
        fault, self.fault = self.fault, None
        raise fault or StopIteration


def generate_tokens(readline: Callable[[], str]) -> Iterator[TokenInfo]:
    return _Tokens("".join(_lines(readline)), [])


def tokenize(readline: Callable[[], bytes]) -> Iterator[TokenInfo]:
    encoding, first = detect_encoding(readline)
    name = encoding.removesuffix("-sig")
    return _Tokens(b"".join(first + _lines(readline)).decode(name), [TokenInfo(ENCODING, name, (0, 0), (0, 0), "")])


def _usual_name(declared: str) -> str:
    spelled = declared.lower().replace("_", "-") + "-"
    if spelled.startswith(("latin-1-", "iso-8859-1-", "iso-latin-1-")):
        return "iso-8859-1"
    return "utf-8" if spelled.startswith("utf-8-") else declared


def detect_encoding(readline: Callable[[], bytes]) -> tuple[str, list[bytes]]:
    lines = _lines(readline, 1)
    has_mark = bool(lines) and lines[0].startswith(_MARK)
    lines = [line for line in [each.removeprefix(_MARK) for each in lines] if line]
    if lines and lines[0].strip()[:1] in b"#" and b"coding" not in lines[0]:
        lines += _lines(readline, 1)
    encoding, name = _usual_name(encoding_of(b"".join(lines))), getattr(getattr(readline, "__self__", None), "name", "")
    where = f" for {name!r}" if name else ""
    try:
        b"".join(lines).decode(encoding)
    except LookupError:
        raise SyntaxError(f"unknown encoding{where}: {encoding}") from None
    except UnicodeDecodeError:
        raise SyntaxError(f"invalid or missing encoding declaration{where}") from None
    if has_mark and encoding != "utf-8":
        raise SyntaxError(f"encoding problem{where}: utf-8")
    return "utf-8-sig" if has_mark else encoding, lines


def open(filename: Any) -> Any:
    import _file_objects

    with _file_objects.open(filename, "rb") as file:
        encoding = detect_encoding(file.readline)[0]
    return _file_objects.open(filename, encoding=encoding)


def _written(kind: int, text: str) -> str:
    if kind not in (FSTRING_MIDDLE, TSTRING_MIDDLE):
        return text
    import re

    return re.sub(r"\\N\{[^}]*\}|[{}]", _doubled, text)


def _doubled(match: Any) -> Any:
    return match[0] * (2 if len(match[0]) == 1 else 1)


def _in_place(tokens: list[Any]) -> list[str]:
    """From tokens that have their places."""
    parts, row, column = [], 1, 0
    for kind, text, start, end, line in tokens:
        if kind == ENDMARKER:
            break
        if kind not in (INDENT, DEDENT):
            if start < (row, column):
                raise ValueError(f"start ({start[0]},{start[1]}) precedes previous end ({row},{column})")
            if start[0] > row:
                parts.append("\\\n" * (start[0] - row))
                column = 0
            parts += [line[column : start[1]] if line[column : start[1]].isspace() else " " * (start[1] - column)]
            parts.append(written := _written(kind, text))
            row, column = (end[0] + 1, 0) if kind in (NEWLINE, NL) else (end[0], end[1] + len(written) - len(text))
    return parts


def _spaced(tokens: list[Any]) -> list[str]:
    """From kinds and texts alone, with a space wherever one may be needed."""
    parts: list[str] = []
    margins: list[str] = []
    previous, starts_line, strings = None, False, 0
    for kind, text, *_ in tokens:
        strings += (kind in (FSTRING_START, TSTRING_START)) - (kind in (FSTRING_END, TSTRING_END))
        if kind in (INDENT, DEDENT):
            margins = [*margins, text] if kind == INDENT else margins[:-1]
        else:
            is_indented = starts_line and margins and kind not in (NEWLINE, NL)
            is_brace_again = strings and text in ("{", "}") and parts[-1:] == [text]
            is_string_again = kind in (STRING, FSTRING_START) and previous in (STRING, FSTRING_END)
            parts += margins[-1:] if is_indented else [" "] * bool(is_brace_again or is_string_again)
            parts.append(_written(kind, text) + " " * (kind in (NAME, NUMBER)))
            starts_line = kind in (NEWLINE, NL)
        previous = kind
    return parts


def untokenize(iterable: Iterable[Any]) -> Any:
    tokens = list(iterable)
    encoding = tokens.pop(0)[1] if tokens and tokens[0][0] == ENCODING else None
    text = "".join(_in_place(tokens) if all([len(each) == 5 for each in tokens]) else _spaced(tokens))
    return text if encoding is None else text.encode(encoding)
