"""A script's tool calls, in the form that goes into the metadata of a framework's result."""

import datetime
import decimal
import enum
import itertools
import math
import pathlib
import uuid
from typing import Any

from .._display import shortened
from .._result import ExecutionResult

TOOL_CALLS = "tool_calls"

# Metadata is stored with each history, so it stays small whatever the script does.
MAX_CALLS = 1000
_MAX_PARTS = 100
_MAX_CHARACTERS = 2000

_TEXTUAL = (str, datetime.date, datetime.time, datetime.timedelta, decimal.Decimal, pathlib.PurePath, uuid.UUID)


def calls_of(result: ExecutionResult) -> list[dict[str, Any]]:
    """As JSON. A history may reach its user, so this has no text of an error, and nothing of the host's objects."""
    return [
        {
            "id": call.id,
            "name": call.name,
            "arguments": _Sample().of(call.arguments),
            "duration": call.duration,
            "error": call.error and type(call.error).__name__,
        }
        for call in result.tool_calls[:MAX_CALLS]
    ]


class _Sample:
    """The first parts of a value."""

    def __init__(self) -> None:
        self._parts_left, self._characters_left = _MAX_PARTS, _MAX_CHARACTERS

    def of(self, value: Any) -> Any:
        self._parts_left -= 1
        if isinstance(value, enum.Enum):
            return value.name
        if isinstance(value, _TEXTUAL):
            text = shortened(str(value), max(self._characters_left, 60))
            self._characters_left -= len(text)
            return text.encode(errors="backslashreplace").decode()
        if type(value) is dict:
            kept = {str(self.of(key)): self.of(item) for key, item in self._while_there_is_room(value.items())}
            return kept | ({"...": "..."} if len(kept) < len(value) else {})
        if type(value) in (list, tuple, set, frozenset):
            items = [self.of(item) for item in self._while_there_is_room(value)]
            return items + ["..."] * (len(items) < len(value))
        is_number = isinstance(value, int | float) and -(2**63) <= value < 2**63 and math.isfinite(value)
        return value if is_number or value is None else f"<{type(value).__name__}>"

    def _while_there_is_room(self, items: Any) -> Any:
        return itertools.takewhile(lambda _: self._parts_left > 0, items)
