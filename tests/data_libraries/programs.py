"""Runs whole programs in the sandbox and with the host's pandas and numpy, and compares what they print.

    python3.14 tests/data_libraries/programs.py [FILE ...]

A line that holds only `#-` separates the programs of a file. The default files are those in programs/, which a model
wrote without sight of this project. Where both sides fail, the classes of their errors are compared.
"""

import contextlib
import difflib
import io
import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path

import numpy
import pandas

from interpretthis import Interpreter

SHOWN_LINES = 12


def on_host(source):
    pandas.reset_option("^display")
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        numpy.printoptions(),
        contextlib.redirect_stdout(io.StringIO()) as printed,
    ):
        try:
            exec(source, {"__name__": "__main__"})
        except Exception as error:
            return printed.getvalue(), type(error).__name__
    return printed.getvalue(), None


def verdict(source):
    """How the sandbox fares, and the lines that show it."""
    printed, error = on_host(source)
    result = Interpreter(files={}).execute(source + "\npass")
    if (result.stdout, result.error and result.error.type_name) == (printed, error):
        return "agree", []
    if not result.ok and printed.startswith(result.stdout):
        return "fail with an error", [str(result.error)[:200]]
    lines = difflib.unified_diff(printed.splitlines(), result.stdout.splitlines(), n=0, lineterm="")
    return "differ silently", list(lines)[2:][:SHOWN_LINES] or [f"the host raised {error}"]


def main(paths):
    warnings.simplefilter("ignore")
    counts = Counter()
    for path in paths or sorted(Path(__file__).with_name("programs").iterdir()):
        for number, source in enumerate(path.read_text(encoding="utf-8").split("\n#-\n"), 1):
            outcome, lines = verdict(source)
            counts[outcome] += 1
            if outcome != "agree":
                print(f"{path.name}, program {number}: {outcome}", *lines, sep="\n    ", flush=True)
    print(f"Of {counts.total()} programs,", ", ".join(f"{count} {outcome}" for outcome, count in counts.most_common()))


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
