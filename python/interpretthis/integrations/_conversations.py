"""One interpreter for each conversation."""

import asyncio
import threading
from collections import OrderedDict
from collections.abc import Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial

from .._config import Config
from .._interpreter import Interpreter
from .._result import ExecutionResult
from .._tool import Tools
from ._runs import Approver, Guard, new_interpreter

MAX_CONVERSATIONS = 100

# How many scripts are waiting for the tool that this code runs in. An agent that a script calls may name the script's
# own conversation, and would wait for it for ever.
_depth: ContextVar[int] = ContextVar("interpretthis_depth", default=0)


class _Conversation:
    def __init__(self, interpreter: Interpreter) -> None:
        self.interpreter = interpreter
        # Done when every run that has been asked for has ended.
        self.idle: Future[None] = Future()
        self.idle.set_result(None)


class Conversations:
    """Runs of one conversation take turns, in the order of asking, from any thread or event loop.

    Past `capacity`, the idle conversation that was used longest ago is dropped. A key of None is never remembered.
    """

    def __init__(
        self, config: Config | None, approver: Approver | None, guard: Guard | None, capacity: int = MAX_CONVERSATIONS
    ) -> None:
        if isinstance(capacity, bool) or not isinstance(capacity, int) or capacity < 1:
            raise ValueError(f"max_conversations must be an integer of at least 1, not {capacity!r}")
        self._new_interpreter = partial(new_interpreter, config, approver, guard)
        self._blank = self._new_interpreter()
        self.config = self._blank.config
        self._capacity = capacity
        self._lock = threading.Lock()
        self._known: OrderedDict[tuple[Hashable, int], _Conversation] = OrderedDict()

    def describe(self, tools: Tools) -> str:
        return self._blank.describe(tools=tools)

    def run(self, key: Hashable, code: str, tools: Tools) -> ExecutionResult:
        with self._turn(key) as (interpreter, earlier):
            earlier.result()
            return interpreter.execute(code, tools=tools)

    async def run_async(self, key: Hashable, code: str, tools: Tools) -> ExecutionResult:
        with self._turn(key) as (interpreter, earlier):
            await asyncio.shield(asyncio.wrap_future(earlier))
            return await interpreter.execute_async(code, tools=tools)

    def forget(self, key: Hashable) -> None:
        with self._lock:
            for known in [each for each in self._known if each[0] == key]:
                del self._known[known]

    @contextmanager
    def _turn(self, key: Hashable) -> Iterator[tuple[Interpreter, Future[None]]]:
        """The interpreter, and what to wait for before using it."""
        ended: Future[None] = Future()
        with self._lock:
            place = key, _depth.get()
            conversation = self._known.pop(place, None) or _Conversation(self._new_interpreter())
            earlier, conversation.idle = conversation.idle, ended
            if key is not None:
                self._known[place] = conversation
                self._make_room()
        token = _depth.set(_depth.get() + 1)
        try:
            yield conversation.interpreter, earlier
        finally:
            # A run that is cancelled while it waits must not let the next one overtake.
            earlier.add_done_callback(lambda _: ended.set_result(None))
            _depth.reset(token)

    def _make_room(self) -> None:
        if (excess := len(self._known) - self._capacity) > 0:
            for place in [place for place, each in self._known.items() if each.idle.done()][:excess]:
                del self._known[place]
