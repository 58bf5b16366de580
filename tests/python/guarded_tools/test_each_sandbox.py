"""What is particular to Docker, to bubblewrap and to a plain subprocess."""

import os
import shlex
import subprocess
import sys

import pytest
from sandbox_support import MIB, Sleeper, bubblewrap, docker_calls, linux_only, output_of, run, stand_in

from interpretthis.tools import BubblewrapSandbox, DockerSandbox, SubprocessSandbox, code_exec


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
def test_bubblewrap_starts_a_virtual_environment_that_was_made_through_links(make, shared):
    (shared / "tools/bin").mkdir(parents=True)
    (shared / "tools/bin/other").write_text("not for the sandbox")
    (shared / "tools/bin/python3").symlink_to(make().python)
    (shared / "current").symlink_to("tools")
    subprocess.run([shared / "current/bin/python3", "-m", "venv", "--without-pip", shared / "venv"], check=True)
    (shared / "alias").symlink_to(shared / "venv")
    code = f"import os, sys; print(os.path.realpath(sys.prefix), os.listdir({str(shared / 'tools/bin')!r}))"
    for name in ("venv", "alias"):
        assert output_of(make(python=shared / name / "bin/python"), code) == f"{shared / 'venv'} ['python3']\n"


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
