"""The parts of `asyncio` that few scripts use: `Barrier` and `Runner`."""

import _event_loop
from _asyncio_locks import Event
from _event_loop import EventLoop, get_running_loop

__name__ = "asyncio"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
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
            place: int = await turn
        finally:
            if turn in self._waiting:
                self._waiting.remove(turn)
            self._leaving.discard(turn)
            if not self._leaving:
                self._has_emptied.set()
        return place

    def _take_waiting(self) -> list[Any]:
        waiting, self._waiting = self._waiting, []
        return [turn for turn in waiting if not turn.done()]

    async def reset(self) -> None:
        self._is_broken = False
        for turn in self._take_waiting():
            turn.set_exception(BrokenBarrierError("Abort or reset of barrier"))

    async def abort(self) -> None:
        await self.reset()
        self._is_broken = True

    async def __aenter__(self) -> int:
        return await self.wait()

    async def __aexit__(self, *details: object) -> None:
        pass


class Runner:
    """Runs several coroutines, one after another, on one loop."""

    def __init__(self, *, debug: object = None, loop_factory: Callable[[], EventLoop] | None = None) -> None:
        self._loop = (loop_factory or EventLoop)()

    def get_loop(self) -> EventLoop:
        if self._loop.is_closed():
            raise RuntimeError("Runner is closed")
        return self._loop

    def run(self, coro: Any, *, context: object = None) -> object:
        _event_loop.refuse_nesting("Runner.run")
        return self.get_loop().run_until_complete(coro)

    def close(self) -> None:
        if not self._loop.is_closed():
            _event_loop.wind_up(self._loop)

    def __enter__(self) -> Runner:
        self.get_loop()
        return self

    def __exit__(self, *details: object) -> None:
        self.close()


EXPORTS = {item.__name__: item for item in (Barrier, BrokenBarrierError, Runner)}
