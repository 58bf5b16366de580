"""Records what CPython makes of the workspace's script tests: `python3.14 tests/bin/record_files.py`.

Each script runs in a fresh copy of the sample directory. Its `.out` holds what it printed and the tree that it left.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

from workspace_support import SCRIPTS, make_samples, transcript


def main() -> None:
    if sys.version_info[:2] != (3, 14):
        sys.exit("the reference is CPython 3.14: run this with it")
    os.umask(0o022)
    for script in SCRIPTS:
        with tempfile.TemporaryDirectory() as scratch:
            root = make_samples(Path(scratch))
            command = [sys.executable, "-I", "-X", "utf8", "-W", "ignore", str(script)]
            stdout = subprocess.run(command, cwd=root, check=True, stdout=subprocess.PIPE).stdout.decode()
            script.with_suffix(".out").write_bytes(transcript(stdout, root).encode())


if __name__ == "__main__":
    main()
