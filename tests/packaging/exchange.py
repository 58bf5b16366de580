"""Writes checkpoints on one platform, and goes on from them on another. platforms.py runs it on each.

exchange.py write FOLDER
exchange.py read FOLDER...
"""

import difflib
import sys
from pathlib import Path
from typing import Any

from checkpoint_cases import (
    AWAITING_SCRIPT,
    CASES,
    EVENTFUL_SCRIPT,
    KEY,
    awaiting_tools,
    eventful_tools,
    options_of,
    printed_by_cpython,
    samples,
)

from interpretthis import Interpreter

# Runs that stop for approval: the script, its tools, and what it prints once it is resumed.
PAUSED = {
    "paused-eventful": (EVENTFUL_SCRIPT, eventful_tools, f"{len(samples())} True True\n"),
    "paused-awaiting": (AWAITING_SCRIPT, awaiting_tools, "1\n"),
}


def new_interpreter(case: str) -> Interpreter:
    options: Any = {"tools": PAUSED[case][1]()} if case in PAUSED else options_of(case)
    return Interpreter(**options)


def write(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for case, (script, *_) in (CASES | PAUSED).items():
        interpreter = new_interpreter(case)
        result = interpreter.execute(script)
        assert result.pending if case in PAUSED else result.ok, f"{case}: {result.traceback}"
        (folder / case).write_bytes(interpreter.export_state(key=KEY))


def goes_on(folder: Path, case: str) -> bool:
    interpreter = new_interpreter(case)
    interpreter.import_state((folder / case).read_bytes(), key=KEY)
    if pending := interpreter.pending:
        result, expected = interpreter.resume(pending.id), PAUSED[case][2]
    else:
        result, expected = interpreter.execute(CASES[case][1]), printed_by_cpython(case)
    if result.ok and result.stdout == expected:
        return True
    differences = "\n".join(difflib.unified_diff(expected.splitlines(), result.stdout.splitlines(), lineterm="", n=0))
    print(f"{case} from {folder.name}:\n{result.traceback or differences}")
    return False


def read(folders: list[Path]) -> None:
    outcomes = [goes_on(folder, case) for folder in folders for case in CASES | PAUSED]
    names = ", ".join(folder.name for folder in folders)
    print(f"{sum(outcomes)} of {len(outcomes)} checkpoints from {names} went on as they should")
    sys.exit(not all(outcomes))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["write", folder]:
            write(Path(folder))
        case ["read", *folders] if folders:
            read([Path(folder) for folder in folders])
        case _:
            sys.exit(__doc__)
