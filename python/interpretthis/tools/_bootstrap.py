"""The first program in a sandbox, given to whichever Python 3 is there. It imports nothing of the package.

Its stdin has a line of JSON, then the contents of the files one after another. It writes them into the current
directory, lowers its own limits for good, puts the marker on stderr and becomes the program.
"""

import json
import os
import resource
import signal
import sys


def _main() -> None:
    job = json.loads(sys.stdin.buffer.readline())
    for name, size in job["files"]:
        path, content = name.encode(), sys.stdin.buffer.read(size)
        if len(content) != size:
            sys.exit("the input ended early")
        os.makedirs(os.path.dirname(path) or b".", exist_ok=True)
        with open(path, "xb") as file:
            file.write(content)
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
    os.execve(sys.executable, [sys.executable, "-B", "-s", "-u", "-X", "utf8", job["main"]], environment)


if __name__ == "__main__":
    _main()
