"""Stores a checkpoint for each case that has none yet, and what CPython prints for the case run in one piece.

    python tests/bin/record_checkpoints.py CPYTHON_3_14

A stored checkpoint is never written again: it stands for those that users keep.
"""

import inspect
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

from checkpoint_cases import (
    AWAITING_SCRIPT,
    CASES,
    EVENTFUL_SCRIPT,
    FIXTURES,
    KEY,
    PAUSED_SCRIPT,
    awaiting_tools,
    echo,
    eventful_tools,
    look,
    options_of,
    packages_of,
    paused_tools,
)

from interpretthis import STATE_FORMAT_VERSION, Config, Interpreter

JOURNAL_REVISION = 1
DIVIDER = "-- the checkpoint --"


def main(cpython: str) -> None:
    folder = FIXTURES / f"format-{STATE_FORMAT_VERSION}"
    folder.mkdir(exist_ok=True)
    for name, (setup, use) in CASES.items():
        whole = f"{setup}print({DIVIDER!r})\n{use}print({DIVIDER!r})"
        with_tool = f"{inspect.getsource(echo)}{inspect.getsource(look)}exec({whole!r})"
        with tempfile.TemporaryDirectory() as scratch:
            for package in packages_of(name):
                shutil.copytree(FIXTURES / "cases" / package, Path(scratch, package))
            printed = subprocess.run([cpython, "-c", with_tool], capture_output=True, check=True, cwd=scratch).stdout
        (FIXTURES / "cases" / f"{name}.out").write_bytes(printed.split(f"{DIVIDER}\n".encode())[1])
        if not (path := folder / f"{name}.state").exists():
            interpreter = Interpreter(**options_of(name))
            interpreter.execute(setup).check()
            path.write_bytes(interpreter.export_state())
    if not (path := folder / "paused.signed").exists():
        interpreter = Interpreter(tools=paused_tools([]), config=Config(clock=lambda: 1_800_000_000))
        assert interpreter.execute(PAUSED_SCRIPT, {"budget": 100}).pending
        path.write_bytes(interpreter.export_state(key=KEY))
    if not (path := folder / "eventful.paused").exists():
        interpreter = Interpreter(tools=eventful_tools())
        assert interpreter.execute(EVENTFUL_SCRIPT).pending
        path.write_bytes(interpreter.export_state())
    if not (path := folder / f"awaiting-{JOURNAL_REVISION}.paused").exists():
        interpreter = Interpreter(tools=awaiting_tools())
        assert interpreter.execute(AWAITING_SCRIPT).pending
        path.write_bytes(interpreter.export_state())


if __name__ == "__main__":
    main(sys.argv[1])
