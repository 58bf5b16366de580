"""Takes one script from a stored state to its end, or to its next pause."""

from __future__ import annotations

import contextlib
import enum
import math
from collections.abc import Generator, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from .._display import safe_repr
from .._errors import ConflictError, InternalError, SandboxNameError, StateFormatError
from .._interpreter import Interpreter
from .._pictures import SVG, Picture, pictures
from .._result import ExecutionResult
from .._values.arrays import is_array, listed
from .._values.classes import is_record, shape_of
from .._values.tables import as_columns, is_table
from ..stores._ranks import Rank
from ..stores._savable import PAUSED_RUN
from ..stores._turn import Turn
from . import _notices
from ._calls import Answer, Calls, Question
from ._metadata import MAX_CALLS, TOOL_CALLS, calls_of
from ._places import Place
from ._runs import Abort, add_notice, media_of, printed, reply


@dataclass(frozen=True, kw_only=True)
class Reply:
    """What came of a script. Until it has ended, `text` is what it has printed."""

    text: str
    ok: bool = False
    answered: tuple[Question, ...] = ()
    question: Question | None = None
    attachments: tuple[str, ...] = ()
    calls: tuple[dict[str, Any], ...] = ()
    """The script's tool calls so far, for the result's metadata."""
    media: tuple[object, ...] = ()
    """The host's objects, if the script's value is handles. They are not stored."""
    pictures: tuple[Picture, ...] = ()
    """The images among the files that the script wrote. They are not stored either."""
    result: ExecutionResult | None = None
    """None if nothing ran just now."""

    @property
    def metadata(self) -> dict[str, Any]:
        return {TOOL_CALLS: list(self.calls)} if self.calls else {}

    @property
    def bitmaps(self) -> list[Picture]:
        """The pictures that a model can be sent. Its provider would refuse an SVG."""
        return [each for each in self.pictures if each.media_type != SVG]


@dataclass(frozen=True)
class Script:
    code: str
    variables: Mapping[str, Any] | None = None
    setup: tuple[Script, ...] = ()
    """The host's own scripts, to run first. Their failure is raised."""


class Move(NamedTuple):
    """A run of the interpreter, which the caller makes in its own manner."""

    interpreter: Interpreter
    request: Script | Answer


@dataclass
class Step:
    """The note that is stored with a state: what came of each script of the last step."""

    name: str | None
    replies: dict[str, Reply] = field(default_factory=dict)

    @classmethod
    def read(cls, turn: Turn, place: Place) -> Step:
        note = turn.note
        if note is None or (place.step or note["step"]) != note["step"]:
            return cls(place.step)
        return cls(note["step"], {call: _reply_from(stored) for call, stored in note["replies"].items()})

    def note(self) -> dict[str, Any]:
        return {"step": self.name, "replies": {call: _stored(each) for call, each in self.replies.items()}}


def conduct(
    turn: Turn, place: Place, request: Script | Answer, calls: Calls, *, may_repeat: bool, is_in_memory: bool
) -> Generator[Move, ExecutionResult, Reply | None]:
    """Gives None if another process has stored a state first, and the script has had no effect and can be repeated."""
    step = Step(None) if place.step is None and isinstance(request, Script) else Step.read(turn, place)
    earlier = step.replies.get(place.call or "")
    if isinstance(request, Answer):
        if earlier is None:
            return Reply(text=_notices.NOT_WAITING)
        if earlier.question is None or earlier.question.id != request.question_id:
            return earlier
        if turn.pending_id != request.question_id:
            return Reply(text=_notices.NOT_WAITING)
        try:
            interpreter = turn.claim(request.question_id)
        except ConflictError:
            return Reply(text=_notices.outcome_unknown(earlier.text, earlier.question))
        except StateFormatError:  # The script holds a handle, which only the process that paused it has.
            return Reply(text=_notices.NOT_WAITING)
        calls.resumed, calls.attachments = (earlier.question, request), list(earlier.attachments)
        notices = []
    else:
        if earlier is not None:
            return earlier
        if any(each.question for each in step.replies.values()):
            return _turn_away(turn, place, step)
        interpreter = turn.load()
        notices = _before(turn, place)
        interpreter.abandon()

    result = yield Move(interpreter, request)

    if result.pending is None:
        # A run that failed on its way back to its call is still paused, though the framework's call is over.
        interpreter.abandon()
    if not turn.has_variables and not notices and isinstance(result.error, SandboxNameError):
        notices.append(_notices.STARTED_EMPTY)
    add_notice(result, *notices)
    if isinstance(result.error, InternalError):
        return concluded(result, interpreter, calls, earlier)
    if (not_kept := turn.not_kept()) and not is_in_memory and result.pending is None:
        add_notice(result, _notices.not_stored(not_kept))
    outcome = concluded(result, interpreter, calls, earlier)
    if place.call is not None:
        step.replies[place.call] = outcome
    try:
        turn.save(step.note(), rank=Rank.LIVE if place.is_live or result.pending else Rank.FIRST)
    except ConflictError:
        if may_repeat and earlier is None and not result.tool_calls and not result.transaction_id:
            return None
        add_notice(result, _notices.LOST_RACE)
        outcome = concluded(result, interpreter, calls, earlier)
        return replace(outcome, question=None)
    return outcome


def concluded(result: ExecutionResult, interpreter: Interpreter, calls: Calls, earlier: Reply | None = None) -> Reply:
    before = earlier.text if earlier else ""
    answered = (*earlier.answered, earlier.question) if earlier and earlier.question else ()
    common: dict[str, Any] = {"answered": answered, "attachments": tuple(calls.attachments), "result": result}
    common["calls"] = (*(earlier.calls if earlier else ()), *calls_of(result))[:MAX_CALLS]
    if pending := result.pending:
        attempt, details = calls.attempt or (None, None)
        arguments = {name: _as_json(value) for name, value in pending.arguments.items()}
        question = Question(pending.id, pending.name, arguments, attempt, _as_json(details))
        return Reply(text=before + printed(result), question=question, **common)
    if isinstance(result.value, Abort):
        return Reply(text=before + printed(result) + _notices.ABORTED, **common)
    text, shown = reply(result, interpreter.config, before), tuple(pictures(result.files))
    return Reply(text=text, ok=result.ok, media=media_of(result), pictures=shown, **common)


def _before(turn: Turn, place: Place) -> list[str]:
    """What the model may expect to be there, and is not."""
    notices = []
    if not turn.has_variables and (place.parent or place.follows_scripts):
        notices.append(_notices.GONE)
    if turn.pending_id is not None:
        notices.append(_notices.GIVEN_UP if turn.claimed_at is None else _notices.GIVEN_UP_UNKNOWN)
    if missing := {name: why for name, why in turn.missing.items() if name != PAUSED_RUN}:
        notices.append(_notices.missing(missing))
    return notices


def _turn_away(turn: Turn, place: Place, step: Step) -> Reply:
    """A paused script needs the variables to stay as they are, so the rest of its step cannot run."""
    outcome = Reply(text=_notices.NOT_RUN)
    if place.call is not None and turn.claimed_at is None:
        step.replies[place.call] = outcome
        with contextlib.suppress(ConflictError):
            turn.save(step.note(), rank=Rank.LIVE)
    return outcome


def _stored(outcome: Reply) -> dict[str, Any]:
    return {
        "text": outcome.text,
        "ok": outcome.ok,
        "answered": [asdict(each) for each in outcome.answered],
        "question": outcome.question and asdict(outcome.question),
        "attachments": outcome.attachments if outcome.question else (),
        "calls": outcome.calls if outcome.question else (),
    }


def _reply_from(stored: dict[str, Any]) -> Reply:
    return Reply(
        text=stored["text"],
        ok=stored["ok"],
        answered=tuple(Question(**each) for each in stored["answered"]),
        question=stored["question"] and Question(**stored["question"]),
        attachments=tuple(stored["attachments"]),
        calls=tuple(stored.get("calls", ())),
    )


def _as_json(value: Any) -> Any:
    """For a person to read. What JSON lacks is shown as its repr, so that no two values look alike."""

    def convert(part: Any) -> Any:
        if isinstance(part, enum.Enum):
            return convert(part.value)
        if is_array(part):
            return convert(listed(part))
        if is_table(part):
            return convert(as_columns(part))
        if is_record(type(part)):
            # Whoever approves a call must see the fields that a repr leaves out.
            fields = {name: getattr(part, name, None) for name in shape_of(type(part)).fields}
            return convert(fields | (getattr(part, "__pydantic_extra__", None) or {}))
        if isinstance(part, dict) and all(isinstance(key, str) for key in part):
            return {key: convert(item) for key, item in part.items()}
        if isinstance(part, list | tuple):
            return [convert(item) for item in part]
        is_number = isinstance(part, int | float) and -(2**63) <= part < 2**63 and math.isfinite(part)
        return part if is_number or part is None or isinstance(part, str) else safe_repr(part)

    try:
        return convert(value)
    except RecursionError:  # It holds itself.
        return safe_repr(value)
