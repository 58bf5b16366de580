"""Regular expressions. Patterns and matches are native; the flags load on first use."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from re import Match, Pattern, escape, purge
    from typing import Any

    type Source = str | bytes | Pattern[Any]
    type Replacement = str | bytes | Callable[[Match[Any]], Any]

    def _pattern(pattern: Source, flags: int, /) -> Pattern[Any]: ...


__all__ = [  # noqa: F822
    "match", "fullmatch", "search", "sub", "subn", "split", "findall", "finditer", "compile", "purge", "escape",
    "error", "Pattern", "Match", "A", "I", "L", "M", "S", "X", "U", "ASCII", "IGNORECASE", "LOCALE", "MULTILINE",
    "DOTALL", "VERBOSE", "UNICODE", "NOFLAG", "RegexFlag", "PatternError", "DEBUG", "Scanner",
]  # fmt: skip


class PatternError(Exception):
    """A pattern or a replacement template is malformed."""

    def __init__(self, msg: str, pattern: Any = None, pos: int | None = None) -> None:
        self.msg, self.pattern, self.pos = msg, pattern, pos
        self.lineno = self.colno = None
        if pattern is not None and pos is not None:
            line_feed = "\n" if isinstance(pattern, str) else b"\n"
            lines = pattern[:pos].split(line_feed)
            self.lineno, self.colno = len(lines), len(lines[-1]) + 1 + max(pos - len(pattern), 0)
            line = f" (line {self.lineno}, column {self.colno})" if line_feed in pattern else ""
            msg = f"{msg} at position {pos}{line}"
        super().__init__(msg)


error = PatternError


def compile(pattern: Source, flags: int = 0) -> Pattern[Any]:
    """The Pattern for this source."""
    return _pattern(pattern, flags)


def match(pattern: Source, string: Any, flags: int = 0) -> Match[Any] | None:
    """The match that begins the string, if any."""
    return _pattern(pattern, flags).match(string)


def fullmatch(pattern: Source, string: Any, flags: int = 0) -> Match[Any] | None:
    """The match that covers the string, if any."""
    return _pattern(pattern, flags).fullmatch(string)


def search(pattern: Source, string: Any, flags: int = 0) -> Match[Any] | None:
    """The leftmost match, if any."""
    return _pattern(pattern, flags).search(string)


def findall(pattern: Source, string: Any, flags: int = 0) -> list[Any]:
    """The text of each match, or of its groups if the pattern has any."""
    return _pattern(pattern, flags).findall(string)


def finditer(pattern: Source, string: Any, flags: int = 0) -> Iterator[Match[Any]]:
    """Each match in turn."""
    return _pattern(pattern, flags).finditer(string)


def split(pattern: Source, string: Any, maxsplit: int = 0, flags: int = 0) -> list[Any]:
    """The pieces between the matches, with the groups of each match among them."""
    return _pattern(pattern, flags).split(string, maxsplit)


def sub(pattern: Source, repl: Replacement, string: Any, count: int = 0, flags: int = 0) -> Any:
    """The string with each match replaced through a template or a function."""
    return _pattern(pattern, flags).sub(repl, string, count)


def subn(pattern: Source, repl: Replacement, string: Any, count: int = 0, flags: int = 0) -> tuple[Any, int]:
    """What `sub` gives, and the number of replacements."""
    return _pattern(pattern, flags).subn(repl, string, count)


def __getattr__(name: str) -> Any:
    if name == "Scanner":
        from _re_scanner import Scanner

        return Scanner
    if name not in __all__:
        raise AttributeError(f"module 're' has no attribute {name!r}")
    import re

    from _re_flags import MEMBERS, RegexFlag

    value = MEMBERS.get(name, RegexFlag)
    setattr(re, name, value)
    return value
