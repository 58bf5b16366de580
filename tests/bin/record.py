"""Records CPython's output for the script tests: `python tests/bin/record.py [SCRIPT...]`, with Python 3.14."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

from script_suite import SCRIPTS, name_of, tools_for

# Runs a script as the main module, with its tools as builtins. Its own folder is not on the path, since a script may
# be named after the module that it tests.
RUN = """
import builtins, runpy, sys
if sys.argv[2] == "tools":
    from shop_tools import TOOLS
    vars(builtins).update(TOOLS)
runpy.run_path(sys.argv[1], run_name="__main__")
"""


def record(script: Path) -> bool:
    """Whether the script ran to its end. Otherwise its recorded output is left alone."""
    command = [sys.executable, "-X", "utf8", "-c", RUN, str(script), "tools" if tools_for(script) else "none"]
    run = subprocess.run(command, cwd=sys.path[0], env=os.environ | {"TZ": "UTC"}, capture_output=True)
    if run.returncode != 0:
        print(f"failed: {name_of(script)}\n{run.stderr.decode()}", file=sys.stderr)
        return False
    recording = script.with_suffix(".out")
    if not recording.exists() or recording.read_bytes() != run.stdout:
        recording.write_bytes(run.stdout)
        print(f"changed: {name_of(script)}")
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", nargs="*", type=Path, help="the default is all of them")
    scripts = [script.resolve() for script in parser.parse_args().scripts] or SCRIPTS
    if sys.implementation.name != "cpython" or sys.version_info[:2] != (3, 14):
        parser.error("the reference is CPython 3.14: run this with it")
    if strangers := sorted(set(scripts) - set(SCRIPTS)):
        parser.error(f"not a script test: {strangers[0]}")
    return 0 if all([record(script) for script in scripts]) else 1


if __name__ == "__main__":
    sys.exit(main())
