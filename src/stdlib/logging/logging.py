"""Logging: its configuration, and the functions that log through the root logger."""

from _log_handlers import (
    FileHandler,
    Filter,
    Filterer,
    Handler,
    NullHandler,
    StreamHandler,
    _StderrHandler,
    getHandlerByName,
    getHandlerNames,
)
from _log_records import (
    BASIC_FORMAT,
    CRITICAL,
    DEBUG,
    ERROR,
    INFO,
    NOTSET,
    STYLES,
    WARNING,
    BufferingFormatter,
    Formatter,
    LogRecord,
    addLevelName,
    check_style,
    getLevelName,
    getLevelNamesMapping,
)
from _loggers import (
    Logger,
    RootLogger,
    deprecate_warn,
    disable,
    getLogger,
    getLoggerClass,
    getLogRecordFactory,
    makeLogRecord,
    root,
    setLoggerClass,
    setLogRecordFactory,
    shutdown,
)
from _structure import export

# ruff: noqa: F822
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
    from typing import Any

WARN, FATAL = WARNING, CRITICAL

raiseExceptions = True
lastResort: Any = _StderrHandler(WARNING)

_displaced_showwarning: Any = None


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
    formatter = Formatter(kwargs.pop("format", STYLES[style].basic), kwargs.pop("datefmt", None), style)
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
    deprecate_warn("function")
    warning(msg, *args, **kwargs)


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


def _load(name: str) -> Any:
    from _log_adapter import LoggerAdapter

    return LoggerAdapter


def __getattr__(name: str) -> object:
    return export(__name__, name, _load)


def _saved_state() -> Any:
    return {"displaced_showwarning": _displaced_showwarning}


def _restore_state(state: Any) -> None:
    global _displaced_showwarning
    _displaced_showwarning = state["displaced_showwarning"]
