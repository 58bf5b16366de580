"""One contract for the sandboxes of code_exec.

Without bubblewrap its tests skip, unless CI is set. Docker's run on a real engine only if INTERPRETTHIS_DOCKER_IMAGE
names an image that has been pulled; the stand-in covers the command line, the input and the killing.
"""

import asyncio
import socket
import textwrap

import pytest
from sandbox_support import (
    MIB,
    Sleeper,
    enforced,
    everywhere,
    isolated,
    linux_only,
    output_of,
    run,
)
from timing import in_time, with_slack

from interpretthis import Interpreter
from interpretthis.tools import SubprocessSandbox, code_exec

NO_FILES = {"files": {}, "files_left_out": []}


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
        **NO_FILES,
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
@with_slack
def test_the_timeout_kills_code_that_ignores_signals(make, seconds):
    code = """
    import signal, time
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGALRM):
        signal.signal(number, signal.SIG_IGN)
    print("so far")
    time.sleep(90)
    """
    result = run(make(timeout=seconds), code)
    in_time(result["stdout"].endswith("\n"))
    assert result == {
        "stdout": "so far\n",
        "stderr": "",
        "exit_code": 137,
        "timed_out": True,
        "truncated": False,
        **NO_FILES,
    }


@everywhere
def test_the_cap_on_output_kills_a_flood(make):
    sandbox = make(max_output_bytes=1001)
    result = run(sandbox, "while True: print('é' * 999)")
    assert result == {
        "stdout": "é" * 500,
        "stderr": "",
        "exit_code": 137,
        "timed_out": False,
        "truncated": True,
        **NO_FILES,
    }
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
    assert output_of(make(), code) == "False 3\nFalse\n"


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


@everywhere
def test_the_files_that_a_program_wrote_come_back(make):
    code = r"""
    import os
    os.makedirs("out/.cache")
    for name in ("out/chart.png", "out/.cache/x", ".bashrc", "changed", "a\x1b[2J", "c:evil", "-rf"):
        open(name, "wb").write(b"\0\xff")
    open("large", "wb").write(bytes(2000))
    os.symlink("changed", "link")
    os.symlink("out", "linked")
    os.mkfifo("pipe")
    print("\0the files", end="")
    raise SystemExit(3)
    """
    result = asyncio.run(make(max_returned_bytes=1000).run(textwrap.dedent(code), {"changed": "", "same": "x"}))
    assert result["files"] == {"changed": b"\0\xff", "out/chart.png": b"\0\xff"}
    assert sorted(result["files_left_out"]) == ["-rf", "a\\x1b[2J", "c:evil", "large", "link", "linked", "pipe"]
    assert (result["stdout"], result["exit_code"]) == ("\0the files", 3)


@everywhere
def test_files_come_back_from_a_program_that_made_its_output_non_blocking(make):
    result = run(make(), "import os; os.set_blocking(1, False); open('chart', 'wb').write(bytes(4 << 20))")
    assert result["files"] == {"chart": bytes(4 << 20)}


def test_names_from_any_sandbox_are_checked():
    class Lying:
        async def run(self, code, files):
            return {"stdout": "", "files": dict.fromkeys(["../up", "/root", "a/../b", "d", "d/f"], b"")}

    tools = {"code_exec": code_exec(Lying(), requires_approval=False)}
    result = Interpreter(tools=tools).execute("code_exec('')").check().value
    assert (list(result["files"]), result["files_left_out"]) == (["d/f"], ["../up", "/root", "a/../b", "d"])
