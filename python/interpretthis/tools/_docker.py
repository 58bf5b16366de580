"""Runs code in a new Docker container."""

import contextlib
import math
import os
import re
import subprocess
import threading
import uuid
from dataclasses import KW_ONLY, dataclass

from ._checks import check_amounts, check_counts
from ._process import Outcome
from ._sandbox import NOBODY, SCRATCH, SEARCH_PATH, LocalSandbox, find_program

_CONTROL_SECONDS = 15
_ALREADY_GOING = re.compile(rb"no such container|already in progress", re.IGNORECASE)


@dataclass(frozen=True)
class DockerSandbox(LocalSandbox):
    """A container for each run, with no network, mounts or privileges, and limits on the whole of it.

    The image must have been pulled, and is best pinned by digest. `python` is the interpreter inside it.
    """

    image: str = "python:3.14-slim"
    _: KW_ONLY
    python: str = "python3"
    cpus: float = 1.0
    max_processes: int = 64
    docker: str | os.PathLike[str] = "docker"

    def __post_init__(self) -> None:
        super().__post_init__()
        check_amounts(cpus=self.cpus)
        check_counts(max_processes=self.max_processes)
        # Neither may look like an option, of `docker` or of `env`.
        if not isinstance(self.image, str) or not re.fullmatch(r"\w[\w./:@-]*", self.image):
            raise ValueError(f"image must be the name of an image, not {self.image!r}")
        if not isinstance(self.python, str) or not re.fullmatch(r"[\w/][^=]*", self.python):
            raise ValueError(f"python must be the name or the path of a program in the image, not {self.python!r}")
        object.__setattr__(self, "docker", find_program(self.docker, "install Docker, or use BubblewrapSandbox"))

    def _resource_limits(self) -> dict[str, int]:
        limits = super()._resource_limits()
        return limits | {"RLIMIT_CPU": limits["RLIMIT_CPU"] * math.ceil(self.cpus)}

    def _command(self, name: str) -> list[str]:
        return [
            *(os.fspath(self.docker), "run", "--rm", "--interactive", "--init", "--read-only", "--no-healthcheck"),
            *("--name", name),
            *("--pull", "never"),
            *("--network", "none"),
            *("--ipc", "none"),
            *("--log-driver", "none"),
            *("--tmpfs", f"{SCRATCH}:rw,noexec,nosuid,nodev,size={self.max_scratch_bytes},uid={NOBODY},mode=700"),
            *("--workdir", SCRATCH),
            *("--user", f"{NOBODY}:{NOBODY}"),
            *("--cap-drop", "ALL"),
            *("--security-opt", "no-new-privileges"),
            *("--memory", str(self.max_memory_bytes)),
            *("--memory-swap", str(self.max_memory_bytes)),
            *("--cpus", f"{self.cpus:g}"),
            *("--pids-limit", str(self.max_processes)),
            *("--ulimit", f"nofile={self.max_open_files}:{self.max_open_files}"),
            *("--ulimit", f"fsize={self.max_scratch_bytes}"),
            # Docker adds variables of its own, among them the client's proxy settings.
            *("--entrypoint", "env", self.image, "-i", f"PATH={SEARCH_PATH}", self.python),
        ]

    def _launch(self, stdin: bytes, stop: threading.Event) -> Outcome:
        name = f"interpretthis-{uuid.uuid4().hex}"
        try:
            # Killing the client would leave the container running.
            outcome = self._run_python(self._command(name), stdin, stop, before_kill=lambda: self._tell("kill", name))
        finally:
            # `--rm` does nothing for a container that never started, or that outlived its client.
            is_removed = self._tell("rm", "--force", "--volumes", name)
        if outcome.has_started and not is_removed:
            raise RuntimeError(f"the container {name} could not be removed, and may still be running")
        return outcome

    def _tell(self, *arguments: str) -> bool:
        with contextlib.suppress(OSError, subprocess.TimeoutExpired):
            answer = subprocess.run(
                [self.docker, *arguments],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_CONTROL_SECONDS,
                start_new_session=True,  # Ctrl-C must not interrupt the clean-up.
            )
            return answer.returncode == 0 or bool(_ALREADY_GOING.search(answer.stderr))
        return False
