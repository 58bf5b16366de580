"""What only packages see in `logging`: the private names through which they configure it."""

import _log_handlers
import _log_records
import _loggers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [  # noqa: F822
    "PlaceHolder", "_acquireLock", "_checkLevel", "_handlerList", "_handlers", "_levelToName", "_lock", "_nameToLevel",
    "_releaseLock",
]  # fmt: skip


class PlaceHolder:
    """`loggerDict` never holds one."""


def _acquireLock() -> None:
    pass


_releaseLock = _acquireLock


def __getattr__(name: str) -> Any:
    """Loading a checkpoint replaces the tables, so they are looked up each time."""
    if name == "_handlerList":
        from weakref import ref

        return [ref(handler) for handler in _loggers.attached_handlers()]
    return {
        "_checkLevel": _log_records.as_level,
        "_handlers": _log_handlers._named,
        "_levelToName": _log_records._level_names,
        "_lock": _log_handlers._LOCK,
        "_nameToLevel": _log_records._levels,
    }[name]
