"""Filters, and the handlers that write log records out."""

import _sandbox
from _log_records import Formatter, LogRecord, as_level, getLevelName
from _streams import current_stderr
from _structure import generic_alias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PLAIN = Formatter()
_named: dict[str, Handler] = {}


class Filter:
    """Passes the records of one logger and of its descendants."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.nlen = len(name)

    def filter(self, record: Any) -> Any:
        return not self.name or f"{record.name}.".startswith(f"{self.name}.")


class Filterer:
    """The base of loggers and handlers, which both have filters and a level."""

    level = 0

    def __init__(self) -> None:
        self.filters: list[Any] = []

    def setLevel(self, level: int | str) -> None:
        self.level = as_level(level)

    def addFilter(self, filter: Any) -> None:
        if filter not in self.filters:
            self.filters.append(filter)

    def removeFilter(self, filter: Any) -> None:
        if filter in self.filters:
            self.filters.remove(filter)

    def filter(self, record: Any) -> Any:
        """The record, which a filter may have replaced, or False if one refused it."""
        for each in self.filters:
            verdict = getattr(each, "filter", each)(record)
            if not verdict:
                return False
            if isinstance(verdict, LogRecord):
                record = verdict
        return record


class _IdleLock:
    """Threads take turns, so there is nothing to lock."""

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        return True

    __enter__ = acquire

    def release(self, *details: object) -> None:
        pass

    __exit__ = release


_LOCK = _IdleLock()


class Handler(Filterer):
    """Sends records somewhere. A subclass defines `emit`."""

    lock = _LOCK

    def __init__(self, level: int | str = 0) -> None:
        super().__init__()
        self.level = as_level(level)
        self.formatter: Formatter | None = None
        self._name: str | None = None

    def get_name(self) -> str | None:
        return self._name

    def set_name(self, name: str | None) -> None:
        _named.pop(self._name or "", None)
        self._name = name
        if name:
            _named[name] = self

    name = property(get_name, set_name)

    def setFormatter(self, fmt: Formatter | None) -> None:
        self.formatter = fmt

    def format(self, record: Any) -> str:
        return (self.formatter or _PLAIN).format(record)

    def handle(self, record: Any) -> Any:
        verdict = self.filter(record)
        if verdict:
            self.emit(verdict if isinstance(verdict, LogRecord) else record)
        return verdict

    def emit(self, record: Any) -> None:
        raise NotImplementedError("emit must be implemented by Handler subclasses")

    def handleError(self, record: Any) -> None:
        """Report, and otherwise ignore, the exception that `emit` is handling."""
        import logging
        from traceback import format_exc, format_stack

        if logging.raiseExceptions:
            details = f"Message: {record.msg!r}\nArguments: {record.args}\n"
            stack = "".join(format_stack())
            current_stderr().write(f"--- Logging error ---\n{format_exc()}Call stack:\n{stack}{details}")

    def flush(self) -> None:
        pass

    def close(self) -> None:
        _named.pop(self._name or "", None)

    def createLock(self) -> None:
        pass

    acquire = release = createLock

    def __repr__(self) -> str:
        return f"<{type(self).__name__} ({getLevelName(self.level)})>"


class NullHandler(Handler):
    """Drops every record."""

    def emit(self, record: Any) -> None:
        pass

    handle = emit


class StreamHandler(Handler):
    """Writes records to a stream, by default standard error."""

    terminator = "\n"
    __class_getitem__ = classmethod(generic_alias)

    def __init__(self, stream: Any = None) -> None:
        super().__init__()
        self.stream = current_stderr() if stream is None else stream

    def setStream(self, stream: Any) -> Any:
        """Change the stream. Returns the old one, or None if it is the same."""
        if stream is self.stream:
            return None
        self.flush()
        previous, self.stream = self.stream, stream
        return previous

    def flush(self) -> None:
        if hasattr(self.stream, "flush"):
            self.stream.flush()

    def emit(self, record: Any) -> None:
        try:
            self.stream.write(self.format(record) + self.terminator)
            self.flush()
        except RecursionError:
            raise
        except Exception:
            self.handleError(record)

    def __repr__(self) -> str:
        name = str(getattr(self.stream, "name", ""))
        return f"<{type(self).__name__} {name and name + ' '}({getLevelName(self.level)})>"


class _StderrHandler(StreamHandler):
    """Writes to whatever standard error is at the time, where a StreamHandler keeps what it was at first."""

    def __init__(self, level: int) -> None:
        Handler.__init__(self, level)

    @property
    def stream(self) -> Any:
        return current_stderr()


class FileHandler(StreamHandler):
    """Writes records to a file of the workspace."""

    def __init__(
        self, filename: Any, mode: str = "a", encoding: Any = None, delay: bool = False, errors: Any = None
    ) -> None:
        import _files  # type: ignore[import-not-found]

        if not _files.is_mounted():
            _sandbox.unsupported("logging", "there are no files to log to: use StreamHandler, with io.StringIO")
        from os.path import abspath

        super().__init__()
        self.baseFilename, self.mode, self.encoding, self.errors = abspath(filename), mode, encoding, errors
        self.delay = delay
        self._closed = False
        self.stream = None if delay else self._open()

    def _open(self) -> Any:
        return open(self.baseFilename, self.mode, encoding=self.encoding, errors=self.errors)

    def emit(self, record: Any) -> None:
        # Opening it again for writing would erase the log.
        if self.stream is None and not (self._closed and self.mode == "w"):
            self.stream = self._open()
        if self.stream is not None:
            super().emit(record)

    def close(self) -> None:
        stream, self.stream, self._closed = self.stream, None, True
        if stream is not None:
            stream.close()
        super().close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.baseFilename} ({getLevelName(self.level)})>"


def getHandlerByName(name: str) -> Handler | None:
    return _named.get(name)


def getHandlerNames() -> frozenset[str]:
    return frozenset(_named)


def _saved_state() -> Any:
    return _named


def _restore_state(state: Any) -> None:
    global _named
    _named = state
