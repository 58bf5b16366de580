"""What one run knows of its scripts, and the marks by which later runs find them in the messages."""

import itertools
from dataclasses import asdict, dataclass, replace
from typing import Any

from pydantic_ai import RunContext
from pydantic_ai.messages import ModelMessage, ModelRequest, ToolReturnPart

from .._calls import Question
from .._places import MARK, Place, conversation_id, is_step_id, last_step_id, new_token, step_id
from .._runs import TOOL_NAME


@dataclass(frozen=True)
class Waiting:
    """A call of `run_python` that was deferred. With no question, something else deferred it before its script ran."""

    state: str | None
    step: str | None
    question: str | None


class Run:
    def __init__(self, messages: list[ModelMessage], conversation: Any) -> None:
        self._conversation = conversation
        self._is_live = last_step_id(map(_mark, _results(messages))) is not None
        self._steps: dict[int, str] = {}
        self.waiting = _waiting(messages)
        self.questions: dict[str, Question] = {}
        """Those that this run has asked, by the id of the call of `run_python`."""
        self.refusals: dict[str, str] = {}
        self.states: dict[str, str] = {}
        """What to mark each call's result with."""
        self.metadata: dict[str, dict[str, Any]] = {}

    def take_metadata(self, call: str) -> dict[str, Any]:
        """That of the result of a call, with its mark."""
        state = self.states.pop(call, None)
        return ({MARK: state} if state else {}) | self.metadata.pop(call, {})

    def place(self, ctx: RunContext[Any]) -> Place:
        call, results = ctx.tool_call_id or "", _results(ctx.messages)
        waiting = self.waiting.get(call) if ctx.tool_call_approved else None
        # Scripts that waited and scripts that have not started may be of one step.
        resumed = next((each for each in self.waiting.values() if each.step), None) if waiting else None
        step = resumed.step if resumed else self._steps.setdefault(ctx.run_step, new_token())
        if ctx.tool_call_approved and waiting is None:
            step = None
        place = Place(id=None, step=step, call=call, follows_scripts=any(each.outcome == "success" for each in results))
        if self._conversation:
            return replace(place, id=conversation_id(self._conversation(ctx)))
        state = resumed.state if resumed and is_step_id(resumed.state) else None
        state = self.states[call] = state or step_id(ctx.conversation_id, step or new_token())
        return replace(place, id=state, parent=last_step_id(map(_mark, results)), is_live=self._is_live)

    def wait(self, messages: list[ModelMessage], call: str, waiting: Waiting) -> None:
        """Records which call an approval will be for, so that one that is sent twice cannot approve the next.

        The mark is a message of its own, since a run that pauses again has no other new message. No model sees it.
        """
        self.waiting[call] = waiting
        messages.append(ModelRequest([], metadata={MARK: {call: asdict(waiting)}}))


def _results(messages: list[ModelMessage]) -> list[ToolReturnPart]:
    parts = (part for message in messages for part in message.parts)
    return [part for part in parts if isinstance(part, ToolReturnPart) and part.tool_name == TOOL_NAME]


def _mark(result: ToolReturnPart) -> object:
    return result.metadata.get(MARK) if isinstance(result.metadata, dict) else None


def _waiting(messages: list[ModelMessage]) -> dict[str, Waiting]:
    """From the marks after the last response."""
    found: dict[str, Waiting] = {}
    for message in itertools.takewhile(lambda each: isinstance(each, ModelRequest), reversed(messages)):
        for call, mark in (message.metadata or {}).get(MARK, {}).items():
            found.setdefault(call, Waiting(mark["state"], mark["step"], mark["question"]))
    return found
