"""Loggers, which form a tree by their dotted names and pass records to handlers."""

import _sandbox  # type: ignore[import-not-found]
from _log_handlers import (
    FileHandler,
    Filter,
    Filterer,
    Handler,
    NullHandler,
    StreamHandler,
    getHandlerByName,
    getHandlerNames,
)
from _log_records import (
    BASIC_FORMAT,
    STYLES,
    BufferingFormatter,
    Formatter,
    LogRecord,
    addLevelName,
    as_level,
    check_style,
    getLevelName,
    getLevelNamesMapping,
)
from _standard_error import STDERR
from _structure import generic_alias

__all__ = [
    "BASIC_FORMAT", "CRITICAL", "DEBUG", "ERROR", "FATAL", "INFO", "NOTSET", "WARN", "WARNING", "BufferingFormatter",
    "FileHandler", "Filter", "Filterer", "Formatter", "Handler", "LogRecord", "Logger", "LoggerAdapter", "NullHandler",
    "RootLogger", "StreamHandler", "addLevelName", "basicConfig", "captureWarnings", "critical", "debug", "disable",
    "error", "exception", "fatal", "getHandlerByName", "getHandlerNames", "getLevelName", "getLevelNamesMapping",
    "getLogRecordFactory", "getLogger", "getLoggerClass", "info", "lastResort", "log", "makeLogRecord",
    "raiseExceptions", "root", "setLogRecordFactory", "setLoggerClass", "shutdown", "warn", "warning",
]  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = 0, 10, 20, 30, 40, 50
WARN, FATAL = WARNING, CRITICAL

raiseExceptions = True
lastResort: Any = StreamHandler(STDERR)
lastResort.level = WARNING

_loggers: dict[str, Logger] = {}
_record_factory: Any = LogRecord
_disabled_up_to = NOTSET
_displaced_showwarning: Any = None


class _LevelMethods:
    """A method for each level, given `_at_level`."""

    _at_level: Any

    def debug(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self._at_level(DEBUG, msg, args, kwargs)

    def info(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self._at_level(INFO, msg, args, kwargs)

    def warning(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self._at_level(WARNING, msg, args, kwargs)

    def warn(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        _deprecate_warn("method")
        self.warning(msg, *args, **kwargs)

    def error(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self._at_level(ERROR, msg, args, kwargs)

    def exception(self, msg: Any, *args: Any, exc_info: Any = True, **kwargs: Any) -> None:
        self.error(msg, *args, exc_info=exc_info, **kwargs)

    def critical(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self._at_level(CRITICAL, msg, args, kwargs)

    fatal = critical


def _deprecate_warn(kind: str) -> None:
    import warnings

    warnings.warn(f"The 'warn' {kind} is deprecated, use 'warning' instead", DeprecationWarning, 1)


def _exception_details(given: Any) -> Any:
    if not given or isinstance(given, tuple):
        return given
    error = given if isinstance(given, BaseException) else _sandbox.current_exception()
    return (None, None, None) if error is None else (type(error), error, error.__traceback__)


class Logger(Filterer, _LevelMethods):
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

    def _reachable_handlers(self) -> Iterator[Handler]:
        logger: Logger | None = self
        while logger is not None:
            yield from logger.handlers
            logger = logger.parent if logger.propagate else None

    def callHandlers(self, record: Any) -> None:
        for handler in list(self._reachable_handlers()) or filter(None, [lastResort]):
            if record.levelno >= handler.level:
                handler.handle(record)

    def hasHandlers(self) -> bool:
        return bool(list(self._reachable_handlers()))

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


class LoggerAdapter(_LevelMethods):
    """A logger that adds context to each record."""

    __class_getitem__ = classmethod(generic_alias)

    def __init__(self, logger: Any, extra: Any = None, merge_extra: bool = False) -> None:
        self.logger, self.extra, self.merge_extra = logger, extra, merge_extra

    def process(self, msg: Any, kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        given = kwargs.get("extra") if self.merge_extra else None
        kwargs["extra"] = self.extra if given is None else {**(self.extra or {}), **given}
        return msg, kwargs

    def log(self, level: int, msg: Any, *args: Any, **kwargs: Any) -> None:
        if self.isEnabledFor(level):
            msg, kwargs = self.process(msg, kwargs)
            self.logger.log(level, msg, *args, **kwargs)

    def _at_level(self, level: int, msg: Any, args: Any, kwargs: dict[str, Any]) -> None:
        self.log(level, msg, *args, **kwargs)

    def getEffectiveLevel(self) -> Any:
        return self.logger.getEffectiveLevel()

    def hasHandlers(self) -> Any:
        return self.logger.hasHandlers()

    def isEnabledFor(self, level: int) -> Any:
        return self.logger.isEnabledFor(level)

    def setLevel(self, level: int | str) -> None:
        self.logger.setLevel(level)

    @property
    def name(self) -> Any:
        return self.logger.name

    @property
    def manager(self) -> Any:
        return self.logger.manager

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"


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
Logger.manager = _Manager()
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


def basicConfig(**kwargs: Any) -> None:
    """Give the root logger a handler, unless it has one and `force` is not set."""
    if kwargs.pop("force", False):
        for handler in root.handlers:
            handler.close()
        root.handlers = []
    if root.handlers:
        return
    handlers = kwargs.pop("handlers", None)
    if handlers is not None and ("stream" in kwargs or "filename" in kwargs):
        raise ValueError("'stream' or 'filename' should not be specified together with 'handlers'")
    if "stream" in kwargs and "filename" in kwargs:
        raise ValueError("'stream' and 'filename' should not be specified together")
    mode, encoding = kwargs.pop("filemode", "a"), kwargs.pop("encoding", None)
    errors = kwargs.pop("errors", "backslashreplace")
    if filename := kwargs.pop("filename", None):
        handlers = [FileHandler(filename, mode, encoding, errors=errors)]
    elif handlers is None:
        handlers = [StreamHandler(kwargs.pop("stream", None))]
    style = kwargs.pop("style", "%")
    check_style(style)
    formatter = Formatter(kwargs.pop("format", STYLES[style][1]), kwargs.pop("datefmt", None), style)
    for handler in handlers:
        handler.formatter = handler.formatter or formatter
        root.addHandler(handler)
    if (level := kwargs.pop("level", None)) is not None:
        root.setLevel(level)
    if kwargs:
        raise ValueError(f"Unrecognised argument(s): {', '.join(kwargs)}")


def _through_root(name: str) -> Any:
    def function(*args: Any, **kwargs: Any) -> None:
        basicConfig()
        getattr(root, name)(*args, **kwargs)

    function.__name__ = function.__qualname__ = name
    return function


debug, info, warning, error, exception, critical, fatal, log = map(
    _through_root, ("debug", "info", "warning", "error", "exception", "critical", "fatal", "log")
)


def warn(msg: Any, *args: Any, **kwargs: Any) -> None:
    _deprecate_warn("function")
    warning(msg, *args, **kwargs)


def disable(level: int | str = CRITICAL) -> None:
    """Drop every record of this level and below, whatever the loggers' own levels."""
    global _disabled_up_to
    _disabled_up_to = as_level(level)


def shutdown() -> None:
    """Flush and close the handlers of every logger."""
    for logger in (root, *_loggers.values()):
        for handler in logger.handlers:
            handler.flush()
            handler.close()


def _log_warning(message: Any, category: Any, filename: str, lineno: int, file: Any = None, line: Any = None) -> None:
    from warnings import formatwarning

    logger = getLogger("py.warnings")
    if not logger.handlers:
        logger.addHandler(NullHandler())
    logger.warning(formatwarning(message, category, filename, lineno, line))


def captureWarnings(capture: bool) -> None:
    """Send warnings to the logger `py.warnings`, or stop doing so."""
    global _displaced_showwarning
    import warnings

    if capture and _displaced_showwarning is None:
        _displaced_showwarning, warnings.showwarning = warnings.showwarning, _log_warning
    elif not capture and _displaced_showwarning is not None:
        _displaced_showwarning, warnings.showwarning = None, _displaced_showwarning


def _saved_state() -> Any:
    """What a checkpoint keeps. It refers to the root logger only by name, so the root's attributes go here."""
    settings = _logger_class, _record_factory, _disabled_up_to, raiseExceptions, _displaced_showwarning
    return _sandbox.instance_state(root), _loggers, settings


def _restore_state(state: Any) -> None:
    global _loggers, _logger_class, _record_factory, _disabled_up_to, raiseExceptions, _displaced_showwarning
    root_attributes, _loggers, settings = state
    _logger_class, _record_factory, _disabled_up_to, raiseExceptions, _displaced_showwarning = settings
    _sandbox.set_instance_state(root, root_attributes)
