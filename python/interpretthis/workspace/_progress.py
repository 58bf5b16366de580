"""Shows how far a long commit has come, if standard error is a terminal."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from .._native import Progress

_QUIET_SECONDS = 0.5
_INTERVAL_SECONDS = 0.1
_WIDTH = 30


@contextmanager
def watched(is_wanted: bool) -> Iterator[Progress]:
    progress, has_ended, stream = Progress(), threading.Event(), sys.stderr
    if not (is_wanted and _is_terminal(stream)):
        yield progress
        return
    painter = threading.Thread(target=_paint, args=(progress, has_ended, stream), daemon=True)
    painter.start()
    try:
        yield progress
    finally:
        has_ended.set()
        painter.join()


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and not getattr(stream, "closed", False) and getattr(stream, "isatty", bool)()


def _paint(progress: Progress, has_ended: threading.Event, stream: TextIO) -> None:
    line = ""
    with suppress(OSError, ValueError):
        while not has_ended.wait(_INTERVAL_SECONDS if line else _QUIET_SECONDS):
            fraction = progress.fraction()
            line = f"committing [{'#' * int(fraction * _WIDTH):{_WIDTH}}] {fraction:4.0%}"
            print(f"\r{line}", end="", file=stream, flush=True)
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=stream, flush=True)
