"""What the tests have in common."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import interpretthis


@pytest.fixture
def fresh_python():
    """Runs a program in a new process that can import the package, and returns what it printed."""

    def run(program):
        environment = os.environ | {"PYTHONPATH": str(Path(interpretthis.__file__).parent.parent)}
        command = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", textwrap.dedent(program)]
        process = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
        assert (process.returncode, process.stderr) == (0, "")
        return process.stdout

    return run


@pytest.fixture
def fence(monkeypatch):
    """Starts servers on loopback. Any other connection or lookup is recorded and not made."""
    from loopback import Fence

    fence = Fence(monkeypatch)
    yield fence
    fence.close()
