"""The results of calls that threads make, and waiting for them."""

from collections import namedtuple

import _sandbox
import _threads
from _structure import generic_alias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED = "FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED"

DoneAndNotDoneFutures = namedtuple("DoneAndNotDoneFutures", "done not_done", module="concurrent.futures")


class CancelledError(Exception):
    pass


class InvalidStateError(Exception):
    pass


class Future:
    def __init__(self) -> None:
        self._state = "pending"
        self._result: Any = None
        self._exception: BaseException | None = None
        # Functions to call once it is done, and the lists of `wait` and `as_completed`, to join once it has ended.
        self._callbacks: list[Any] = []

    def _is_done(self) -> bool:
        return self._state not in ("pending", "running")

    def _has_ended(self) -> bool:
        """One that is cancelled is only "withdrawn" until its executor has come to it."""
        return self._state in ("finished", "cancelled")

    def done(self) -> bool:
        if not self._is_done():
            _threads.let_others_run()
        return self._is_done()

    def running(self) -> bool:
        return not self.done() and self._state == "running"

    def cancelled(self) -> bool:
        return self._state in ("withdrawn", "cancelled")

    def cancel(self) -> bool:
        if self._state == "pending":
            self._end("withdrawn")
        return self.cancelled()

    def exception(self, timeout: float | None = None) -> BaseException | None:
        if not _threads.wait_until(self._is_done, timeout):
            raise TimeoutError
        if self.cancelled():
            raise CancelledError
        return self._exception

    def result(self, timeout: float | None = None) -> Any:
        if (error := self.exception(timeout)) is not None:
            raise error
        return self._result

    def add_done_callback(self, fn: Callable[[Future], object]) -> None:
        if self._is_done():
            self._call_back(fn)
        else:
            self._callbacks.append(fn)

    def set_running_or_notify_cancel(self) -> bool:
        if self._state == "pending":
            self._state = "running"
            return True
        if self._state != "withdrawn":
            raise RuntimeError("Future in unexpected state")
        self._state = "cancelled"
        self._announce()
        return False

    def set_result(self, result: object) -> None:
        self._end("finished", result)

    def set_exception(self, exception: BaseException) -> None:
        self._end("finished", None, exception)

    def _end(self, state: str, result: object = None, exception: BaseException | None = None) -> None:
        if self._is_done():
            names = {"withdrawn": "CANCELLED", "cancelled": "CANCELLED_AND_NOTIFIED", "finished": "FINISHED"}
            raise InvalidStateError(f"{names[self._state]}: {self!r}")
        self._state, self._result, self._exception = state, result, exception
        self._announce()

    def _announce(self) -> None:
        entries, self._callbacks = self._callbacks, []
        for ended in [entry for entry in entries if type(entry) is list]:
            self._join(ended)
        for callback in [entry for entry in entries if type(entry) is not list]:
            self._call_back(callback)

    def _join(self, ended: list[Future]) -> None:
        """Adds itself to the list once it has ended."""
        if self._has_ended():
            ended.append(self)
        else:
            self._callbacks.append(ended)

    def _call_back(self, callback: Callable[[Future], object]) -> None:
        try:
            callback(self)
        except Exception as error:
            report = "".join(_sandbox.format_exception(error))
            _sandbox.write_stderr(f"exception calling callback for {self!r}\n{report}")

    def __repr__(self) -> str:
        verb, outcome = ("returned", self._result) if self._exception is None else ("raised", self._exception)
        detail = f" {verb} {type(outcome).__name__}" if self._state == "finished" else ""
        state = "cancelled" if self.cancelled() else self._state
        return f"<{type(self).__name__} at {id(self):#x} state={state}{detail}>"

    def __class_getitem__(cls, item: object) -> Any:
        return generic_alias(cls, item)


def _in_order_of_ending(futures: Iterable[Future]) -> tuple[int, list[Future]]:
    """How many there are, and a list that gets each when it has ended."""
    distinct = dict.fromkeys(futures)
    ended: list[Future] = []
    for future in distinct:
        future._join(ended)
    return len(distinct), ended


def wait(fs: Iterable[Future], timeout: float | None = None, return_when: str = ALL_COMPLETED) -> Any:
    if return_when not in (FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED):
        raise ValueError(f"Invalid return condition: {return_when!r}")
    futures = list(fs)
    count, ended = _in_order_of_ending(futures)

    def is_over() -> bool:
        if return_when == FIRST_EXCEPTION and any([future._exception is not None for future in ended]):
            return True
        return len(ended) >= (min(count, 1) if return_when == FIRST_COMPLETED else count)

    _threads.wait_until(is_over, timeout)
    return DoneAndNotDoneFutures(set(ended), set(futures) - set(ended))


class _Completions:
    def __init__(self, futures: Iterable[Future], timeout: float | None) -> None:
        self.count, self.ended = _in_order_of_ending(futures)
        self.given, self.deadline = 0, deadline_after(timeout)

    def __iter__(self) -> _Completions:
        return self

    def _has_more(self) -> bool:
        return len(self.ended) > self.given

    def __next__(self) -> Future:
        if self.given == self.count:
            raise StopIteration
        if not _threads.wait_until(self._has_more, time_until(self.deadline)):
            raise TimeoutError(f"{self.count - self.given} (of {self.count}) futures unfinished")
        self.given += 1
        return self.ended[self.given - 1]


def deadline_after(timeout: float | None) -> float | None:
    return None if timeout is None else _threads._now() + timeout


def time_until(deadline: float | None) -> float | None:
    return None if deadline is None else deadline - _threads._now()


def as_completed(fs: Iterable[Future], timeout: float | None = None) -> _Completions:
    return _Completions(fs, timeout)
