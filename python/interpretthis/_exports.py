"""Makes classes and functions known by their public module."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def publish(namespace: dict[str, Any]) -> None:
    """For a public module's `globals()`. Tracebacks and pickles then name it, and not a private one that may move."""
    for name, exported in namespace.items():
        if callable(exported) and not name.startswith("_"):
            exported.__module__ = namespace["__name__"]
