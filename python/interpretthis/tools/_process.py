"""Runs a child process under a deadline and a cap on its output.

This uses threads and not asyncio's subprocesses, so that the clean-up happens even if the loop closes, and on loops
that lack them.
"""

import asyncio
import atexit
import concurrent.futures
import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import IO, Any, TypeVar

_T = TypeVar("_T")

_STARTUP_SECONDS = 60.0
_MAX_STARTUP_BYTES = 65536
# How long a pipe may stay open after the end. Only a process that left its group can keep it so.
_DRAIN_SECONDS = 2.0
_EXIT_SECONDS = 10.0

_running: dict[threading.Thread, threading.Event] = {}


@dataclass
class Outcome:
    stdout: bytes = b""
    stderr: bytes = b""
    exit_code: int = 0
    """128 plus the number of the signal, if one ended the process."""
    timed_out: bool = False
    truncated: bool = False
    has_started: bool = False
    startup_messages: bytes = b""
    """What came on stderr before the marker."""
    trailer: bytes = b""


async def on_thread(work: Callable[[threading.Event], _T]) -> _T:
    """Cancelling sets the event that `work` is given, and waits for it to clean up."""
    stop = threading.Event()
    result: concurrent.futures.Future[_T] = concurrent.futures.Future()

    def registered_work() -> _T:
        # The entry goes before the caller can hear of the end.
        try:
            return work(stop)
        finally:
            _running.pop(thread, None)

    def main() -> None:
        try:
            result.set_result(registered_work())
        except BaseException as error:
            result.set_exception(error)

    thread = threading.Thread(target=main, name="interpretthis process", daemon=True)
    _running[thread] = stop
    try:
        thread.start()
    except RuntimeError:
        del _running[thread]
        raise
    future = asyncio.wrap_future(result)
    try:
        return await asyncio.shield(future)
    except asyncio.CancelledError:
        stop.set()
        with contextlib.suppress(Exception):
            await asyncio.shield(future)
        raise


def run(
    command: Sequence[str],
    stdin: bytes,
    stop: threading.Event,
    *,
    timeout: float | None,
    max_output_bytes: int,
    marker: bytes = b"",
    trailer: tuple[bytes, int] = (b"", 0),
    before_kill: Callable[[], object] = lambda: None,
    **options: Any,
) -> Outcome:
    """Runs until the process ends, a limit is passed or `stop` is set, and then kills its whole group.

    The timeout counts from when `marker` has appeared on stderr. `trailer` is another marker and a cap: what follows
    that marker on stdout is kept apart, under that cap. `options` are those of `Popen`.
    """
    pipe = subprocess.PIPE
    process = subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True, **options
    )
    output = _Output(max_output_bytes, marker, trailer, stop)
    timed_out = False
    try:
        readers = [
            _start(output.read, process.stdout, output.stdout),
            _start(output.read, process.stderr, output.stderr),
        ]
        _start(_write, process.stdin, stdin)
        _start(_wait, process, stop)
        while not stop.is_set() and not timed_out:
            started_at = output.started_at
            allowed = _STARTUP_SECONDS if started_at is None else timeout
            left = 1.0 if allowed is None else (started_at or output.created_at) + allowed - time.monotonic()
            timed_out = left <= 0
            # Before the marker the deadline can still move closer.
            stop.wait(min(left, 0.05 if started_at is None else 1.0))
    finally:
        try:
            if process.poll() is None:
                before_kill()
        finally:
            _kill_group(process)
    code = process.wait()
    drained_by = time.monotonic() + _DRAIN_SECONDS
    for reader in readers:
        reader.join(max(0.0, drained_by - time.monotonic()))
    return Outcome(
        stdout=bytes(output.stdout),
        stderr=bytes(output.stderr),
        exit_code=128 - code if code < 0 else code,
        timed_out=timed_out,
        truncated=output.is_cut,
        has_started=output.started_at is not None,
        startup_messages=output.startup_messages,
        trailer=bytes(output.trailer or b""),
    )


class _Output:
    """The two streams of a process, under one cap."""

    def __init__(self, max_bytes: int, marker: bytes, trailer: tuple[bytes, int], stop: threading.Event) -> None:
        self.trailer: bytearray | None = None
        self._trailer_marker, self._trailer_room = trailer
        # The end of stdout so far, if that may be the start of the trailer's marker.
        self._undecided = b""
        self.stdout, self.stderr, self.startup_messages = bytearray(), bytearray(), b""
        self.is_cut = False
        self.created_at = time.monotonic()
        self.started_at = None if marker else self.created_at
        self._room, self._marker, self._stop = max_bytes, marker, stop
        self._lock = threading.Lock()

    def read(self, pipe: IO[bytes], kept: bytearray) -> None:
        with pipe:
            # Output past the cap is read and dropped until the kill: a full pipe can hold up `docker kill`.
            while chunk := pipe.read(65536):
                if kept is self.stderr and self.started_at is None:
                    chunk = self._after_marker(chunk)
                self._keep(kept, self._before_trailer(chunk) if kept is self.stdout and self._trailer_marker else chunk)
            if kept is self.stdout:
                self._keep(kept, self._undecided)

    def _keep(self, kept: bytearray, chunk: bytes) -> None:
        with self._lock:
            kept += chunk[: self._room]
            self.is_cut |= len(chunk) > self._room
            self._room = max(0, self._room - len(chunk))
        if self.is_cut:
            self._stop.set()

    def _before_trailer(self, chunk: bytes) -> bytes:
        output, marker = b"", self._trailer_marker
        if self.trailer is None:
            output, found, chunk = (self._undecided + chunk).partition(marker)
            if not found:
                held = max(length for length in range(len(marker)) if output.endswith(marker[:length]))
                self._undecided = output[len(output) - held :]
                return output[: len(output) - held]
            self.trailer, self._undecided = bytearray(), b""
        self.is_cut |= len(self.trailer) + len(chunk) > self._trailer_room
        if not self.is_cut:
            self.trailer += chunk
        return output

    def _after_marker(self, chunk: bytes) -> bytes:
        before, marker, after = (self.startup_messages + chunk).partition(self._marker)
        self.startup_messages = before[-_MAX_STARTUP_BYTES:]
        if marker:
            self.started_at = time.monotonic()
        return after


def _start(target: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=target, args=arguments, name="interpretthis pipe", daemon=True)
    thread.start()
    return thread


def _write(pipe: IO[bytes], data: bytes) -> None:
    rest = memoryview(data)
    with contextlib.suppress(OSError), pipe:  # The process ended early, and its exit code says why.
        while rest:
            rest = rest[pipe.write(rest) :]


def _wait(process: subprocess.Popen[bytes], stop: threading.Event) -> None:
    process.wait()
    stop.set()


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)


@atexit.register
def _stop_all() -> None:
    running = list(_running.items())
    for _, stop in running:
        stop.set()
    deadline = time.monotonic() + _EXIT_SECONDS
    for thread, _ in running:
        if thread.is_alive():
            thread.join(max(0.0, deadline - time.monotonic()))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_running.clear)
