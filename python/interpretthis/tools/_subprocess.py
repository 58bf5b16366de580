"""Runs code in a plain child process."""

import os
import sys
import tempfile
import threading
from dataclasses import dataclass

from ._process import Outcome
from ._sandbox import LocalSandbox, find_program


@dataclass(frozen=True, kw_only=True)
class SubprocessSandbox(LocalSandbox):
    """Limits, but no isolation: the code has the host's user, files and network. It needs `unsafe=True`."""

    unsafe: bool = False
    python: str | os.PathLike[str] = sys.executable

    def __post_init__(self) -> None:
        if self.unsafe is not True:
            raise ValueError(
                "SubprocessSandbox does not isolate: code can read your files and keys and use your network. "
                "Use DockerSandbox or BubblewrapSandbox, or pass unsafe=True"
            )
        if os.name != "posix":
            raise NotImplementedError("SubprocessSandbox needs POSIX resource limits: use DockerSandbox")
        super().__post_init__()
        object.__setattr__(self, "python", find_program(self.python, "give the path of a Python 3 as `python`"))

    def _resource_limits(self) -> dict[str, int]:
        # macOS maps so much at start-up that it rejects any useful limit.
        memory = {} if sys.platform == "darwin" else {"RLIMIT_AS": self.max_memory_bytes}
        return super()._resource_limits() | memory

    def _launch(self, stdin: bytes, stop: threading.Event) -> Outcome:
        with tempfile.TemporaryDirectory(prefix="interpretthis-", ignore_cleanup_errors=True) as scratch:
            return self._run_python([os.fspath(self.python)], stdin, stop, env={}, cwd=scratch)
