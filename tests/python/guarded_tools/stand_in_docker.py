"""Stands in for the `docker` program: `stand_in_docker.py DIRECTORY ARGUMENT...`. It isolates nothing.

As with the real one, a container outlives its client, and only `kill` or `rm` stops it. Calls are logged in DIRECTORY,
where a file named `fail-COMMAND` or `warn-COMMAND` holds what that command is to say.
"""

import contextlib
import json
import os
import signal
import subprocess
import sys

directory, command, *arguments = sys.argv[1:]
os.chdir(directory)
with open("calls", "a") as log:
    print(json.dumps([command, *arguments]), file=log)
for mood in ("warn", "fail"):
    with contextlib.suppress(FileNotFoundError), open(f"{mood}-{command}") as message:
        print(message.read(), file=sys.stderr, flush=True)
        if mood == "fail":
            sys.exit(125)

if command == "run":
    name = arguments[arguments.index("--name") + 1]
    _, entrypoint, _image, *rest = arguments[arguments.index("--entrypoint") :]
    os.mkdir(name)
    with open(f"{name}.pid", "w") as record:
        # The container writes its own number, so that it is there before any code runs.
        container = subprocess.Popen(
            [entrypoint, *rest],
            cwd=name,
            start_new_session=True,
            preexec_fn=lambda: os.write(record.fileno(), str(os.getpid()).encode()),
        )
    code = container.wait()
    with contextlib.suppress(ProcessLookupError):
        os.killpg(container.pid, signal.SIGKILL)
    os.remove(f"{name}.pid")
    sys.exit(128 - code if code < 0 else code)

try:
    with open(f"{arguments[-1]}.pid") as record:
        os.killpg(int(record.read()), signal.SIGKILL)
except (FileNotFoundError, ProcessLookupError):
    sys.exit(f"Error response from daemon: No such container: {arguments[-1]}")
