"""Keeps the tests of the guarded tools off the network, and makes their sandboxes."""

import functools
import os
import shlex
import shutil
import ssl
import sys
import tempfile
from pathlib import Path

import pytest
import trustme
from loopback import Fence

from interpretthis.tools import BubblewrapSandbox, DockerSandbox, SubprocessSandbox

pytest.register_assert_rewrite("sandbox_support")


@pytest.fixture
def fence(monkeypatch):
    """Starts servers on loopback. Any other connection or lookup is recorded and not made."""
    fence = Fence(monkeypatch)
    yield fence
    fence.close()


@pytest.fixture
def site(fence):
    return fence.serve()


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture
def trusting(authority):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    authority.configure_trust(context)
    return context


@pytest.fixture
def make(request, tmp_path):
    if request.param == "subprocess":
        return functools.partial(SubprocessSandbox, unsafe=True)
    if request.param == "bubblewrap":
        if not shutil.which("bwrap"):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("bubblewrap is not installed")
        return BubblewrapSandbox
    if request.param == "docker":
        if not (image := os.environ.get("INTERPRETTHIS_DOCKER_IMAGE")):
            pytest.skip("INTERPRETTHIS_DOCKER_IMAGE does not name an image")
        return functools.partial(DockerSandbox, image)
    command = [sys.executable, "-I", "-S", str(Path(__file__).with_name("stand_in_docker.py")), str(tmp_path)]
    program = tmp_path / "docker"
    program.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
    program.chmod(0o755)
    return functools.partial(DockerSandbox, docker=program, python=sys.executable)


@pytest.fixture
def shared():
    """A directory that any user can read, so that only a sandbox's walls can keep the code from it."""
    with tempfile.TemporaryDirectory(dir="/tmp") as directory:
        os.chmod(directory, 0o755)
        yield Path(directory)
