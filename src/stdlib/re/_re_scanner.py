"""`re.Scanner`."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class Scanner:
    """Splits text into tokens by a list of (pattern, action) rules, of which the first to match wins."""

    def __init__(self, lexicon: Iterable[tuple[Any, Any]], flags: int = 0) -> None:
        self.lexicon = lexicon
        self._rules = [(re.compile(source, flags), action) for source, action in lexicon]

    def scan(self, string: Any) -> tuple[list[Any], Any]:
        """The tokens, and the text from the first place where no rule makes progress."""
        tokens: list[Any] = []
        position = 0
        while True:
            found, action = self._first_rule(string, position)
            if found is None or found.end() == position:
                return tokens, string[position:]
            if callable(action):
                self.match = found
                action = action(self, found[0])
            if action is not None:
                tokens.append(action)
            position = found.end()

    def _first_rule(self, string: Any, position: int) -> tuple[re.Match[Any] | None, Any]:
        for pattern, action in self._rules:
            if found := pattern.match(string, position):
                return found, action
        return None, None
