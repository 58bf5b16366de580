"""The states in a store, as interpreters. `Conversation` and the integrations are built on this."""

import contextlib
import threading
from collections.abc import AsyncIterator, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .._arguments import checked_key
from .._interpreter import Interpreter
from . import _cache
from ._cache import Live
from ._memory import MemoryStore
from ._protocol import Store
from ._queue import Place
from ._ranks import Rank
from ._record import Record, decode, encode
from ._threads import off_loop
from ._turn import Found, Turn

if TYPE_CHECKING:
    from ..workspace import Workspace

_AMPLE_KEY_BYTES = 32
# An engine may hold on to any other option, so it is used again only where those are equal.
_GIVEN_TO_EACH_RUN = frozenset(["tools", "approver", "tool_result_guard"])
_COLLECTIONS = frozenset(["converters", "modules", "packages"])


class States:
    """Loads the states in a store into interpreters with these `options`, and saves them.

    With `keeps_unsaved`, a variable that cannot be saved lasts for as long as its state stays in this process.
    Otherwise it is gone at once, so that every process gives the same answer. With `scripts_submit`, a script
    may submit the changes that are pending in a `workspace`.
    """

    def __init__(
        self,
        store: Store,
        key: bytes | None,
        options: dict[str, Any],
        *,
        shows_values: bool = False,
        keeps_unsaved: bool = False,
        scripts_submit: bool = False,
    ) -> None:
        if isinstance(store, type) or not (hasattr(store, "load") and hasattr(store, "save")):
            raise TypeError(f"store must be a Store, such as SQLiteStore(path), not {type(store).__name__}")
        self.store = store
        # The host may change its own dicts later, and the settings of a kept engine must not change with them.
        options = {name: _copied(value) if name in _COLLECTIONS else value for name, value in options.items()}
        self.workspace: Workspace | None = options.pop("workspace", None)
        if self.workspace is not None and not hasattr(self.workspace, "_directory"):
            raise TypeError(f"workspace must be a Workspace, not {type(self.workspace).__name__}")
        self._purpose = "agent" if scripts_submit else "session"
        self.blank = self._make(options)
        self._key = checked_key(key)
        if self._key and len(self._key) < _AMPLE_KEY_BYTES:
            Interpreter().export_state(key=key)  # The engine says which keys are too short to sign with.
        self._options: dict[str, Any] = options | {"tools": self.blank._tools}
        # Its copies share the content of the files.
        self._with_files = None if options.get("files") is None else self.blank.fork()
        self._forking = threading.Lock()
        self._shows_values = shows_values
        self.keeps_unsaved = keeps_unsaved
        others = {name: value for name, value in options.items() if name not in _GIVEN_TO_EACH_RUN}
        self.settings = others | {"config": self.blank.config, "shows_values": shows_values}
        self.settings |= {"workspace": self.workspace, "purpose": self._purpose, "files": options.get("files") is None}
        self._memory = store if type(store) is MemoryStore else None
        self.cache = self._memory._cache if self._memory else _cache.SHARED

    def read(self, id: str) -> Turn:
        """The state as it is now, only to look at. This waits for no run."""
        return Turn(self, id, None, is_exclusive=False)

    @contextlib.contextmanager
    def turn(self, id: str, parent: str | None = None) -> Iterator[Turn]:
        """The state, to change, once this process's earlier turns of it have ended.

        If it does not exist, it starts with the variables of `parent`, which stays as it is.
        """
        with self._place(id) as place:
            place.wait()
            turn = Turn(self, id, parent, is_exclusive=True)
            try:
                yield turn
            finally:
                turn.release()

    @contextlib.asynccontextmanager
    async def turn_async(self, id: str, parent: str | None = None) -> AsyncIterator[Turn]:
        """As `turn`. Use `off_loop` for the turn's `load`, `claim`, `not_kept` and `save`."""
        with self._place(id) as place:
            await place.wait_async()
            turn = await off_loop(Turn, self, id, parent, is_exclusive=True)
            try:
                yield turn
            finally:
                if turn.holds_claim:
                    await off_loop(turn.release)

    def delete(self, id: str) -> None:
        """A run that has already loaded the state then ends in a conflict."""
        self.store.delete(id)
        self.cache.remove(id)

    def delete_prefix(self, prefix: str) -> None:
        self.store.delete_prefix(prefix)
        self.cache.remove_prefix(prefix)

    def rank(self, id: str, rank: Rank) -> None:
        """Says which other states may push this one out of memory."""
        self.cache.move(id, rank)
        if self._memory:
            self._memory._move(id, rank)

    def _make(self, options: dict[str, Any]) -> Interpreter:
        return Interpreter(**options) if self.workspace is None else self.workspace._session(self._purpose, **options)

    def new_interpreter(self) -> Interpreter:
        if self._with_files is None:
            interpreter = self._make(self._options)
        else:
            with self._forking:
                interpreter = self._with_files.fork()
        if self._shows_values:
            interpreter._show_values()
        return interpreter

    def fetch(self, id: str) -> Found | None:
        """Asks the store for the latest revision, and for its bytes only if this process lacks them."""
        cached = self.cache.get(id, self._key)
        known = cached.record if cached else None
        stored = self.store.load(id, known.revision if known else None)
        if stored is None:
            self.cache.replace(id, cached, None, 0)
            return None
        revision, data = stored
        if cached and known and revision == known.revision:
            return Found(id, known, cached, cached)
        record = decode(id, revision, data or b"", self._key)
        return Found(id, record, Live(record, self._key), cached)

    def write(self, id: str, record: Record, expected: str | None, rank: Rank) -> Live | None:
        """None if the stored revision is not the expected one."""
        data = encode(id, record, self._key)
        if self._memory:
            is_saved = self._memory._save(id, record.revision, data, expected, rank)
        else:
            is_saved = self.store.save(id, record.revision, data, expected)
        return Live(record, self._key) if is_saved else None

    def _place(self, name: str) -> Place:
        return Place((id(self.store), name))


def _copied(option: object) -> object:
    """One of the wrong type is left for the interpreter to refuse."""
    return dict(option) if isinstance(option, Mapping) else list(option) if isinstance(option, list | set) else option
