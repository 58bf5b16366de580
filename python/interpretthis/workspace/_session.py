"""Several scripts that share variables and pending changes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from .._interpreter import Interpreter
from .._mounts import check_mounts
from ._describe import rules_for_files
from ._records import Change, changes
from ._transaction import Transaction

if TYPE_CHECKING:
    from ._workspace import Workspace


class Session(Interpreter):
    """An interpreter whose scripts work on a workspace. `Workspace.session` makes one.

    Each script sees the changes of those before it, and one that fails or is denied has its own taken back. A
    checkpoint has the pending changes, and loads into any session of the same directory.
    """

    __slots__ = ("_workspace", "_purpose")

    def __init__(self, workspace: Workspace, /, **options: Any) -> None:
        purpose: str = options.pop("_purpose", "session")
        options = _with_options_of(workspace, options)
        super().__init__(**options)
        self._workspace, self._purpose = workspace, purpose
        workspace._directory.mount(self._session, purpose)

    @property
    def workspace(self) -> Workspace:
        return self._workspace

    @property
    def changes(self) -> tuple[Change, ...]:
        """What is pending."""
        return changes(self._workspace._directory.pending_changes(self._session))

    def diff(self) -> str:
        """What is pending, as `Transaction.diff` shows it."""
        return self._workspace._directory.pending_diff(self._session)

    def preview(self) -> Transaction:
        """Stores the pending changes as one transaction.

        Once that is committed, the session goes on from the new state. Until then, a script that changes anything
        withdraws it.
        """
        return Transaction(self._workspace._directory.preview_pending(self._session))

    def discard(self) -> None:
        """Gives up the pending changes, and keeps the variables."""
        self._workspace._directory.discard_pending(self._session)

    def _describe_files(self) -> str:
        return rules_for_files(self._workspace.policy, self._purpose)

    def fork(self) -> Self:
        """An independent copy, with the same pending changes."""
        copy = super().fork()
        copy._workspace, copy._purpose = self._workspace, self._purpose
        return copy

    __copy__ = fork

    def __getstate__(self) -> dict[str, Any]:
        raise TypeError("a session cannot be pickled: use export_state, and import_state of a new session")


def _with_options_of(workspace: Workspace, options: dict[str, Any]) -> dict[str, Any]:
    """`options` are an interpreter's. The workspace's own hooks, mounts and converters are added to them."""
    if options.get("files") is not None:
        raise ValueError("give files or a workspace, not both")
    for name, own in (("approver", workspace._approver), ("tool_result_guard", workspace._guard)):
        if own is not None and options.get(name) not in (None, own):
            raise ValueError(f"the workspace has another {name}: give it in one place, or give both the same")
        options = options | {name: options.get(name) or own}
    if (mounts := workspace._mounts) is not None:
        check_mounts(options.get("modules"), options.get("packages"))
        options["modules"] = {**dict(mounts.modules), **(options.get("modules") or {})}
        options["packages"] = [*mounts.packages, *(options.get("packages") or ())]
    return options | {"converters": {**(workspace._converters or {}), **(options.get("converters") or {})} or None}
