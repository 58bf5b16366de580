"""What large files cost in a workspace, under the default limits.

    python large_files.py

Each case runs in a process of its own, whose peak memory is shown beside the growth of the store.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from interpretthis.workspace import Workspace

LINE = b"2026-01-02 12:00:00 INFO served a request\n"

# The file's size in MB, the script, and how often it is run and committed.
CASES = {
    "read the first line of 1 GB": (1000, "open('log').readline()", 1),
    "append to 200 MB, and rename it": (200, "import os; open('log', 'a').write('x\\n'); os.rename('log', 'old')", 1),
    "count the lines of 50 MB": (50, "sum(1 for line in open('log'))", 1),
    "count them as bytes": (50, "sum(1 for line in open('log', 'rb'))", 1),
    "100 appends to 0.8 MB": (0.8, "open('log', 'a').write('one more line\\n')", 100),
}


def measure(name: str) -> None:
    megabytes, code, turns = CASES[name]
    with tempfile.TemporaryDirectory() as root, tempfile.TemporaryDirectory() as store:
        with open(Path(root, "log"), "wb") as file:
            for block in range(int(megabytes * 10)):
                file.write((b"%d\n" % block + LINE * 2400)[:100_000])
        workspace, seconds = Workspace(root, store=store), [0.0, 0.0]
        for _ in range(turns):
            started = time.perf_counter()
            transaction = workspace.preview(code)
            assert transaction.result is not None
            operations, previewed = transaction.result.check().usage.operations, time.perf_counter()
            workspace.commit(workspace.approve(transaction.id, by="benchmark").id)
            seconds = [seconds[0] + previewed - started, seconds[1] + time.perf_counter() - previewed]
        stored = Path(store, "store.sqlite3").stat().st_size / 2**20
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10
    print(f"{name:32} preview {seconds[0]:6.3f} s, commit {seconds[1]:6.3f} s, {operations:9,} operations, ", end="")
    print(f"peak {peak:3.0f} MiB, store {stored:4.1f} MiB")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1])
    else:
        sys.exit(any([subprocess.run([sys.executable, __file__, name]).returncode for name in CASES]))
