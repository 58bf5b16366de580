"""An interpreter whose state is in a store."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from types import GeneratorType
from typing import TYPE_CHECKING, Any

from ._config import Config
from ._errors import (
    ConflictError,
    ExecutionCancelledError,
    InternalError,
    LimitExceededError,
    StateFormatError,
    StoreError,
)
from ._interpreter import _NOT_GIVEN, Interpreter
from ._records import Problem, ToolRequest
from ._result import ExecutionResult
from ._tool import Tools
from ._values.parts import parts_of
from .stores._protocol import Store, id_bytes
from .stores._retries import MAX_ATTEMPTS, delay_after
from .stores._states import States
from .stores._threads import off_loop
from .stores._turn import Turn, not_kept_notice

if TYPE_CHECKING:
    from .workspace import Session, Transaction


@dataclass(frozen=True, kw_only=True)
class Claim:
    """A paused call that a process has taken, and whose outcome is not stored."""

    call: ToolRequest
    since: datetime


class Conversation:
    """Runs scripts whose variables are kept in `store` under `id`, so that any process can go on from them.

    `key` signs what is stored. With `workspace`, the conversation is a session of that workspace. The other options are
    those of `Interpreter`. This object has no state of its own, and is cheap to make for each request.
    """

    def __init__(self, id: str, *, store: Store, key: bytes | None = None, **options: Any) -> None:
        id_bytes(id)
        self._id = id
        self._states = States(store, key, options)
        self._running: set[Interpreter] = set()

    @property
    def id(self) -> str:
        return self._id

    @property
    def config(self) -> Config:
        """Its limits and settings."""
        return self._states.blank.config

    def execute(
        self,
        code: str,
        /,
        variables: Mapping[str, Any] | None = None,
        *,
        files: Mapping[Any, Any] | None = None,
        tools: Tools | None = None,
        config: Config | None = None,
        on_output: Callable[[str], object] | None = None,
    ) -> ExecutionResult:
        """Runs a script from the latest state, as `Interpreter.execute` does, and stores the next.

        If another process stores a state meanwhile, the script is run again from that one. If it has called a tool or
        `on_output`, or one of the variables is a generator, this raises `ConflictError` instead.
        """
        attempt = 1
        while True:
            result = None
            try:
                with self._states.turn(self._id) as turn:
                    with _Cancellable(self._running, _idle(turn)) as interpreter:
                        result = interpreter.execute(
                            code, variables, files=files, tools=tools, config=config, on_output=on_output
                        )
                    return _store(turn, result)
            except ConflictError:
                if result is None or not _may_repeat(result, variables, on_output, attempt):
                    raise
            time.sleep(delay_after(attempt))
            attempt += 1

    async def execute_async(
        self,
        code: str,
        /,
        variables: Mapping[str, Any] | None = None,
        *,
        files: Mapping[Any, Any] | None = None,
        tools: Tools | None = None,
        config: Config | None = None,
        on_output: Callable[[str], object] | None = None,
    ) -> ExecutionResult:
        """As `execute`, without blocking the event loop. Cancelling it stops the script, and stores nothing."""
        attempt = 1
        while True:
            result = None
            try:
                async with self._states.turn_async(self._id) as turn:
                    with _Cancellable(self._running, await off_loop(_idle, turn)) as interpreter:
                        run = interpreter.execute_async(
                            code, variables, files=files, tools=tools, config=config, on_output=on_output
                        )
                        result = await run
                    return await off_loop(_store, turn, result)
            except ConflictError:
                if result is None or not _may_repeat(result, variables, on_output, attempt):
                    raise
            await asyncio.sleep(delay_after(attempt))
            attempt += 1

    @property
    def pending(self) -> ToolRequest | None:
        """The call that waits for approval, if a run is paused and nobody has claimed it."""
        state = self._states.read(self._id)
        return state.pending() if state.claimed_at is None else None

    @property
    def claim(self) -> Claim | None:
        """The paused call whose outcome is unknown, if a process is running it now or died while it did."""
        state = self._states.read(self._id)
        if state.claimed_at is None or (call := state.pending()) is None:
            return None
        return Claim(call=call, since=datetime.fromtimestamp(state.claimed_at, UTC))

    def resume(
        self,
        call_id: str,
        *,
        result: Any = _NOT_GIVEN,
        error: str | Exception | None = None,
        tools: Tools | None = None,
        config: Config | None = None,
        on_output: Callable[[str], object] | None = None,
    ) -> ExecutionResult:
        """Claims the pending call in the store, and then goes on as `Interpreter.resume` does.

        Of all who try, one gets the call and the others a `ConflictError`.
        """
        return self._resume(call_id, False, result=result, error=error, tools=tools, config=config, on_output=on_output)

    async def resume_async(
        self,
        call_id: str,
        *,
        result: Any = _NOT_GIVEN,
        error: str | Exception | None = None,
        tools: Tools | None = None,
        config: Config | None = None,
        on_output: Callable[[str], object] | None = None,
    ) -> ExecutionResult:
        """As `resume`, in the manner of `execute_async`. Cancelling it once the tool has started leaves the claim."""
        return await self._resume_async(
            call_id, False, result=result, error=error, tools=tools, config=config, on_output=on_output
        )

    def settle(self, call_id: str, *, run_again: bool = False, **options: Any) -> ExecutionResult:
        """Goes on from a claimed call whose process has died. It takes the options of `resume`.

        Give the call's `result` or its `error`, or else `run_again=True` to run the tool under the same id.
        """
        _check_settlement(run_again, options)
        return self._resume(call_id, True, **options)

    async def settle_async(self, call_id: str, *, run_again: bool = False, **options: Any) -> ExecutionResult:
        """As `settle`, in the manner of `execute_async`."""
        _check_settlement(run_again, options)
        return await self._resume_async(call_id, True, **options)

    def _resume(self, call_id: str, to_settle: bool, /, **options: Any) -> ExecutionResult:
        with self._states.turn(self._id) as turn:
            with _Cancellable(self._running, turn.claim(call_id, to_settle=to_settle)) as interpreter:
                result = interpreter.resume(call_id, **options)
            return _store(turn, result)

    async def _resume_async(self, call_id: str, to_settle: bool, /, **options: Any) -> ExecutionResult:
        async with self._states.turn_async(self._id) as turn:
            with _Cancellable(self._running, await off_loop(turn.claim, call_id, to_settle=to_settle)) as interpreter:
                result = await interpreter.resume_async(call_id, **options)
            return await off_loop(_store, turn, result)

    def abandon(self) -> None:
        """Gives up the paused run, claimed or not, if there is one. The variables are those from before that run."""
        with self._states.turn(self._id) as turn:
            if turn.pending_id is not None:
                turn.load().abandon()
                turn.save()

    def delete(self) -> None:
        """Removes the variables and any paused run from the store. The next script starts from nothing."""
        self._states.delete(self._id)

    def cancel(self) -> None:
        """Stops the script that this object is running, from any thread."""
        for interpreter in self._running.copy():
            interpreter.cancel()

    def describe(self, *, tools: Tools | None = None, max_characters: int | None = None) -> str:
        """Text for a model's prompt, as from `Interpreter.describe`."""
        return self._states.blank.describe(tools=tools, max_characters=max_characters)

    def validate(
        self, code: str, /, variables: Iterable[str] = (), *, tools: Tools | None = None, types: bool = False
    ) -> list[Problem]:
        """What is wrong with a script, given the latest state, as far as can be told without running it."""
        return self._latest().validate(code, variables, tools=tools, types=types)

    def get_variable(self, name: str) -> Any:
        """A copy of a variable's value in the latest state, or None if it is not set."""
        return self._latest().get_variable(name)

    def state_keys(self) -> list[str]:
        """The names of the variables in the latest state, sorted."""
        return self._latest().state_keys()

    @property
    def files(self) -> Mapping[str, bytes]:
        """The files in memory of the latest state."""
        return self._latest().files

    def preview(self) -> Transaction:
        """In a workspace, stores the pending changes as one transaction, as `Session.preview` does."""
        with self._states.turn(self._id) as turn:
            transaction = self._as_session(_idle(turn)).preview()
            try:
                turn.save()
            except BaseException:
                # A state that does not know of it could not go on from its commit.
                self._as_session(turn.load()).workspace.discard(transaction.id)
                raise
            return transaction

    def diff(self) -> str:
        """In a workspace, what is pending."""
        return self._as_session(self._latest()).diff()

    def discard(self) -> None:
        """In a workspace, gives up the pending changes, and keeps the variables."""
        with self._states.turn(self._id) as turn:
            self._as_session(_idle(turn)).discard()
            turn.save()

    def _as_session(self, interpreter: Interpreter) -> Session:
        from .workspace import Session

        if not isinstance(interpreter, Session):
            raise TypeError("this conversation has no workspace: give it one with workspace=")
        return interpreter

    def _latest(self) -> Interpreter:
        return self._states.read(self._id).load()

    def __repr__(self) -> str:
        return f"Conversation({self._id!r})"


class _Cancellable:
    """Has an interpreter among the running ones for the length of a `with` statement."""

    def __init__(self, running: set[Interpreter], interpreter: Interpreter) -> None:
        self._running = running
        self._interpreter = interpreter

    def __enter__(self) -> Interpreter:
        self._running.add(self._interpreter)
        return self._interpreter

    def __exit__(self, *details: object) -> None:
        self._running.remove(self._interpreter)


def _idle(turn: Turn) -> Interpreter:
    turn.check_idle()
    return turn.load()


def _may_repeat(result: ExecutionResult, variables: Mapping[str, Any] | None, on_output: object, attempt: int) -> bool:
    has_effects = result.tool_calls or (on_output is not None and result.stdout)
    if attempt >= MAX_ATTEMPTS or has_effects or isinstance(result.error, ExecutionCancelledError):
        return False
    # The run has used up each generator that it was given.
    return not any(isinstance(part, GeneratorType) for part in parts_of((variables or {}).values()))


def _store(turn: Turn, result: ExecutionResult) -> ExecutionResult:
    """Stores what a run left, and says in its result what could not be."""
    if isinstance(result.error, InternalError):
        return result  # The engine's variables cannot be trusted, so the stored ones stay.
    try:
        turn.save()
    except StoreError as error:
        error.result = result
        raise
    except (StateFormatError, LimitExceededError) as error:
        failure = StoreError(f"the script ran, but its variables cannot be stored: {error}")
        failure.result = result
        raise failure from error
    if not_kept := turn.not_kept():
        result._not_kept = not_kept
        result.stderr += "\n" * (result.stderr[-1:] not in ("", "\n")) + not_kept_notice(not_kept)
    return result


def _check_settlement(run_again: bool, options: dict[str, Any]) -> None:
    has_outcome = "result" in options or options.get("error") is not None
    if has_outcome == bool(run_again):
        raise TypeError("settle needs exactly one of result=, error= and run_again=True")


Claim.__module__ = Conversation.__module__ = "interpretthis"
