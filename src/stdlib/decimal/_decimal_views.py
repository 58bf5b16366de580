"""The parts of a Decimal as a tuple, and the flags or traps of a context as a mapping."""

from collections import namedtuple
from collections.abc import MutableMapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from decimal import Context
    from typing import Any

    def all_signals() -> list[type]: ...
    def read_signal(context: Context, is_trap: bool, signal: type, /) -> bool: ...
    def write_signal(context: Context, is_trap: bool, signal: type, is_on: object, /) -> None: ...


DecimalTuple = namedtuple("DecimalTuple", ("sign", "digits", "exponent"), module="decimal")


class SignalDict(MutableMapping):  # type: ignore[type-arg]
    """A live view, whose keys are always the nine signals."""

    __module__ = "abc"
    __slots__ = ("_context", "_is_traps")

    def __init__(self, context: Context, is_traps: bool) -> None:
        self._context = context
        self._is_traps = is_traps

    def __getitem__(self, signal: type) -> bool:
        return read_signal(self._context, self._is_traps, signal)

    def __setitem__(self, signal: type, is_on: object) -> None:
        write_signal(self._context, self._is_traps, signal, is_on)

    def __delitem__(self, signal: type) -> None:
        raise ValueError("signal keys cannot be deleted")

    def __iter__(self) -> Iterator[type]:
        return iter(all_signals())

    def __len__(self) -> int:
        return len(all_signals())

    def __repr__(self) -> str:
        return "{" + ", ".join([f"{signal!r}:{is_on}" for signal, is_on in self.items()]) + "}"

    def copy(self) -> dict[Any, Any]:
        return dict(self.items())
