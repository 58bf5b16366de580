"""Times the workspace on a large tree, beside `vsh-python` if that is installed: `python benches/workspace.py`.

The two take turns, on trees of their own, so that a busy machine or disk slows both alike. Both sync what they commit.
"""

import argparse
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from interpretthis.workspace import Workspace

FILES_PER_DIRECTORY = 100

# Both products show the root as /workspace.
SCRIPT = """
from pathlib import Path
for number in range({count}):
    path = Path(f"/workspace/d{{number * {stride}}}/f0.txt")
    path.write_text(path.read_text() + "round {round}\\n")
"""

Run = Callable[[str, bool], None]


def make_tree(root: Path, files: int) -> Path:
    for directory in range(files // FILES_PER_DIRECTORY):
        (root / f"d{directory}").mkdir(parents=True)
        for number in range(FILES_PER_DIRECTORY):
            (root / f"d{directory}" / f"f{number}.txt").write_text(f"file {directory} {number}\n" * 10)
    return root


def ours(root: Path) -> Run:
    workspace = Workspace(root, store=f"{root}-store")

    def run(code: str, commits: bool) -> None:
        transaction = workspace.preview(code)
        assert transaction.decision == "auto" and transaction.changes, transaction.reasons
        if commits:
            workspace.commit(transaction.id)

    return run


def theirs(root: Path, vsh: Any) -> Run:
    runtime = vsh.Runtime.open(root, data_directory=f"{root}-store")

    def run(code: str, commits: bool) -> None:
        receipt = runtime.preview(code)
        if commits:
            runtime.commit(receipt.transaction, time.time_ns() // 10**6)

    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=50_000)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--directory", help="where to make the trees; the default is the temporary directory")
    options = parser.parse_args()
    directories = options.files // FILES_PER_DIRECTORY
    if directories < 100:
        parser.error("--files must be at least 10000")

    with tempfile.TemporaryDirectory(dir=options.directory) as scratch:
        roots = {"interpretthis": make_tree(Path(scratch, "ours"), options.files)}
        runs = {"interpretthis": ours(roots["interpretthis"])}
        try:
            import vsh  # type: ignore[import-not-found]
        except ImportError:
            print("vsh-python is not installed, so there is nothing to compare with")
        else:
            roots["vsh-python"] = make_tree(Path(scratch, "theirs"), options.files)
            runs["vsh-python"] = theirs(roots["vsh-python"], vsh)
        os.sync()

        for title, count, commits in [("preview of 1 file", 1, False), ("preview and commit of 100 files", 100, True)]:
            times: dict[str, list[float]] = {name: [] for name in runs}
            # The first round is not counted.
            for round in range(options.rounds + 1):
                code = SCRIPT.format(count=count, stride=directories // 100, round=round)
                for name, run in runs.items():
                    start = time.perf_counter()
                    run(code, commits)
                    times[name].append(time.perf_counter() - start)
                    assert (roots[name] / "d0/f0.txt").read_text().endswith(f"round {round}\n") == commits
            medians = {name: statistics.median(seconds[1:]) for name, seconds in times.items()}
            figures = ", ".join(f"{name} {seconds * 1000:.1f} ms" for name, seconds in medians.items())
            ratio = f" ({medians['vsh-python'] / medians['interpretthis']:.1f}x)" if len(runs) > 1 else ""
            print(f"{title}, in {options.files:,}: {figures}{ratio}")


if __name__ == "__main__":
    main()
