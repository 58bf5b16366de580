"""Splitting and quoting as a POSIX shell does."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = ["join", "quote", "shlex", "split"]

_WORD = "abcdfeghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
_ACCENTED = "".join([chr(code) for code in (*range(0xDF, 0x100), *range(0xC0, 0xDF)) if code not in (0xD7, 0xF7)])
_SAFE = frozenset(_WORD + "@%+=:,./-")


def quote(s: str) -> str:
    if not isinstance(s, str) and s:
        raise TypeError(f"expected string object, got {type(s).__name__!r}")
    return s if s and _SAFE.issuperset(s) else "'" + (s or "").replace("'", "'\"'\"'") + "'"


def join(split_command: Iterable[str]) -> str:
    return " ".join(map(quote, split_command))


def split(s: str, comments: bool = False, posix: bool = True) -> list[str]:
    if s is None:
        raise ValueError("s argument must not be None")
    lexer = shlex(s, posix=posix)
    lexer.whitespace_split, lexer.commenters = True, "#" if comments else ""
    return list(lexer)


class shlex:
    """It reads all of a stream at once, and cannot include other sources."""

    def __init__(
        self, instream: Any = None, infile: str | None = None, posix: bool = False, punctuation_chars: Any = False
    ) -> None:
        self.text: Any = instream if isinstance(instream, str) else None
        self.position = 0
        self.instream = None if isinstance(instream, str) else instream
        self.infile, self.posix, self.eof, self.lineno, self.token = infile, posix, None if posix else "", 1, ""
        self.commenters, self.whitespace, self.whitespace_split = "#", " \t\r\n", False
        self.quotes, self.escape, self.escapedquotes = "'\"", "\\", '"'
        self.punctuation_chars = "();<>|&" if punctuation_chars is True else punctuation_chars or ""
        letters = _WORD + _ACCENTED * bool(posix) + "~-./*?=" * bool(self.punctuation_chars)
        self.wordchars = "".join([each for each in letters if each not in self.punctuation_chars])
        self.pushback: list[str] = []

    def push_token(self, tok: str) -> None:
        self.pushback.insert(0, tok)

    def get_token(self) -> str | None:
        return self.pushback.pop(0) if self.pushback else self.read_token()

    def _peek(self) -> str:
        return str(self.text[self.position : self.position + 1])

    def _take(self) -> str:
        character = self._peek()
        self.position += len(character)
        self.lineno += character == "\n"
        return character

    def _skip_line(self) -> None:
        while self._take() not in "\n":
            pass

    def _escaped(self) -> str:
        if not (character := self._take()):
            raise ValueError("No escaped character")
        return character

    def _quoted(self, mark: str) -> str:
        """Up to the closing mark, which it takes and leaves out."""
        parts = []
        while (character := self._take()) != mark:
            if not character:
                raise ValueError("No closing quotation")
            if self.posix and character in self.escape and mark in self.escapedquotes:
                following = self._escaped()
                character = following if following in (character, mark) else character + following
            parts.append(character)
        return "".join(parts)

    def _is_in_word(self, character: str) -> bool:
        is_any = self.whitespace_split and character not in self.punctuation_chars
        return is_any or character in self.wordchars or character in self.quotes

    def _word(self) -> str:
        word = ""
        while character := self._peek():
            if character in self.whitespace:
                self._take()
                break
            if character in self.commenters:
                self._skip_line()
                if self.posix:
                    break
            elif self.posix and character in self.quotes:
                word += self._quoted(self._take())
            elif self.posix and character in self.escape:
                self._take()
                word += self._escaped()
            elif self._is_in_word(character):
                word += self._take()
            else:
                break
        return word

    def read_token(self) -> str | None:
        if self.text is None:
            import sys

            self.text = (sys.stdin if self.instream is None else self.instream).read()
        if getattr(self, "source", None) is not None:
            from _sandbox import unsupported

            unsupported("text-modules", "shlex cannot include other sources")
        while (first := self._peek()) and (first in self.whitespace or first in self.commenters):
            if self._take() not in self.whitespace:
                self._skip_line()
        if not first:
            return self.eof
        if first in self.punctuation_chars and first not in self.wordchars:
            run = ""
            while self._peek() and self._peek() in self.punctuation_chars:
                run += self._take()
            return run
        if first in self.quotes and not self.posix:
            return self._take() + self._quoted(first) + first
        return self._word() if self._is_in_word(first) or self.posix and first in self.escape else self._take()

    def error_leader(self, infile: str | None = None, lineno: int | None = None) -> str:
        return f'"{self.infile if infile is None else infile}", line {self.lineno if lineno is None else lineno}: '

    def __iter__(self) -> shlex:
        return self

    def __next__(self) -> str:
        if (token := self.get_token()) is None or token == self.eof:
            raise StopIteration
        return token
