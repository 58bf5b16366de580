"""The tools of one script, and which of their calls wait for approval."""

import asyncio
import copy
import functools
import inspect
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from .._current import _scheduled, current_call
from .._failures import is_needed
from .._records import ToolRequest
from .._tool import Tool

Condition = Callable[[ToolRequest], Any]


@dataclass(frozen=True)
class Question:
    """A call that waits for approval. It is all JSON, so that any framework can store it."""

    id: str
    name: str
    arguments: dict[str, Any]
    attempt: str | None = None
    """If the tool asked from its own body, the id that the call had then."""
    details: Any = None
    """What it asked with."""


@dataclass(frozen=True, kw_only=True)
class Answer:
    question_id: str
    refusal: str | None = None
    """The text of the script's PermissionError. With None, the tool runs."""
    details: Any = None
    """What the framework has for the tool."""


class Asks(PermissionError):
    """A framework's tool has asked from its own body. Where no pause is possible, the script gets this."""

    def __init__(self, name: str, details: object) -> None:
        super().__init__(f"{name} has to wait for an answer from outside, which a script cannot here")
        self.details = details


def not_approved(name: str) -> str:
    return f"the call of {name}() was not approved"


def call_id() -> str:
    """That of the call whose tool is running."""
    try:
        asyncio.get_running_loop()
        # A loop may be running inside a tool of another script, whose call this thread is also serving.
        call = _scheduled.get() or current_call()
    except RuntimeError:
        call = current_call()
    assert call is not None
    return call.id


class Calls:
    """`can_ask` says whether an approver or the framework can decide on a call. If not, one that needs it fails."""

    def __init__(self, *, can_ask: bool) -> None:
        self.tools: dict[str, Tool] = {}
        self.can_ask = can_ask
        self.shown: tuple[type[Exception], ...] = (Exception,)
        """The exceptions of a handle's members whose text the script may see."""
        self.resumed: tuple[Question, Answer] | None = None
        self.attachments: list[str] = []
        """What tools have for the model rather than for the script. It lasts through pauses."""
        self.attempt: tuple[str, object] | None = None
        """The id and details of the latest call that needs approval, if its tool asked from its own body."""
        self._asked: set[str] = set()
        self._results: dict[str, object] = {}

    def is_approved(self) -> bool:
        """Whether the call whose tool is running has been asked about, which it would not be if it were refused."""
        return call_id() in self._asked or self.answered() is not None

    def answered(self) -> tuple[Question, Answer] | None:
        """Those of the call whose tool is running, if it is the one that the script was paused at."""
        return self.resumed if self.resumed and self.resumed[0].id == call_id() else None

    def add(self, name: str, tool: Tool) -> None:
        """Adds one of the sandbox's own tools."""
        if tool.requires_approval is not False:
            tool = copy.copy(tool)
            tool._requires_approval = self._condition(tool.requires_approval, False)
        self.tools[name] = tool

    def add_adapted(
        self,
        name: str,
        function: Callable[..., Any],
        given: object,
        *,
        is_parallel: bool = False,
        needs_approval: bool | Condition = False,
        may_ask: bool = False,
        is_deferred: bool = False,
    ) -> None:
        """Adds the function for a framework's tool. If the host has `given` it in a `Tool`, those options hold too.

        One that `may_ask` raises `Asks` until it `is_approved`. One that `is_deferred` stays out of the prompt.
        """
        options = given if isinstance(given, Tool) else Tool(function)
        is_parallel |= options.parallelizable
        if may_ask and self.can_ask and needs_approval is False and not is_parallel and options.timeout is None:
            function, needs_approval = self._tried_first(function)
        is_free = options.requires_approval is False and needs_approval is False
        self.tools[name] = Tool(
            function,
            parallelizable=is_parallel,
            timeout=options.timeout,
            listed=options.listed and not is_deferred,
            validate=False,  # The framework does that, in its own way.
            requires_approval=False if is_free else self._condition(options.requires_approval, needs_approval),
        )

    def _condition(self, *conditions: bool | Condition) -> Condition:
        """One that holds if any of these does. It is async only when one of them is."""

        def first_that_holds(request: ToolRequest, remaining: tuple[bool | Condition, ...]) -> Any:
            for index, condition in enumerate(remaining):
                holds = condition(request) if callable(condition) else condition
                if inspect.isawaitable(holds):
                    return awaited(request, holds, remaining[index + 1 :])
                if is_needed(holds):
                    return self._ask(request)
            return False

        async def awaited(request: ToolRequest, holds: Awaitable[Any], remaining: tuple[bool | Condition, ...]) -> Any:
            verdict = first_that_holds(request, (await holds, *remaining))
            return await verdict if inspect.isawaitable(verdict) else verdict

        def any_holds(request: ToolRequest) -> Any:
            self.attempt = None
            return first_that_holds(request, conditions)

        return any_holds

    def _ask(self, request: ToolRequest) -> bool:
        if not self.can_ask:
            raise PermissionError(f"{not_approved(request.name)}: nobody can be asked here")
        self._asked.add(request.id)
        return True

    def _tried_first(self, function: Callable[..., Any]) -> tuple[Callable[..., Any], Condition]:
        """A run pauses only before a call. So the condition makes the call, and the tool hands over its result."""

        def attempt(request: ToolRequest) -> bool:
            with self._attempt(request):
                self._results[request.id] = function(**request.arguments)
            return request.id not in self._results

        async def attempt_async(request: ToolRequest) -> bool:
            with self._attempt(request):
                self._results[request.id] = await function(**request.arguments)
            return request.id not in self._results

        def call(**arguments: Any) -> Any:
            return self._results.pop(call_id()) if call_id() in self._results else function(**arguments)

        async def call_async(**arguments: Any) -> Any:
            return self._results.pop(call_id()) if call_id() in self._results else await function(**arguments)

        if inspect.iscoroutinefunction(function):
            return functools.wraps(function)(call_async), attempt_async
        return functools.wraps(function)(call), attempt

    @contextmanager
    def _attempt(self, request: ToolRequest) -> Iterator[None]:
        token = _scheduled.set(request)
        try:
            yield
        except Asks as asks:
            self.attempt = request.id, asks.details
        finally:
            _scheduled.reset(token)
