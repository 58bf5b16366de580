"""Time a small turn of a conversation in SQLite, beside a bare committed write of as many bytes.

    python conversations.py [directory]

The files go in the directory, or else beside this one, since a temporary directory may not be on a disk. Lower ratios
are better. Exits 1 if one misses its target.
"""

import os
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from interpretthis import Conversation
from interpretthis.stores import SQLiteStore

KEY = os.urandom(32)
SAMPLES = 300
SETUP = "orders = [{'id': n, 'total': n * 250} for n in range(20)]"
# Two medians of the same work differ by a few per cent.
NOISE = 1.05


class Chat:
    """Each turn has a new `Conversation`, as a request would, and a script that no earlier turn had."""

    def __init__(self, store: SQLiteStore, id: str) -> None:
        self.conversation = partial(Conversation, id, store=store, key=KEY)
        self.conversation().execute(SETUP).check()
        self.turns = 1

    def turn(self) -> None:
        self.turns += 1
        script = f"large = [order['id'] for order in orders if order['total'] > {self.turns % 7}]\nprint(len(large))"
        self.conversation().execute(f"{script} # {self.turns}").check()

    def after(self, turns: int) -> "Chat":
        while self.turns < turns:
            self.turn()
        return self


def seconds(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def medians(pairs: list[tuple[float, float]]) -> tuple[float, float]:
    """The two jobs have taken turns, so that drift hits them alike."""
    return statistics.median(first for first, _ in pairs), statistics.median(second for _, second in pairs)


def beside_a_bare_write(store: SQLiteStore, path: Path) -> tuple[float, float]:
    """The bare write is as durable as the store's, and as quick as SQLite can make that."""
    chat = Chat(store, "small").after(10)
    _, data = store.load("small")
    with closing(sqlite3.connect(path, isolation_level=None)) as bare:
        bare.executescript("""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = FULL;
            CREATE TABLE states (id INTEGER PRIMARY KEY, data BLOB);
            INSERT INTO states VALUES (1, NULL)""")

        def pair() -> tuple[float, float]:
            write = partial(bare.execute, "UPDATE states SET data = ? WHERE id = 1", (os.urandom(len(data)),))
            return seconds(chat.turn), seconds(write)

        # A write-ahead log is slower until it has grown to its full size, at 1,000 pages.
        return medians([pair() for _ in range(1100 + SAMPLES)][-SAMPLES:])


def late_beside_early(store: SQLiteStore) -> tuple[float, float]:
    """Turns from the 2,000th on, each beside the 10th of a new conversation."""
    old = Chat(store, "old").after(1999)
    pairs = []
    for number in range(SAMPLES):
        young = Chat(store, f"young-{number}").after(9)
        # Each is timed straight after a turn of its own, so that the processor's caches favour neither.
        early = seconds(young.turn)
        old.turn()
        pairs.append((seconds(old.turn), early))
    return medians(pairs)


def main() -> int:
    parent = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent
    with tempfile.TemporaryDirectory(dir=parent) as directory, SQLiteStore(Path(directory, "agent.db")) as store:
        cases = [
            ("a small turn / a bare write", *beside_a_bare_write(store, Path(directory, "bare.db")), 2.0),
            ("the 2,000th turn / the 10th", *late_beside_early(store), NOISE),
        ]
    for name, ours, theirs, target in cases:
        print(f"{name:30} {ours * 1e6:8.1f} us {theirs * 1e6:8.1f} us {ours / theirs:6.2f}x (target {target:g}x)")
    return int(any(ours / theirs > target for _, ours, theirs, target in cases))


if __name__ == "__main__":
    sys.exit(main())
