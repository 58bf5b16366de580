"""What the tests have in common."""

import io
import os
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis.internal.conjecture import providers

import interpretthis

# Hypothesis mixes in literals from whichever modules happen to be loaded, so that a seed would not fix the examples.
providers._get_local_constants = providers.Constants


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


class Ended(NamedTuple):
    status: int
    out: str
    err: str


class Stream(io.TextIOWrapper):
    def __init__(self, is_terminal, text=""):
        super().__init__(io.BytesIO(text.encode()), encoding="utf-8", newline="", write_through=True)
        self.isatty = lambda: is_terminal


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs the command line in this process, in an empty directory."""
    from interpretthis._cli import main

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")

    def run(*words, stdin="", is_terminal=False):
        out, err = Stream(is_terminal), Stream(is_terminal)
        with monkeypatch.context() as patch:
            for name, stream in {"stdin": Stream(is_terminal, stdin), "stdout": out, "stderr": err}.items():
                patch.setattr(sys, name, stream)
            try:
                status = main(words)
            except SystemExit as exit:
                status = exit.code
        return Ended(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())

    return run


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Makes a directory of files, and opens it as a workspace whose default store is beside it."""
    from workspace_support import make_tree

    from interpretthis.workspace import Workspace

    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    umask = os.umask(0o022)
    yield lambda files=(), **options: Workspace(make_tree(tmp_path / "project", dict(files)), **options)
    os.umask(umask)
