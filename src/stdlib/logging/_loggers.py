"""Loggers, which form a tree by their dotted names and pass records to handlers."""

import _sandbox
from _log_handlers import Filterer, Handler
from _log_records import CRITICAL, DEBUG, ERROR, INFO, NOTSET, WARNING, LogRecord, as_level, getLevelName

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_loggers: dict[str, Logger] = {}
_record_factory: Any = LogRecord
_disabled_up_to = NOTSET


class LevelMethods:
    """A method for each level, given `_at_level`."""

    _at_level: Any

    def debug(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self._at_level(DEBUG, msg, args, kwargs)

    def info(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self._at_level(INFO, msg, args, kwargs)

    def warning(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self._at_level(WARNING, msg, args, kwargs)

    def warn(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        deprecate_warn("method")
        self.warning(msg, *args, **kwargs)

    def error(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self._at_level(ERROR, msg, args, kwargs)

    def exception(self, msg: Any, *args: Any, exc_info: Any = True, **kwargs: Any) -> None:
        self.error(msg, *args, exc_info=exc_info, **kwargs)

    def critical(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self._at_level(CRITICAL, msg, args, kwargs)

    def fatal(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self.critical(msg, *args, **kwargs)


def deprecate_warn(kind: str) -> None:
    import warnings

    warnings.warn(f"The 'warn' {kind} is deprecated, use 'warning' instead", DeprecationWarning, 1)


def _exception_details(given: Any) -> Any:
    if not given or isinstance(given, tuple):
        return given
    error = given if isinstance(given, BaseException) else _sandbox.current_exception()
    return (None, None, None) if error is None else (type(error), error, error.__traceback__)


class Logger(Filterer, LevelMethods):
    """A named source of records. Get one from `getLogger`."""

    root: RootLogger
    manager: _Manager

    def __init__(self, name: str, level: int | str = NOTSET) -> None:
        super().__init__()
        self.name = name
        self.level = as_level(level)
        self.parent: Logger | None = None
        self.propagate = True
        self.handlers: list[Handler] = []
        self.disabled = False

    def getEffectiveLevel(self) -> int:
        """Its own level, or else that of the nearest ancestor that has one."""
        logger = self
        while not logger.level and logger.parent is not None:
            logger = logger.parent
        return logger.level

    def isEnabledFor(self, level: int) -> bool:
        return not self.disabled and level > _disabled_up_to and level >= self.getEffectiveLevel()

    def log(self, level: Any, msg: Any, *args: Any, **kwargs: Any) -> None:
        if not isinstance(level, int):
            raise TypeError("level must be an integer")
        self._at_level(level, msg, args, kwargs)

    def _at_level(self, level: int, msg: Any, args: Any, kwargs: dict[str, Any]) -> None:
        if self.isEnabledFor(level):
            self._log(level, msg, args, **kwargs)

    def _log(
        self,
        level: int,
        msg: Any,
        args: Any,
        exc_info: Any = None,
        extra: Any = None,
        stack_info: bool = False,
        stacklevel: int = 1,
    ) -> None:
        filename, lineno, function, stack = self.findCaller(stack_info, stacklevel)
        details = _exception_details(exc_info)
        self.handle(self.makeRecord(self.name, level, filename, lineno, msg, args, details, function, extra, stack))

    def findCaller(self, stack_info: bool = False, stacklevel: int = 1) -> tuple[str, int, str, str | None]:
        stack = _sandbox.stack() or [("(unknown file)", 0, "(unknown function)", "")]
        stack = stack[: max(len(stack) - stacklevel + 1, 1)]
        shown = None
        if stack_info:
            from traceback import format_list

            shown = "Stack (most recent call last):\n" + "".join(format_list(stack)).removesuffix("\n")
        filename, lineno, function, _ = stack[-1]
        return filename, lineno, function, shown

    def makeRecord(
        self,
        name: str,
        level: int,
        fn: str,
        lno: int,
        msg: Any,
        args: Any,
        exc_info: Any,
        func: str | None = None,
        extra: Any = None,
        sinfo: str | None = None,
    ) -> Any:
        record = _record_factory(name, level, fn, lno, msg, args, exc_info, func, sinfo)
        if extra is not None:
            taken = {"message", "asctime", *_sandbox.instance_state(record)}
            for key in taken.intersection(extra):
                raise KeyError(f"Attempt to overwrite {key!r} in LogRecord")
            _sandbox.set_instance_state(record, {key: extra[key] for key in extra})
        return record

    def handle(self, record: Any) -> None:
        if not self.disabled and (verdict := self.filter(record)):
            self.callHandlers(verdict if isinstance(verdict, LogRecord) else record)

    def _reachable_handlers(self) -> list[Handler]:
        handlers: list[Handler] = []
        logger: Logger | None = self
        while logger is not None:
            handlers += logger.handlers
            logger = logger.parent if logger.propagate else None
        return handlers

    def callHandlers(self, record: Any) -> None:
        handlers: list[Any] = self._reachable_handlers()
        if not handlers:
            # A script can replace it there.
            from logging import lastResort

            handlers = [lastResort] if lastResort else []
        for handler in handlers:
            if record.levelno >= handler.level:
                handler.handle(record)

    def hasHandlers(self) -> bool:
        return bool(self._reachable_handlers())

    def addHandler(self, hdlr: Handler) -> None:
        if hdlr not in self.handlers:
            self.handlers.append(hdlr)

    def removeHandler(self, hdlr: Handler) -> None:
        # A new list, so that a loop over the old one may remove each handler.
        self.handlers = [handler for handler in self.handlers if handler is not hdlr]

    def getChild(self, suffix: str) -> Logger:
        return getLogger(suffix if self is root else f"{self.name}.{suffix}")

    def getChildren(self) -> set[Logger]:
        own_name = "" if self is root else self.name
        return {logger for name, logger in _loggers.items() if name.rpartition(".")[0] == own_name}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"

    def __reduce__(self) -> tuple[Any, ...]:
        return getLogger, (self.name,)


class RootLogger(Logger):
    """The ancestor of every other logger."""

    def __init__(self, level: int) -> None:
        super().__init__("root", level)


class _Manager:
    """What scripts read from `Logger.manager`."""

    @property
    def loggerDict(self) -> dict[str, Logger]:
        return _loggers

    @property
    def disable(self) -> int:
        return _disabled_up_to

    def getLogger(self, name: str) -> Logger:
        return getLogger(name)


root = Logger.root = RootLogger(WARNING)
_MANAGER = Logger.manager = _Manager()
_logger_class = Logger


def getLogger(name: Any = None) -> Logger:
    """The logger of this name, made on first use; the root if there is no name."""
    if not name or name == "root":
        return root
    if not isinstance(name, str):
        raise TypeError("A logger name must be a string")
    if name not in _loggers:
        logger = _logger_class(name)
        ancestor = name
        while (ancestor := ancestor.rpartition(".")[0]) and ancestor not in _loggers:
            pass
        logger.parent = _loggers.get(ancestor, root)
        for other_name, other in _loggers.items():
            if other.parent is logger.parent and other_name.startswith(name + "."):
                other.parent = logger
        _loggers[name] = logger
    return _loggers[name]


def getLoggerClass() -> type[Logger]:
    return _logger_class


def setLoggerClass(klass: Any) -> None:
    global _logger_class
    if not issubclass(klass, Logger):
        raise TypeError(f"logger not derived from logging.Logger: {klass.__name__}")
    _logger_class = klass


def getLogRecordFactory() -> Any:
    return _record_factory


def setLogRecordFactory(factory: Any) -> None:
    global _record_factory
    _record_factory = factory


def makeLogRecord(dict: Any) -> Any:
    """A record that has these attributes."""
    record = _record_factory(None, None, "", 0, "", (), None, None)
    _sandbox.set_instance_state(record, {**dict})
    return record


def disable(level: int | str = CRITICAL) -> None:
    """Drop every record of this level and below, whatever the loggers' own levels."""
    global _disabled_up_to
    _disabled_up_to = as_level(level)


def attached_handlers() -> list[Handler]:
    return [handler for logger in (root, *_loggers.values()) for handler in logger.handlers]


def shutdown(handlerList: Any = None) -> None:
    """Flush and close the handlers of every logger, or those that a list of weak references leads to."""
    for handler in attached_handlers() if handlerList is None else [each() for each in reversed(handlerList)]:
        if handler is not None:
            handler.flush()
            handler.close()


def _saved_state() -> Any:
    return {
        # A checkpoint refers to the root logger only by name.
        "root": _sandbox.instance_state(root),
        "loggers": _loggers,
        "logger_class": _logger_class,
        "record_factory": _record_factory,
        "disabled_up_to": _disabled_up_to,
    }


def _restore_state(state: Any) -> None:
    global _loggers, _logger_class, _record_factory, _disabled_up_to
    _sandbox.set_instance_state(root, state["root"])
    _loggers, _disabled_up_to = state["loggers"], state["disabled_up_to"]
    _logger_class, _record_factory = state["logger_class"], state["record_factory"]
