"""Chooses the sandboxes that a test runs in, and runs code in them."""

import asyncio
import json
import sys
import textwrap
import time
import uuid
from pathlib import Path

import pytest

MIB = 2**20
everywhere = pytest.mark.parametrize("make", ["subprocess", "bubblewrap", "stand-in", "docker"], indirect=True)
enforced = pytest.mark.parametrize("make", ["subprocess", "bubblewrap", "docker"], indirect=True)
isolated = pytest.mark.parametrize("make", ["bubblewrap", "docker"], indirect=True)
stand_in = pytest.mark.parametrize("make", ["stand-in"], indirect=True)
bubblewrap = pytest.mark.parametrize("make", ["bubblewrap"], indirect=True)
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc or Linux's limits")


def run(sandbox, code, files=None):
    return asyncio.run(sandbox.run(textwrap.dedent(code), files))


def output_of(sandbox, code, files=None):
    result = run(sandbox, code, files)
    assert (result["exit_code"], result["stderr"]) == (0, "")
    return result["stdout"]


def docker_calls(tmp_path):
    return [json.loads(line) for line in (tmp_path / "calls").read_text().splitlines()]


class Sleeper:
    """Code that starts a child, which the host can find by its command line."""

    def __init__(self):
        self._tag = uuid.uuid4().hex
        command = f"[sys.executable, '-c', 'import time; time.sleep(90)', '{self._tag[:9]}' '{self._tag[9:]}']"
        self.code = f"import subprocess, sys, time\nsubprocess.Popen({command})\nprint('started')\n"

    def is_alive(self):
        def has_tag(path):
            try:
                return self._tag.encode() in path.read_bytes()
            except OSError:
                return False

        return any(map(has_tag, Path("/proc").glob("[0-9]*/cmdline")))

    def wait_until(self, is_alive):
        for _ in range(1000):
            if self.is_alive() == is_alive:
                return
            time.sleep(0.03)
        pytest.fail("the child never started" if is_alive else "the child is still running")
