"""One contract for the sandboxes of code_exec, and what is particular to each.

Without bubblewrap its tests skip, unless CI is set. Docker's run on a real engine only if INTERPRETTHIS_DOCKER_IMAGE
names an image that has been pulled; the stand-in covers the command line, the input and the killing.
"""

import asyncio
import functools
import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import textwrap
import time
import uuid
from pathlib import Path

import pytest

from interpretthis import Interpreter
from interpretthis.tools import BubblewrapSandbox, DockerSandbox, SubprocessSandbox, code_exec

MIB = 2**20
everywhere = pytest.mark.parametrize("make", ["subprocess", "bubblewrap", "stand-in", "docker"], indirect=True)
enforced = pytest.mark.parametrize("make", ["subprocess", "bubblewrap", "docker"], indirect=True)
isolated = pytest.mark.parametrize("make", ["bubblewrap", "docker"], indirect=True)
stand_in = pytest.mark.parametrize("make", ["stand-in"], indirect=True)
bubblewrap = pytest.mark.parametrize("make", ["bubblewrap"], indirect=True)
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc or Linux's limits")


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


@everywhere
def test_code_and_files_go_in_and_output_comes_back(make):
    code = """
    import sys, helper
    print(helper.NAME, open("data/é.bin", "rb").read() == bytes(range(256)) * 4096, open("empty").read() == "")
    print(repr(sys.stdin.read()), __name__)
    sys.stderr.buffer.write(b"bad \\xff")
    sys.exit(125)
    """
    files = {"helper.py": "NAME = 'Zoë'", "data/é.bin": bytes(range(256)) * 4096, "empty": ""}
    assert run(make(), code, files) == {
        "stdout": "Zoë True True\n'' __main__\n",
        "stderr": "bad \ufffd",
        "exit_code": 125,
        "timed_out": False,
        "truncated": False,
    }


@everywhere
def test_a_failure_has_the_program_s_own_traceback_or_signal(make):
    result = run(make(), "x = 1\nx / 0")
    assert result["exit_code"] == 1
    assert '__main__.py", line 2' in result["stderr"].splitlines()[1]
    assert result["stderr"].endswith("ZeroDivisionError: division by zero\n")
    assert run(make(), "import os; os.kill(os.getpid(), 15)")["exit_code"] == 143


@everywhere
def test_each_run_starts_afresh(make):
    sandbox, code = make(), "import os; print(os.listdir()); open('left', 'w').close()"
    assert [output_of(sandbox, code) for _ in range(2)] == ["['__main__.py']\n"] * 2


@everywhere
def test_nothing_of_the_environment_is_inherited(make, monkeypatch):
    monkeypatch.setenv("SERVICE_TOKEN", "made-up")
    names = set(output_of(make(), "import os; print(*os.environ)").split())
    assert names - {"LC_CTYPE", "__CF_USER_TEXT_ENCODING"} == {
        *"HOME MALLOC_ARENA_MAX OMP_NUM_THREADS PATH TMPDIR".split()
    }


@everywhere
def test_the_timeout_kills_code_that_ignores_signals(make):
    code = """
    import signal, time
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGALRM):
        signal.signal(number, signal.SIG_IGN)
    print("so far")
    time.sleep(90)
    """
    result = run(make(timeout=1), code)
    assert result == {"stdout": "so far\n", "stderr": "", "exit_code": 137, "timed_out": True, "truncated": False}


@everywhere
def test_the_cap_on_output_kills_a_flood(make):
    sandbox = make(max_output_bytes=1001)
    result = run(sandbox, "while True: print('é' * 999)")
    assert result == {"stdout": "é" * 500, "stderr": "", "exit_code": 137, "timed_out": False, "truncated": True}
    result = run(sandbox, "import os\nwhile True: os.write(1, b'a'), os.write(2, b'b')")
    assert (len(result["stdout"] + result["stderr"]), result["truncated"]) == (1001, True)
    assert output_of(sandbox, "print('x' * 1000)") == "x" * 1000 + "\n"


@linux_only
@everywhere
def test_no_child_outlives_a_run(make):
    sleeper = Sleeper()
    assert output_of(make(), sleeper.code) == "started\n"
    sleeper.wait_until(is_alive=False)


@linux_only
@everywhere
def test_cancelling_kills_everything(make):
    sleeper = Sleeper()

    async def main():
        task = asyncio.create_task(make(timeout=90).run(sleeper.code + "time.sleep(90)"))
        await asyncio.to_thread(sleeper.wait_until, True)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task

    asyncio.run(main())
    sleeper.wait_until(is_alive=False)


@linux_only
@enforced
def test_memory_is_limited(make):
    result = run(make(max_memory_bytes=96 * MIB), "a = b'x' * 2**24; print('fits'); b = b'x' * 2**28; print('too')")
    assert result["stdout"] == "fits\n"
    assert result["exit_code"] == 137 or result["stderr"].endswith("MemoryError\n")


@enforced
def test_files_are_limited_for_good(make):
    code = """
    import os, resource
    def attempt(action):
        try:
            action()
        except (OSError, ValueError):
            print("refused")
    attempt(lambda: open("big", "wb").write(bytes(2**21)))
    attempt(lambda: [os.dup(0) for _ in range(40)])
    print(resource.getrlimit(resource.RLIMIT_NOFILE), resource.getrlimit(resource.RLIMIT_CORE))
    """
    assert output_of(make(max_scratch_bytes=MIB, max_open_files=32), code) == "refused\nrefused\n(32, 32) (0, 0)\n"


@isolated
def test_there_is_no_network(make):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket; print(socket.socket().connect_ex({server.getsockname()}) == 0)"
        assert output_of(make(), code) == "False\n"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
        assert output_of(SubprocessSandbox(unsafe=True), code) == "True\n"


@isolated
def test_the_host_s_files_and_processes_are_not_there(make, shared, monkeypatch):
    monkeypatch.setenv("SERVICE_TOKEN", "made-up")
    code = f"""
    import glob, os
    print(os.path.exists({str(shared)!r}), len(glob.glob("/proc/[0-9]*")))
    print(os.access("/proc/1/environ", os.R_OK) and b"SERVICE_TOKEN" in open("/proc/1/environ", "rb").read())
    """
    assert output_of(make(), code) == "False 2\nFalse\n"


@isolated
def test_there_are_no_privileges_and_only_the_scratch_directory_is_writable(make):
    code = """
    import os
    status = dict(line.split(":", 1) for line in open("/proc/self/status"))
    print(os.getuid(), os.getgid(), int(status["CapEff"], 16), int(status["CapBnd"], 16), int(status["NoNewPrivs"]))
    print([path for path in ("/", "/usr", "/etc", "/tmp", "/dev", "/dev/shm", "/scratch") if os.access(path, os.W_OK)])
    print([bool(os.statvfs(path).f_flag & os.ST_RDONLY) for path in ("/", "/usr")])
    """
    assert output_of(make(), code) == "65534 65534 0 0 1\n['/scratch']\n[True, True]\n"


@isolated
def test_the_scratch_directory_and_the_number_of_processes_are_limited(make):
    code = """
    import errno, os, time
    try:
        for number in range(20):
            with open(str(number), "wb") as file:
                file.write(bytes(2**18))
    except OSError as error:
        print(errno.errorcode[error.errno], number)
    try:
        for number in range(20):
            if os.fork() == 0:
                time.sleep(90)
                os._exit(0)
    except OSError as error:
        print(errno.errorcode[error.errno], 0 < number < 16)
    """
    assert output_of(make(max_scratch_bytes=MIB, max_processes=16), code) == "ENOSPC 3\nEAGAIN True\n"


@linux_only
@isolated
def test_a_child_in_a_session_of_its_own_dies_too(make):
    sleeper = Sleeper()
    code = sleeper.code.replace("])", "], start_new_session=True)") + "while True: print('flood')"
    assert run(make(), code)["stdout"].startswith("started\n")
    sleeper.wait_until(is_alive=False)


@pytest.mark.parametrize("make", ["docker"], indirect=True)
def test_docker_s_scratch_is_noexec_and_its_cpu_is_shared(make):
    code = (
        "import os; print(bool(os.statvfs('.').f_flag & os.ST_NOEXEC), open('/sys/fs/cgroup/cpu.max').read(), end='')"
    )
    assert output_of(make(cpus=0.5), code) == "True 50000 100000\n"


@bubblewrap
def test_bubblewrap_shows_a_virtual_environment_and_chosen_paths(make, shared):
    subprocess.run([make().python, "-m", "venv", "--without-pip", shared / "venv"], check=True)
    [packages] = shared.glob("venv/lib/*/site-packages")
    (packages / "installed.py").write_text("NAME = 'a package'")
    (shared / "shown").write_text("shown")
    (shared / "other").write_text("other")
    (shared / "shown").chmod(0o666)
    code = f"""
    import installed, os
    os.chdir({str(shared)!r})
    print(installed.NAME, sorted(os.listdir()), open("shown").read(), os.access("shown", os.W_OK))
    """
    sandbox = make(python=shared / "venv/bin/python", read_only=[shared / "shown"])
    assert output_of(sandbox, code) == "a package ['shown', 'venv'] shown False\n"


@bubblewrap
def test_bubblewrap_finds_the_python_behind_a_link(make, shared):
    (shared / "python").symlink_to(make().python)
    assert output_of(make(python=shared / "python"), "print(1)") == "1\n"


@bubblewrap
def test_a_sandbox_that_cannot_start_is_not_taken_for_failing_code(make, shared):
    (shared / "gone").touch()
    sandbox = make(read_only=[shared / "gone"])
    (shared / "gone").unlink()
    with pytest.raises(RuntimeError, match="BubblewrapSandbox could not start: bwrap: .*gone"):
        run(sandbox, "print(1)")


@stand_in
def test_docker_s_command_line(make, tmp_path):
    image = "python@sha256:" + "0" * 64
    output_of(make(image, cpus=0.5), "print('only on stdin')", {"input.txt": "only on stdin"})
    output_of(make(), "")
    [*command, bootstrap], removal, second, _ = docker_calls(tmp_path)
    name = command[command.index("--name") + 1]
    expected = f"""
    run --rm --interactive --init --read-only --no-healthcheck --name {name} --pull never --network none --ipc none
    --log-driver none --tmpfs /scratch:rw,noexec,nosuid,nodev,size=67108864,uid=65534,mode=700 --workdir /scratch
    --user 65534:65534 --cap-drop ALL --security-opt no-new-privileges --memory 536870912 --memory-swap 536870912
    --cpus 0.5 --pids-limit 64 --ulimit nofile=256:256 --ulimit fsize=67108864
    --entrypoint env {image} -i PATH=/usr/local/bin:/usr/bin:/bin {shlex.quote(sys.executable)} -I -c
    """
    assert command == shlex.split(expected)
    assert removal == ["rm", "--force", "--volumes", name]
    assert name not in second and second[-1] == bootstrap


@stand_in
@pytest.mark.parametrize("code", ["import time; time.sleep(90)", "while True: print('flood')"])
def test_docker_is_told_to_kill_and_then_to_remove(make, tmp_path, code):
    assert run(make(timeout=0.3), code)["exit_code"] == 137
    started, *later = docker_calls(tmp_path)
    name = started[started.index("--name") + 1]
    assert later == [["kill", name], ["rm", "--force", "--volumes", name]]


@stand_in
def test_docker_s_own_failures_and_warnings_are_not_the_code_s(make, tmp_path):
    (tmp_path / "warn-run").write_text("WARNING: Limitation discarded.")
    with pytest.warns(RuntimeWarning, match="DockerSandbox: WARNING: Limitation discarded"):
        assert output_of(make(), "print(1)") == "1\n"
    (tmp_path / "warn-run").unlink()
    (tmp_path / "fail-rm").write_text("Cannot connect to the Docker daemon")
    with pytest.raises(RuntimeError, match="could not be removed, and may still be running"):
        run(make(), "print(1)")
    (tmp_path / "fail-run").write_text("docker: No such image: python:3.14-slim")
    with pytest.raises(RuntimeError, match="DockerSandbox could not start: docker: No such image"):
        run(make(), "print(1)", {"unread": bytes(MIB)})


@linux_only
@stand_in
def test_a_host_that_exits_stops_its_containers(make, tmp_path, fresh_python):
    sleeper = Sleeper()
    program = f"""
    import asyncio, glob, sys, threading, time
    from interpretthis.tools import DockerSandbox
    sandbox = DockerSandbox(docker={str(tmp_path / "docker")!r}, python=sys.executable, timeout=90)
    run = sandbox.run({sleeper.code + "open('up', 'w'); time.sleep(90)"!r})
    threading.Thread(target=asyncio.run, args=[run], daemon=True).start()
    while not glob.glob({str(tmp_path / "*/up")!r}):
        time.sleep(0.02)
    """
    fresh_python(program)
    assert [call[0] for call in docker_calls(tmp_path)] == ["run", "kill", "rm"]
    sleeper.wait_until(is_alive=False)


def test_the_subprocess_s_directory_is_removed():
    directory = output_of(SubprocessSandbox(unsafe=True), "import os; os.mkdir('locked', 0); print(os.getcwd())")
    assert not os.path.exists(directory.strip())


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: SubprocessSandbox(), "does not isolate.*pass unsafe=True"),
        (lambda: SubprocessSandbox(unsafe="no"), "does not isolate"),
        (lambda: SubprocessSandbox(unsafe=True, timeout=None), "timeout must be a positive number"),
        (lambda: DockerSandbox("--privileged"), "image must be the name of an image"),
        (lambda: DockerSandbox(python="-S"), "python must be"),
        (lambda: DockerSandbox(max_processes=-1), "max_processes must be a positive integer"),
        (lambda: DockerSandbox(docker="/no/docker"), "'/no/docker' was not found: install Docker"),
        (lambda: BubblewrapSandbox(bwrap="/no/bwrap"), "was not found: install the package bubblewrap"),
        (lambda: BubblewrapSandbox(read_only="/data"), "read_only must be a list"),
        (lambda: code_exec(DockerSandbox), "an object with a `run` method"),
    ],
)
def test_a_bad_setting_is_named(build, message):
    with pytest.raises((TypeError, ValueError, FileNotFoundError), match=message):
        build()


@stand_in
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        *[
            (f"'', {{{name!r}: ''}}", "is not a plain relative path")
            for name in ("../up", "/abs", "a/../../b", "", ".", "a//b", "a/", "a\\b", "a\0")
        ],
        ("'', {'__main__.py': ''}", "is where the code is put"),
        ("'', {'a': '', 'a/b/c': ''}", "'a' cannot be both a file and a directory"),
        ("'', {'a' * 256: ''}", "longer than 255 bytes"),
        ("'', {str(n): '' for n in range(1001)}", "more than 1,000 files"),
        ("'', {'a': bytes(70_000)}", "take more than 65,536 bytes"),
        ("'#' * 70_000", "take more than 65,536 bytes"),
        ("'', {'a': 1}", "must be str or bytes, not int"),
        ("'', {1: ''}", "must be a string, not int"),
        ("'', ['a']", "files must be a dict"),
        ("None", "code must be a string"),
    ],
)
def test_bad_arguments_start_nothing(make, tmp_path, arguments, message):
    tool = code_exec(make(max_scratch_bytes=65536), requires_approval=False)
    assert message in str(Interpreter(tools={"code_exec": tool}).execute(f"code_exec({arguments})").error)
    assert not (tmp_path / "calls").exists()


@stand_in
def test_every_call_waits_for_approval(make, tmp_path):
    tools = {"code_exec": code_exec(make())}
    first = Interpreter(tools=tools)
    paused = first.execute("[code_exec(f'print({n})')['stdout'] for n in (1, 2)]")
    assert paused.pending.arguments == {"code": "print(1)"}
    assert not (tmp_path / "calls").exists()
    second = Interpreter(tools=tools)
    second.import_state(first.export_state())
    paused = second.resume(paused.pending.id)
    assert [call[0] for call in docker_calls(tmp_path)] == ["run", "rm"]
    assert second.resume(paused.pending.id).check().value == ["1\n", "2\n"]


@stand_in
def test_a_refused_call_starts_nothing(make, tmp_path):
    interpreter = Interpreter(tools={"code_exec": code_exec(make())}, approver=lambda call: False)
    assert interpreter.execute("code_exec('print(1)')").error.type_name == "PermissionError"
    assert not (tmp_path / "calls").exists()


def test_a_sandbox_of_the_host_s_own_gets_bytes():
    class Echo:
        async def run(self, code, files):
            return {"stdout": repr((code, files)), "stderr": "", "exit_code": 0, "timed_out": False, "truncated": False}

    interpreter = Interpreter(tools={"code_exec": code_exec(Echo())}, approver=lambda call: True)
    assert interpreter.execute("code_exec('c', {'f': 'é'})['stdout']").value == repr(("c", {"f": "é".encode()}))
