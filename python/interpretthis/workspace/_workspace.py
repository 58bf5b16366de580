"""A directory that scripts change through transactions."""

import os
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from .._arguments import check_hooks, checked_converters
from .._config import Config
from .._interpreter import Interpreter
from .._mounts import mounts_of
from .._native import Directory
from .._records import ToolRequest
from .._result import ExecutionResult
from .._tool import Tools
from ._policy import Policy
from ._progress import watched
from ._records import Receipt, receipt
from ._session import Session
from ._transaction import Transaction


class Workspace:
    """Lets scripts change a directory through transactions. Any number of threads and processes may use one directory.

    `store` is a directory outside `root` in which the transactions are kept. By default it is under the user's state
    directory. Opening takes back a commit that was cut short. `approver` and `tool_result_guard` are as for an
    `Interpreter`, and are for the tools that scripts call.
    """

    __slots__ = ("_directory", "_policy", "_approver", "_guard", "_converters", "_mounts", "__weakref__")

    # For tests: it is called at each step of a commit.
    _observer: Callable[[str], object] | None = None

    def __init__(
        self,
        root: str | os.PathLike[str],
        *,
        policy: Policy | None = None,
        store: str | os.PathLike[str] | None = None,
        approver: Callable[[ToolRequest], object] | None = None,
        tool_result_guard: Callable[[ToolRequest, Any], object] | None = None,
        converters: Mapping[type, Callable[[Any], Any]] | None = None,
        modules: Mapping[str, str] | None = None,
        packages: Collection[str] | None = None,
    ) -> None:
        if policy is not None and not isinstance(policy, Policy):
            raise TypeError(f"policy must be a Policy, not {type(policy).__name__}")
        check_hooks(approver, tool_result_guard)
        self._policy = Policy() if policy is None else policy
        self._approver, self._guard = approver, tool_result_guard
        self._converters = None if converters is None else checked_converters(converters)
        self._mounts = mounts_of(modules, packages)
        self._directory = Directory(root, self._policy, store, self._observer)

    @property
    def root(self) -> Path:
        return self._directory.paths()[0]

    @property
    def store(self) -> Path:
        return self._directory.paths()[1]

    @property
    def policy(self) -> Policy:
        return self._policy

    def __repr__(self) -> str:
        return f"<Workspace {str(self.root)!r}, policy {self._policy.mode}>"

    def preview(
        self,
        code: str,
        /,
        variables: Mapping[str, Any] | None = None,
        *,
        tools: Tools | None = None,
        config: Config | None = None,
    ) -> Transaction:
        """Runs a script against a virtual view of the directory, and stores what it would change.

        The directory is not touched. A script that fails gives a transaction that is denied, and raises nothing.
        """
        interpreter = self._session("preview", tools=tools, config=config)
        return self._seal(interpreter, code, interpreter.execute(code, variables))

    async def preview_async(
        self,
        code: str,
        /,
        variables: Mapping[str, Any] | None = None,
        *,
        tools: Tools | None = None,
        config: Config | None = None,
    ) -> Transaction:
        """As `preview`, without blocking the event loop, on which coroutine tools run."""
        from asyncio import to_thread

        interpreter = await to_thread(self._session, "preview", tools=tools, config=config)
        result = await interpreter.execute_async(code, variables)
        return await to_thread(self._seal, interpreter, code, result)

    def session(self, *, tools: Tools | None = None, config: Config | None = None) -> Session:
        """An interpreter whose scripts share variables and pending changes, which end as one transaction."""
        return self._session("session", tools=tools, config=config)

    def _session(self, purpose: str, /, **options: Any) -> Session:
        return Session(self, _purpose=purpose, **options)

    def _seal(self, interpreter: Interpreter, code: str, result: ExecutionResult) -> Transaction:
        failure = None if result.ok else str(result.error)
        return Transaction(self._directory.seal(interpreter._session, code, result.stdout, failure), result)

    def run(
        self,
        code: str,
        /,
        variables: Mapping[str, Any] | None = None,
        *,
        tools: Tools | None = None,
        config: Config | None = None,
    ) -> Transaction:
        """Previews a script, and commits it if the decision is `"auto"`. The transaction then has a `receipt`."""
        preview = self.preview(code, variables, tools=tools, config=config)
        with watched(True) as progress:
            return Transaction(self._directory.commit_if_auto(preview._snapshot, progress), preview.result)

    def describe(
        self, *, tools: Tools | None = None, config: Config | None = None, max_characters: int | None = None
    ) -> str:
        """Text for a model's prompt: how to use the files, and all that `Interpreter.describe` says."""
        from .._describe import describe
        from ._describe import AFRESH, rules_for_files

        blank = Interpreter(tools=tools, config=config)
        rules = rules_for_files(self._policy, "preview")
        return describe(blank._tools, blank.config, max_characters, self._mounts, rules, AFRESH)

    def get(self, id: str) -> Transaction:
        """A transaction as it stands now."""
        return Transaction(self._directory.get(_checked(id)))

    def pending(self) -> list[Transaction]:
        """The transactions that could still be committed, oldest first."""
        return list(map(Transaction, self._directory.pending()))

    def history(self) -> list[Transaction]:
        """All that the store holds, oldest first."""
        return list(map(Transaction, self._directory.history()))

    def approve(self, id: str, *, by: str, expires_in: float | None = None, digest: str | None = None) -> Transaction:
        """Lets a pending transaction be committed, for `expires_in` seconds or for good.

        If `digest` is given, it must be the transaction's: pass the one that the reviewer was shown.
        """
        seconds = None if expires_in is None else _seconds("expires_in", expires_in)
        return Transaction(self._directory.approve(_checked(id), by, seconds, digest))

    def commit(self, id: str, *, show_progress: bool = True) -> Receipt:
        """Applies a transaction's changes, once.

        It raises `StaleError`, and changes nothing, if what the script read or changes is no longer as it was.
        If it takes long and standard error is a terminal, it shows its progress there.
        """
        with watched(show_progress) as progress:
            return receipt(*self._directory.commit(_checked(id), progress))

    def discard(self, id: str) -> None:
        """Gives up a pending transaction. It does nothing to one that has already ended without a commit."""
        self._directory.discard(_checked(id))

    def undo(self, id: str) -> Transaction:
        """A new transaction that reverses a committed one. It is judged, approved and committed like any other.

        It raises `StaleError` if what was committed has changed since.
        """
        return Transaction(self._directory.undo(_checked(id)))

    def prune(self, *, older_than: float = 0) -> int:
        """Removes the transactions that ended at least this many seconds ago, and counts them."""
        return self._directory.prune(_seconds("older_than", older_than))


def _checked(id: str) -> str:
    if not isinstance(id, str):
        raise TypeError(f"id must be a string, such as transaction.id, not {type(id).__name__}")
    return id


def _seconds(name: str, value: float) -> float:
    if not isinstance(value, (int, float)) or isinstance(value, bool):
        raise TypeError(f"{name} must be a number of seconds, not {type(value).__name__}")
    if not value >= 0:
        raise ValueError(f"{name} must not be negative, and it is {value}")
    return value
