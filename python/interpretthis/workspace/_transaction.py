"""A transaction, as the host sees it."""

from datetime import datetime
from typing import Literal

from .._native import Snapshot
from .._result import ExecutionResult
from . import _records
from ._records import Approval, Change, Receipt


class Transaction:
    """A change to the directory that a script has worked out. This is a snapshot, which later calls do not update.

    Only a workspace makes one.
    """

    __slots__ = (
        "id", "state", "decision", "reasons", "changes", "digest", "code", "stdout", "created_at", "undoes",
        "approval", "receipt", "result", "_snapshot",
    )  # fmt: skip

    id: str
    """Names it in any process that opens the same directory and store."""
    state: Literal["pending", "approved", "committing", "committed", "denied", "failed", "stale", "discarded"]
    decision: Literal["auto", "review", "deny"]
    reasons: tuple[str, ...]
    """Why the decision is not `"auto"`."""
    changes: tuple[Change, ...]
    """Sorted by path, with every descendant of a directory that is moved or deleted."""
    digest: str
    """SHA-256 of the code, what it read, the decision, the reasons and the edits."""
    code: str
    stdout: str
    """What the script printed."""
    created_at: datetime
    undoes: str | None
    """The id of the transaction that it reverses."""
    approval: Approval | None
    """The latest one, which may have expired."""
    receipt: Receipt | None
    """Once it is committed."""
    result: ExecutionResult | None
    """The run of the script. It is not stored, so only what `preview` or `run` returns has it."""

    def __init__(self, snapshot: Snapshot, result: ExecutionResult | None = None, /) -> None:
        self._snapshot, self.result = snapshot, result
        self.id, self.state, self.decision, reasons, self.digest, self.code, self.stdout, created_at, self.undoes = (
            snapshot.summary()
        )
        self.reasons, self.created_at = tuple(reasons), _records.moment(created_at)
        self.changes = _records.changes(snapshot.changes())
        approval, receipt = snapshot.approval(), snapshot.receipt()
        self.approval = None if approval is None else _records.approval(*approval)
        self.receipt = None if receipt is None else _records.receipt(*receipt)

    def diff(self) -> str:
        """A diff of bounded size, which says what it leaves out. For ordinary text, `git apply` takes it.

        Control characters and bytes that are not UTF-8 are written as escapes.
        """
        return self._snapshot.diff()

    def __repr__(self) -> str:
        return f"<Transaction {self.id}: {self.state}, decision {self.decision}, {len(self.changes)} change(s)>"

    def _repr_html_(self) -> str:
        from ._display import render

        return render(self)
