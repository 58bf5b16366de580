"""The threads that child processes are run from."""

import asyncio
import concurrent.futures
import contextlib
import threading

import pytest

from interpretthis.tools import _process

PATIENCE = 30


@pytest.mark.parametrize("ending", ["returns", "raises", "is cancelled"])
def test_work_no_longer_counts_as_running_when_its_caller_hears_of_the_end(monkeypatch, ending):
    threads, registered = [], []

    def watching(hand_over):
        def watched(future, outcome):
            if threading.current_thread() in threads:
                registered.append(threading.current_thread() in _process._running)
            hand_over(future, outcome)

        return watched

    for name in "set_result", "set_exception":
        monkeypatch.setattr(concurrent.futures.Future, name, watching(getattr(concurrent.futures.Future, name)))

    def work(stop):
        threads.append(threading.current_thread())
        registered.append(threading.current_thread() in _process._running)
        if ending == "raises":
            raise OSError("no such program")
        return ending == "is cancelled" and stop.wait(PATIENCE)

    async def main():
        async with asyncio.timeout(0 if ending == "is cancelled" else PATIENCE):
            await _process.on_thread(work)

    error = {"raises": "no such program", "is cancelled": "^$"}.get(ending)
    with pytest.raises(OSError, match=error) if error else contextlib.nullcontext():
        asyncio.run(main())
    assert registered == [True, False]


def test_a_thread_that_cannot_start_does_not_count_as_running(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    with pytest.raises(RuntimeError, match="can't start new thread"):
        asyncio.run(_process.on_thread(lambda stop: None))
    assert _process._running == {}
