"""The first program in a sandbox, given to whichever Python 3 is there. It imports nothing of the package.

Its stdin has a line of JSON, then the contents of the files one after another. It writes them into the current
directory, lowers its own limits for good, puts the marker on stderr and runs the program. Then it puts the
files that the program wrote on stdout, after another marker and in the same form.
"""

import hashlib
import json
import os
import resource
import signal
import stat
import sys


def _main() -> None:
    job = json.loads(sys.stdin.buffer.readline())
    given = {}
    for name, size in job["files"]:
        path, content = name.encode(), sys.stdin.buffer.read(size)
        if len(content) != size:
            sys.exit("the input ended early")
        os.makedirs(os.path.dirname(path) or b".", exist_ok=True)
        with open(path, "xb") as file:
            file.write(content)
        given[name] = hashlib.sha256(content).digest()
    for name, wanted in job["limits"].items():
        kind = getattr(resource, name)
        ceiling = resource.getrlimit(kind)[1]
        limit = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(kind, (limit, limit))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    # The host keeps the time. This ends a run whose host has died.
    signal.alarm(job["alarm"])
    environment = dict(job["environment"], HOME=os.getcwd(), TMPDIR=os.getcwd())
    os.write(2, job["marker"].encode())
    if not (child := os.fork()):
        signal.alarm(job["alarm"])
        os.execve(sys.executable, [sys.executable, "-B", "-s", "-u", "-X", "utf8", job["main"]], environment)
    status = os.waitpid(child, 0)[1]
    try:
        _send_files(given, job["files_marker"].encode(), job["most_files"], job["most_bytes"])
    finally:
        os._exit(128 + os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status))


def _paths() -> "list[str]":
    """Hidden files are passed over: this is also the home directory, where libraries keep their caches."""
    paths = []
    for directory, inner, names in os.walk("."):
        inner[:] = [name for name in inner if name[0] != "." and name != "__pycache__"]
        links = [name for name in inner if os.path.islink(os.path.join(directory, name))]
        paths += [os.path.join(directory, name)[2:] for name in names + links if name[0] != "."]
    return sorted(paths)


def _send_files(given: "dict[str, bytes]", marker: bytes, most_files: int, room: int) -> None:
    written: list[tuple[str, bytes]] = []
    left_out = []
    for path in _paths():
        status = os.lstat(path)
        if not stat.S_ISREG(status.st_mode) or not os.access(path, os.R_OK):
            left_out.append(path)
            continue
        with open(path, "rb") as file:
            content = file.read(status.st_size if path in given else min(status.st_size, room + 1))
        if given.get(path) == hashlib.sha256(content).digest():
            continue
        if len(content) > room or len(written) == most_files:
            left_out.append(path)
            continue
        written.append((path, content))
        room -= len(content)
    if written or left_out:
        listing = {"files": [[path, len(content)] for path, content in written], "left_out": left_out[:most_files]}
        os.set_blocking(1, True)  # The program shared this pipe, and may have changed that.
        sys.stdout.buffer.writelines([marker, json.dumps(listing).encode(), b"\n", *(data for _, data in written)])
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _main()
