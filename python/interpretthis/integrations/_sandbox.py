"""What every integration runs its scripts with."""

import asyncio
import itertools
import time
from collections.abc import Collection, Generator, Iterable, Mapping
from typing import Any

from .._config import Config
from .._interpreter import Interpreter
from .._result import ExecutionResult
from .._tool import Tools
from .._values.recipes import Converters as Converters
from ..stores import MemoryStore, Store
from ..stores._retries import MAX_ATTEMPTS, delay_after
from ..stores._states import States
from ..stores._threads import off_loop
from ..stores._turn import Turn
from ..workspace import Workspace
from ._calls import Answer, Calls
from ._media import EXPLANATION, explained, media_converters
from ._moves import make, make_async
from ._places import Place, family
from ._runs import Abort, Approver, Guard
from ._script import Move, Reply, Script, Step, concluded, conduct

Files = Mapping[Any, Any]

MAX_CONVERSATIONS = 100
MAX_DESCRIPTION_CHARACTERS = 8000
# The default store's room for states that may never be needed again, past `max_conversations` of them.
_SPARE_BYTES = 64 << 20

_Conduct = Generator[Move, ExecutionResult, Reply | None]


def default_store(max_conversations: int = MAX_CONVERSATIONS) -> MemoryStore:
    store = MemoryStore(max_conversations=max_conversations)
    store._spare(_SPARE_BYTES)
    return store


class Sandbox:
    """Runs scripts on the states in a store. Instances of the `media` classes enter as handles.

    With `shows_values`, a script's value is given as its repr.
    """

    def __init__(
        self,
        *,
        config: Config | None,
        approver: Approver | None,
        tool_result_guard: Guard | None,
        converters: Converters | None,
        store: Store | None,
        key: bytes | None,
        files: Files | None,
        modules: Mapping[str, str] | None,
        packages: Collection[str] | None,
        workspace: Workspace | None,
        check_types: bool,
        max_description_characters: int | None,
        max_conversations: int = MAX_CONVERSATIONS,
        media: Iterable[type] = (),
        shows_values: bool = True,
    ) -> None:
        if check_types:
            from .._types.checker import find_checker

            find_checker()
        self._check_types, self._max_characters = check_types, max_description_characters
        config = Config.agent() if config is None else config
        default = default_store(max_conversations)
        self.converters = {**media_converters(media), **(converters or {})}
        options: dict[str, Any]
        options = {"config": config, "approver": approver, "tool_result_guard": tool_result_guard}
        options |= {"modules": modules, "packages": packages}
        self._states = States(
            default if store is None else store,
            key,
            options | {"converters": self.converters, "files": files, "workspace": workspace},
            shows_values=shows_values,
            keeps_unsaved=True,
            scripts_submit=True,
        )
        self.config = self._states.blank.config
        self.has_approver = self._states.blank._hooks[0] is not None

    def describe(self, tools: Tools) -> str:
        blank, most = self._states.blank, self._max_characters
        text = explained(blank.describe(tools=tools, max_characters=most))
        if most is not None and len(text) >= most:
            text = explained(blank.describe(tools=tools, max_characters=most - len(EXPLANATION) - 1))
        return text

    def calls(self, *, can_pause: bool) -> Calls:
        return Calls(can_ask=can_pause or self.has_approver)

    def new_interpreter(self) -> Interpreter:
        return self._states.new_interpreter()

    def check_variables(self, variables: Mapping[str, Any]) -> None:
        """Raises if one of them cannot enter."""
        self._states.blank._trial_with(variables)

    def run_in(self, interpreter: Interpreter, request: Script | Answer, calls: Calls) -> Reply:
        """Stores nothing."""
        return _checked(concluded(make(Move(interpreter, request), calls, self._check_types), interpreter, calls))

    def recall(self, place: Place) -> Reply | None:
        """What has come of the place's call so far, if it has been made and its state is still there."""
        assert place.id is not None and place.call is not None
        return Step.read(self._states.read(place.id), place).replies.get(place.call)

    def run(self, place: Place, request: Script | Answer, calls: Calls) -> Reply:
        """Starts a script, or resumes one. An error that a tool has passed to `abort` is raised."""
        if place.id is None:
            return self.run_in(self.new_interpreter(), request, calls)
        for attempt in itertools.count(1):
            with self._states.turn(place.id, place.parent) as turn:
                steps = self._conduct(turn, place, request, calls, attempt)
                outcome = _advance(steps, None)
                if isinstance(outcome, Move):
                    outcome = _advance(steps, make(outcome, calls, self._check_types))
            if isinstance(outcome, Reply):
                break
            time.sleep(delay_after(attempt))
        return _checked(outcome)

    async def run_async(self, place: Place, request: Script | Answer, calls: Calls) -> Reply:
        if place.id is None:
            interpreter = self._states.new_interpreter()
            return _checked(
                concluded(await make_async(Move(interpreter, request), calls, self._check_types), interpreter, calls)
            )
        for attempt in itertools.count(1):
            async with self._states.turn_async(place.id, place.parent) as turn:
                steps = self._conduct(turn, place, request, calls, attempt)
                outcome = await off_loop(_advance, steps, None)
                if isinstance(outcome, Move):
                    outcome = await off_loop(_advance, steps, await make_async(outcome, calls, self._check_types))
            if isinstance(outcome, Reply):
                break
            await asyncio.sleep(delay_after(attempt))
        return _checked(outcome)

    def _conduct(self, turn: Turn, place: Place, request: Script | Answer, calls: Calls, attempt: int) -> _Conduct:
        is_in_memory = isinstance(self._states.store, MemoryStore)
        return conduct(turn, place, request, calls, may_repeat=attempt < MAX_ATTEMPTS, is_in_memory=is_in_memory)

    def delete(self, place: Place) -> None:
        assert place.id is not None
        self._states.delete(place.id)

    def forget(self, label: object) -> None:
        """Removes the conversation of this name, and all the states of the framework's session of this name."""
        self._states.delete(str(label))
        self._states.delete_prefix(family(label))


def _advance(steps: _Conduct, result: Any) -> Move | Reply | None:
    try:
        return steps.send(result)
    except StopIteration as end:
        outcome: Reply | None = end.value
        return outcome


def _checked(outcome: Any) -> Reply:
    assert isinstance(outcome, Reply)
    if outcome.result and isinstance(outcome.result.value, Abort):
        raise outcome.result.value.error
    return outcome
