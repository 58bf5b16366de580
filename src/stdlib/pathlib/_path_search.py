"""Finds the paths that match a pattern, for `glob` and for `Path.glob`."""

import _files  # type: ignore[import-not-found]
from _os_status import DIRECTORY, LINK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


def has_wildcard(text: str) -> bool:
    return "*" in text or "?" in text or "[" in text


class Search:
    """Paths are built up as prefixes, which are empty or end in a slash, and are taken from `base`."""

    def __init__(
        self,
        base: str,
        *,
        is_recursive: bool,
        sees_hidden: bool,
        enters_links: bool,
        case_sensitive: bool | None = None,
    ) -> None:
        self._base = base
        self._is_recursive, self._sees_hidden, self._enters_links = is_recursive, sees_hidden, enters_links
        self._case_sensitive = case_sensitive
        self._matchers: dict[str, Callable[[str], object]] = {}

    def _kind(self, path: str, follows: bool) -> Any:
        return _files.kind(self._base + path or ".", follows)

    def _entries(self, prefix: str, sees_hidden: bool) -> list[tuple[str, int]]:
        try:
            entries: list[tuple[str, int]] = _files.entries(self._base + prefix or ".")
        except OSError:
            return []
        return entries if sees_hidden else [entry for entry in entries if entry[0][0] != "."]

    def _matcher(self, pattern: str) -> Callable[[str], object]:
        if pattern == "*":
            return bool
        if pattern not in self._matchers:
            import fnmatch
            import re

            flags = re.IGNORECASE if self._case_sensitive is False else 0
            self._matchers[pattern] = re.compile(fnmatch.translate(pattern), flags).match
        return self._matchers[pattern]

    def _descendants(self, prefix: str, with_files: bool) -> Iterator[str]:
        for name, kind in self._entries(prefix, self._sees_hidden):
            path = prefix + name
            is_entered = kind == DIRECTORY or (
                kind == LINK and self._enters_links and self._kind(path, follows=True) == DIRECTORY
            )
            if with_files or is_entered:
                yield path
            if is_entered:
                yield from self._descendants(path + "/", with_files)

    def find(self, prefix: str, patterns: list[str]) -> Iterator[str]:
        """`patterns` has one pattern for each name. An empty last one asks for a directory."""
        if prefix and self._kind(prefix, follows=True) != DIRECTORY:
            return
        pattern, *rest = patterns
        if pattern == "**" and self._is_recursive:
            yield from self.find(prefix, rest) if rest else [prefix]
            paths = self._descendants(prefix, not rest)
        elif has_wildcard(pattern) or (self._case_sensitive is not None and pattern not in ("", ".", "..")):
            matches, entries = self._matcher(pattern), self._entries(prefix, self._sees_hidden or pattern[0] == ".")
            paths = (
                prefix + name for name, kind in entries if (not rest or kind in (DIRECTORY, LINK)) and matches(name)
            )
        else:
            paths = iter(
                [prefix + pattern] if rest or not pattern or self._kind(prefix + pattern, follows=False) else []
            )
        if not rest:
            yield from paths
            return
        for path in paths:
            yield from self.find(path + "/", rest)
