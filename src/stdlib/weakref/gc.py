"""The collector cannot be turned off or looked into. `collect` finalizes all that has gone."""

TYPE_CHECKING = False
if TYPE_CHECKING:

    def _collect() -> None: ...


__all__ = ["collect", "disable", "enable", "isenabled"]

_is_enabled = True


def collect(generation: int = 2) -> int:
    """CPython counts the objects that were in cycles. Those are not told apart here, so this gives 0."""
    if generation not in range(3):
        raise ValueError("invalid generation")
    _collect()
    # References to an object with `__del__` are cut only once that has run.
    _collect()
    return 0


def enable() -> None:
    _restore_state(True)


def disable() -> None:
    _restore_state(False)


def isenabled() -> bool:
    return _is_enabled


def _saved_state() -> bool:
    return _is_enabled


def _restore_state(is_enabled: bool) -> None:
    global _is_enabled
    _is_enabled = is_enabled
