"""What the three sandboxes have in common: their limits, the input of `_bootstrap.py`, and the result."""

import abc
import codecs
import io
import json
import math
import os
import shutil
import threading
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _process
from ._checks import check_amounts, check_counts
from ._code import MAIN_FILE, MAX_RETURNED_FILES, CodeResult, checked_files, sorted_out

MIB = 1024 * 1024
NOBODY = 65534
SCRATCH = "/scratch"
SEARCH_PATH = "/usr/local/bin:/usr/bin:/bin"

_MARKER = "\0started\0"
# No program prints it by chance. One that does so on purpose gains nothing, since all that follows is checked.
_FILES_MARKER = "\0the files that were written, 5d1c7e02\0"
# For the names of those files.
_LISTING_BYTES = MIB
_GRACE_SECONDS = 10
_PAGE_BYTES = 4096
# Numeric libraries and malloc would size themselves by the host's cores, and run into the limits.
_ENVIRONMENT = {"PATH": SEARCH_PATH, "OMP_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}


@dataclass(frozen=True, kw_only=True)
class LocalSandbox(abc.ABC):
    timeout: float = 30.0
    max_output_bytes: int = 64 * 1024
    max_memory_bytes: int = 512 * MIB
    max_scratch_bytes: int = 64 * MIB
    max_open_files: int = 256
    max_returned_bytes: int = 8 * MIB

    def __post_init__(self) -> None:
        check_amounts(timeout=self.timeout)
        check_counts(
            max_output_bytes=self.max_output_bytes,
            max_memory_bytes=self.max_memory_bytes,
            max_scratch_bytes=self.max_scratch_bytes,
            max_open_files=self.max_open_files,
            max_returned_bytes=self.max_returned_bytes,
        )

    async def run(self, code: str, files: Mapping[str, str | bytes] | None = None) -> CodeResult:
        """Runs a program, without asking for approval. It raises only if the program could not be started."""
        contents = checked_files(code, {} if files is None else files) | {MAIN_FILE: code.encode()}
        if sum(-(-len(content) // _PAGE_BYTES) * _PAGE_BYTES for content in contents.values()) > self.max_scratch_bytes:
            raise ValueError(f"the code and the files take more than {self.max_scratch_bytes:,} bytes")
        stdin = self._input(contents)
        outcome = await _process.on_thread(lambda stop: self._launch(stdin, stop))
        messages = outcome.startup_messages.decode(errors="replace").strip()[-1000:]
        if not outcome.has_started:
            reason = "it took too long" if outcome.timed_out else messages or f"exit code {outcome.exit_code}"
            raise RuntimeError(f"{type(self).__name__} could not start: {reason}")
        if messages:
            # Docker says here that it is ignoring a limit. That is for the host to hear, not for the script.
            warnings.warn(f"{type(self).__name__}: {messages}", RuntimeWarning, stacklevel=2)
        stdout, stderr = (
            codecs.getincrementaldecoder("utf-8")("replace").decode(output, final=not outcome.truncated)
            for output in (outcome.stdout, outcome.stderr)
        )
        # A flood may finish just before the kill arrives. The result should not depend on that race.
        was_stopped = outcome.timed_out or outcome.truncated
        written, left_out = sorted_out(*self._written_files(b"" if was_stopped else outcome.trailer))
        return CodeResult(
            stdout=stdout,
            stderr=stderr,
            exit_code=137 if was_stopped else outcome.exit_code,
            timed_out=outcome.timed_out,
            truncated=outcome.truncated,
            files=written,
            files_left_out=left_out,
        )

    def _written_files(self, trailer: bytes) -> tuple[dict[str, bytes], list[str]]:
        """The program can forge or spoil the trailer, so nothing in it is trusted."""
        if not trailer:
            return {}, []
        stream, files, room = io.BytesIO(trailer), {}, self.max_returned_bytes
        try:
            listing = json.loads(stream.readline(_LISTING_BYTES))
            for name, size in listing["files"][:MAX_RETURNED_FILES]:
                files[str(name)] = stream.read(size)
                if not 0 <= size == len(files[str(name)]) <= room:
                    raise ValueError(size)
                room -= size
            left_out = list(map(str, listing["left_out"][:MAX_RETURNED_FILES]))
            if stream.read(1):
                raise ValueError("something else has written among the files")
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
            return {}, ["(all, since a process wrote to standard output while they were sent)"]
        return files, left_out

    @abc.abstractmethod
    def _launch(self, stdin: bytes, stop: threading.Event) -> _process.Outcome: ...

    def _resource_limits(self) -> dict[str, int]:
        return {
            "RLIMIT_CORE": 0,
            "RLIMIT_CPU": math.ceil(self.timeout) + _GRACE_SECONDS,
            "RLIMIT_FSIZE": self.max_scratch_bytes,
            "RLIMIT_NOFILE": self.max_open_files,
        }

    def _input(self, contents: dict[str, bytes]) -> bytes:
        job = {
            "files": [[name, len(content)] for name, content in contents.items()],
            "main": MAIN_FILE,
            "limits": self._resource_limits(),
            "alarm": math.ceil(self.timeout) + _GRACE_SECONDS,
            "environment": _ENVIRONMENT,
            "marker": _MARKER,
            "files_marker": _FILES_MARKER,
            "most_files": MAX_RETURNED_FILES,
            "most_bytes": self.max_returned_bytes,
        }
        return b"".join([json.dumps(job).encode(), b"\n", *contents.values()])

    def _run_python(
        self, command: Sequence[str], stdin: bytes, stop: threading.Event, **options: Any
    ) -> _process.Outcome:
        """`command` ends with the Python to run."""
        bootstrap = Path(__file__).with_name("_bootstrap.py").read_text(encoding="utf-8")
        try:
            return _process.run(
                [*command, "-I", "-c", bootstrap],
                stdin,
                stop,
                timeout=self.timeout,
                max_output_bytes=self.max_output_bytes,
                marker=_MARKER.encode(),
                trailer=(_FILES_MARKER.encode(), self.max_returned_bytes + _LISTING_BYTES),
                **options,
            )
        except OSError as error:
            raise RuntimeError(f"{type(self).__name__} could not start: {error}") from error


def find_program(name: str | os.PathLike[str], advice: str, search_path: str | None = None) -> str:
    """Its absolute path. Links are kept, since a virtual environment's Python is one."""
    if (path := shutil.which(os.fspath(name), path=search_path)) is None:
        raise FileNotFoundError(f"the program {os.fspath(name)!r} was not found: {advice}")
    return os.path.abspath(path)
