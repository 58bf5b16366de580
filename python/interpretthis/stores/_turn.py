"""One state, from when it is read until it is saved."""

from __future__ import annotations

import itertools
import time
from typing import TYPE_CHECKING, Any, NamedTuple

from .._arguments import check_call_id
from .._errors import ConflictError, OutcomeUnknownError, StateFormatError
from .._interpreter import Interpreter
from .._records import ToolRequest
from ._cache import Live
from ._ranks import Rank
from ._record import Record, new_revision
from ._savable import PAUSED_RUN, export_savable

if TYPE_CHECKING:
    from ._states import States


_MAX_NAMED = 50


class Found(NamedTuple):
    id: str
    record: Record
    live: Live
    cached: Live | None
    """What the cache had for the id at the time, which may be out of date."""


class Turn:
    """Nothing is written but by `claim` and `save`, and each of those fails if another process has written first."""

    def __init__(self, states: States, id: str, parent: str | None, *, is_exclusive: bool) -> None:
        self._states = states
        self._id = id
        self._is_exclusive = is_exclusive
        own = states.fetch(id)
        self._record = own.record if own else None
        self._source = own or (None if parent is None else states.fetch(parent))
        self._interpreter: Interpreter | None = None
        self._exported: tuple[bytes, dict[str, str]] | None = None
        self._before_claim: Record | None = None
        self.missing: dict[str, str] = {}
        """After `load`: the variables that the state had when it was made and lacks here, and why."""

    @property
    def exists(self) -> bool:
        return self._record is not None

    @property
    def has_variables(self) -> bool:
        """Whether the state or else its parent was found."""
        return self._source is not None

    @property
    def note(self) -> Any:
        return self._record.note if self._record else None

    @property
    def pending_id(self) -> str | None:
        """The id of the call at which the state is paused, claimed or not."""
        return self._record.pending if self._record else None

    @property
    def claimed_at(self) -> float | None:
        """When the pending call was claimed, if it has been and no outcome is stored."""
        return self._record.claimed_at if self._record else None

    @property
    def holds_claim(self) -> bool:
        return self._before_claim is not None

    def load(self) -> Interpreter:
        """The interpreter, which is this turn's alone until `save`. A parent's paused run is not in it."""
        if self._interpreter is None:
            interpreter = self._states.new_interpreter()
            if self._source:
                self._fill(interpreter, self._source)
            if not self.exists:
                interpreter.abandon()
            self._interpreter = interpreter
        return self._interpreter

    def _fill(self, interpreter: Interpreter, source: Found) -> None:
        states, record = self._states, source.record
        will_replace = self._is_exclusive and self.exists
        # What the checkpoint lacks would be lost if this turn took the only engine and then failed.
        if session := source.live.session(states.settings, leave_copy=not will_replace or bool(record.not_kept)):
            interpreter._session = session
            return
        interpreter.import_state(record.checkpoint)
        self.missing = dict(record.not_kept)
        if not will_replace and not record.not_kept:
            source.live.hold(interpreter._session.fork(), states.settings)
            states.cache.replace(source.id, source.cached, source.live, _weight(interpreter, record))

    def pending(self) -> ToolRequest | None:
        """The call at which the state is paused. It is a StateFormatError if only another process can go on with it."""
        if self.pending_id is None:
            return None
        if call := self.load().pending:
            return call
        error = StateFormatError(
            f"the paused run of {self._id!r} could not be saved ({self.missing.get(PAUSED_RUN)}), so only the process "
            "that began it can resume it: abandon the run"
        )
        error.message = str(error)
        raise error

    def check_idle(self) -> None:
        """Raises unless a new script may run."""
        self._check_unclaimed()
        if self.pending_id is not None:
            raise ConflictError(
                f"{self._id!r} is paused at a call that needs approval: resume or abandon that run first"
            )

    def _check_unclaimed(self) -> None:
        if self.claimed_at is not None:
            raise OutcomeUnknownError(
                f"the outcome of a call in {self._id!r} is unknown: a process claimed it "
                f"{max(0.0, time.time() - self.claimed_at):.0f} seconds ago, and is still running it or has died. "
                "If it has died, settle the call or abandon the run"
            )

    def claim(self, call_id: str, *, to_settle: bool = False) -> Interpreter:
        """Takes the pending call, which then nobody else can resume. `to_settle` takes over somebody else's claim.

        The claim is given back at the end of a turn that did not save, if the interpreter never got to the call.
        """
        check_call_id(call_id)
        record = self._record
        if record is None or record.pending != call_id:
            why = "there is no such conversation" if record is None else "it may have been resumed or abandoned already"
            raise ConflictError(f"{self._id!r} is not paused at the call {call_id!r}: {why}")
        if not to_settle:
            self._check_unclaimed()
        elif record.claimed_at is None:
            raise ConflictError(f"nobody has claimed the call {call_id!r}, so there is nothing to settle: resume it")
        self.pending()
        if not self._rewrite(record._replace(claimed_at=time.time())):
            raise ConflictError(f"another process has just taken the call {call_id!r} of {self._id!r}")
        self._before_claim = record
        return self.load()

    def release(self) -> None:
        """Gives back a claim whose tool is known not to have started."""
        earlier, self._before_claim = self._before_claim, None
        if earlier and (pending := self.load().pending) and pending.id == earlier.pending:
            self._rewrite(earlier)

    def _rewrite(self, record: Record) -> bool:
        """Changes what is said about the checkpoint, and leaves it and the engine that holds it."""
        assert self._record and self._source
        record = record._replace(revision=new_revision())
        if not self._states.write(self._id, record, self._record.revision, Rank.LIVE):
            return False
        self._record = self._source.live.record = record
        return True

    def not_kept(self) -> dict[str, str]:
        """After the run: the variables that `save` leaves out, and why. The interpreter must not run again."""
        _, not_kept = self._export()
        return dict(not_kept)

    def _export(self) -> tuple[bytes, dict[str, str]]:
        if self._exported is None:
            self._exported = export_savable(self.load())
        return self._exported

    def save(self, note: Any = None, *, rank: Rank | None = None) -> None:
        """Stores the interpreter, and `note` as JSON. This ends the interpreter's use."""
        states, interpreter, earlier = self._states, self.load(), self._before_claim
        checkpoint, not_kept = self._export()
        pending = interpreter.pending
        pending_id = pending.id if pending else None
        # A settlement that did not get back to its call leaves the outcome as unknown as it was.
        claimed_at = earlier.claimed_at if earlier and earlier.pending == pending_id else None
        record = Record(new_revision(), checkpoint, not_kept, pending_id, claimed_at, note)
        rank = rank or (Rank.LIVE if self._source or pending else Rank.FIRST)
        # Before the write, so that the new state takes its parent's place in memory and pushes out no other.
        if self._source and not self.exists:
            states.rank(self._source.id, Rank.SUPERSEDED)
        live = states.write(self._id, record, self._record.revision if self._record else None, rank)
        if live is None:
            raise ConflictError(f"{self._id!r} was changed or deleted during this run, whose variables are not stored")
        self._before_claim = None
        weight = _weight(interpreter, record)
        # A paused run may need all its variables to get back to its call.
        if not not_kept or states.keeps_unsaved or pending:
            live.hold(interpreter._session, states.settings)
        states.cache.put(self._id, live, weight, rank)


def not_kept_notice(not_kept: dict[str, str]) -> str:
    """For the model."""
    lines = [f"  {name}: {why}\n" for name, why in itertools.islice(not_kept.items(), _MAX_NAMED)]
    if len(not_kept) > _MAX_NAMED:
        lines.append(f"  and {len(not_kept) - _MAX_NAMED} more\n")
    return "These variables could not be saved, so later scripts must make them again:\n" + "".join(lines)


def _weight(interpreter: Interpreter, record: Record) -> int:
    """Counting also collects garbage, so that an engine that is kept does not grow from turn to turn."""
    return len(record.checkpoint) + interpreter.accounted_bytes()
