"""`Barrier`."""

from _asyncio_locks import Event
from _event_loop import get_running_loop

__all__ = ["Barrier", "BrokenBarrierError"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class BrokenBarrierError(RuntimeError):
    __module__ = "asyncio.exceptions"


class Barrier:
    """Holds tasks back until `parties` of them wait. The last to arrive goes first."""

    def __init__(self, parties: int) -> None:
        if parties < 1:
            raise ValueError("parties must be >= 1")
        self._parties = parties
        self._waiting: list[Any] = []
        self._is_broken = False
        # The next round starts only when every task of the last one has resumed.
        self._leaving: set[Any] = set()
        self._has_emptied = Event()

    @property
    def parties(self) -> int:
        return self._parties

    @property
    def n_waiting(self) -> int:
        return len(self._waiting)

    @property
    def broken(self) -> bool:
        return self._is_broken

    async def wait(self) -> int:
        """The task's place in the order of arrival."""
        while self._leaving:
            await self._has_emptied.wait()
        if self._is_broken:
            raise BrokenBarrierError("Barrier aborted")
        self._waiting = [turn for turn in self._waiting if not turn.done()]
        if len(self._waiting) + 1 == self._parties:
            for index, turn in enumerate(self._take_waiting()):
                turn.set_result(index)
                self._leaving.add(turn)
            self._has_emptied.clear()
            return self._parties - 1
        turn = get_running_loop().create_future()
        self._waiting.append(turn)
        try:
            await turn
        finally:
            if turn in self._waiting:
                self._waiting.remove(turn)
            self._leaving.discard(turn)
            if not self._leaving:
                self._has_emptied.set()
        return int(turn.result())

    def _take_waiting(self) -> list[Any]:
        waiting, self._waiting = self._waiting, []
        return [turn for turn in waiting if not turn.done()]

    def _break_round(self) -> None:
        for turn in self._take_waiting():
            turn.set_exception(BrokenBarrierError("Abort or reset of barrier"))

    async def reset(self) -> None:
        self._is_broken = False
        self._break_round()

    async def abort(self) -> None:
        self._is_broken = True
        self._break_round()

    async def __aenter__(self) -> int:
        return await self.wait()

    async def __aexit__(self, *details: object) -> None:
        pass
