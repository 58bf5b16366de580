"""Frames as packages see them: views that were taken at one moment, and that change nothing."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    def _stack() -> list[Any]: ...
    def _code(entry: Any, /) -> Any: ...
    def _globals(entry: Any, /) -> Any: ...
    def _locals(entry: Any, position: int | None, /) -> Any: ...


class frame:
    __slots__ = ("_entry", "_position", "_outer")

    f_lasti, f_trace = 0, None

    def __init__(self, entry: Any, position: int | None = None, outer: Any = ()) -> None:
        self._entry, self._position, self._outer = entry, position, outer

    @property
    def f_back(self) -> frame | None:
        return _innermost(self._outer) if self._outer else None

    @property
    def f_code(self) -> Any:
        return _code(self._entry)

    @property
    def f_globals(self) -> Any:
        return _globals(self._entry)

    @property
    def f_locals(self) -> Any:
        """A function's are a copy, and are gone once it has returned."""
        variables = _locals(self._entry, self._position)
        return {} if variables is None else variables

    @property
    def f_builtins(self) -> Any:
        from builtins import _table  # type: ignore[attr-defined]

        return _table

    @property
    def f_lineno(self) -> Any:
        return self._entry.tb_lineno

    def clear(self) -> None:
        pass


def _innermost(stack: list[Any]) -> frame:
    return frame(stack[-1], stack[-2], stack[:-2])


def at_depth(depth: int) -> frame | None:
    stack = _stack()
    length = len(stack) - 2 * max(depth, 0)
    return _innermost(stack[:length]) if length > 0 else None
