"""Levels, log records, and the formatters that turn records into text."""

import time

import _sandbox
from _fibers import scheduler

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = 0, 10, 20, 30, 40, 50

_level_names = {50: "CRITICAL", 40: "ERROR", 30: "WARNING", 20: "INFO", 10: "DEBUG", 0: "NOTSET"}
_levels = {"CRITICAL": 50, "FATAL": 50, "ERROR": 40, "WARN": 30, "WARNING": 30, "INFO": 20, "DEBUG": 10, "NOTSET": 0}
# When the first record was made. Importing a module, as loading a checkpoint does, may not read the clock.
_started: float | None = None


class _Style:
    """A way to write formats: the default, that of `basicConfig`, a pattern for any field, and how the time begins."""

    def __init__(self, plain: str, basic: str, field: str, time_fields: tuple[str, ...]) -> None:
        self.plain, self.basic, self.field, self.time_fields = plain, basic, field, time_fields


def _check_brace_fields(text: str) -> None:
    import re
    import string

    width = r"(?:\d+|\{\w+\})"
    spec_pattern = rf"(?:.?[<>=^])?[-+ ]?#?0?{width}?[,_]?(?:\.{width})?[bcdefgnosx%]?"
    try:
        for _, name, spec, conversion in string.Formatter().parse(text):
            if name and not re.fullmatch(r"\w+(?:\.\w+|\[[^]]+\])*", name):
                raise ValueError(f"invalid field name/expression: {name!r}")
            if conversion and conversion not in "rsa":
                raise ValueError(f"invalid conversion: {conversion!r}")
            if spec and not re.fullmatch(spec_pattern, spec, re.IGNORECASE):
                raise ValueError(f"bad specifier: {spec!r}")
    except ValueError as error:
        raise ValueError(f"invalid format: {error}") from None


STYLES = {
    "%": _Style(
        "%(message)s", BASIC_FORMAT, r"(?i)%\(\w+\)[#0+ -]*(\*|\d+)?(\.(\*|\d+))?[diouxefgcrsa%]", ("%(asctime)",)
    ),
    "{": _Style("{message}", "{levelname}:{name}:{message}", r"\{\w", ("{asctime",)),
    "$": _Style("${message}", "${levelname}:${name}:${message}", r"\$\{?\w", ("$asctime", "${asctime}")),
}


def addLevelName(level: int, levelName: str) -> None:
    """Give a level a name."""
    _level_names[level], _levels[levelName] = levelName, level


def getLevelName(level: Any) -> Any:
    """The name of a level, or the level of a name."""
    return _level_names.get(level, _levels.get(level, f"Level {level}"))


def getLevelNamesMapping() -> dict[str, int]:
    return dict(_levels)


def as_level(level: Any) -> int:
    if isinstance(level, int):
        return level
    if not isinstance(level, str):
        raise TypeError(f"Level not an integer or a valid string: {level!r}")
    if level not in _levels:
        raise ValueError(f"Unknown level: {level!r}")
    return _levels[level]


def check_style(style: str) -> None:
    if style not in STYLES:
        raise ValueError(f"Style must be one of: {','.join(STYLES)}")


class LogRecord:
    """One event, with where and when it was logged."""

    def __init__(
        self,
        name: str | None,
        level: Any,
        pathname: str,
        lineno: int,
        msg: Any,
        args: Any,
        exc_info: Any,
        func: str | None = None,
        sinfo: str | None = None,
        **kwargs: Any,
    ) -> None:
        global _started
        # A lone mapping supplies the named fields of the message.
        is_mapping = isinstance(args, tuple) and len(args) == 1 and hasattr(args[0], "keys") and args[0]
        self.name, self.msg, self.args = name, msg, args[0] if is_mapping else args
        self.levelname, self.levelno = getLevelName(level), level
        self.pathname, self.filename = pathname, pathname.rpartition("/")[2]
        self.module = self.filename.removesuffix(".py")
        self.exc_info = exc_info
        self.exc_text: str | None = None
        self.stack_info, self.lineno, self.funcName = sinfo, lineno, func
        nanoseconds = time.time_ns()
        self.created = nanoseconds / 1e9
        self.msecs = float(nanoseconds // 1_000_000 % 1000)
        _started = self.created if _started is None else _started
        self.relativeCreated = (self.created - _started) * 1000
        self.thread, self.threadName, self.processName, self.process = 1, "MainThread", "MainProcess", 1
        if (threads := scheduler()) is not None and threads.current.owner is not None:
            self.thread, self.threadName = threads.current.ident, threads.current.owner.name
        self.taskName = None

    def __repr__(self) -> str:
        return f'<LogRecord: {self.name}, {self.levelno}, {self.pathname}, {self.lineno}, "{self.msg}">'

    def getMessage(self) -> str:
        """The message with its arguments filled in."""
        return str(self.msg) % self.args if self.args else str(self.msg)


class Formatter:
    """Turns a record into text, by a format in `%`, `{` or `$` style."""

    converter = staticmethod(time.localtime)
    default_time_format = "%Y-%m-%d %H:%M:%S"
    default_msec_format = "%s,%03d"

    def __init__(
        self,
        fmt: str | None = None,
        datefmt: str | None = None,
        style: str = "%",
        validate: bool = True,
        *,
        defaults: dict[str, Any] | None = None,
    ) -> None:
        check_style(style)
        self._fmt = fmt or STYLES[style].plain
        self._style = style
        self._defaults = defaults or {}
        self.datefmt = datefmt
        if validate and STYLES[style].plain not in self._fmt:
            self._validate()

    def _validate(self) -> None:
        import re

        if self._style == "{":
            _check_brace_fields(self._fmt)
        if not re.search(STYLES[self._style].field, self._fmt):
            if self._style == "%":
                raise ValueError(f"Invalid format '{self._fmt}' for '%' style")
            raise ValueError("invalid format: no fields")

    def usesTime(self) -> bool:
        return any(field in self._fmt for field in STYLES[self._style].time_fields)

    def formatTime(self, record: Any, datefmt: str | None = None) -> str:
        moment = self.converter(record.created)
        text = time.strftime(datefmt or self.default_time_format, moment)
        return text if datefmt or not self.default_msec_format else self.default_msec_format % (text, record.msecs)

    def formatException(self, ei: Any) -> str:
        from traceback import format_exception

        return "".join(format_exception(ei[0], ei[1], ei[2])).removesuffix("\n")

    def formatStack(self, stack_info: str) -> str:
        return stack_info

    def formatMessage(self, record: Any) -> str:
        values = self._defaults | _sandbox.instance_state(record)
        try:
            if self._style == "$":
                from string import Template

                return Template(self._fmt).substitute(values)
            return self._fmt % values if self._style == "%" else self._fmt.format_map(values)
        except KeyError as error:
            raise ValueError(f"Formatting field not found in record: {error}")  # noqa: B904

    def format(self, record: Any) -> str:
        """The formatted message, then any exception and stack, each from a new line."""
        record.message = record.getMessage()
        if self.usesTime():
            record.asctime = self.formatTime(record, self.datefmt)
        text = self.formatMessage(record)
        if record.exc_info and not record.exc_text:
            record.exc_text = self.formatException(record.exc_info)
        for detail in (record.exc_text, record.stack_info and self.formatStack(record.stack_info)):
            if detail:
                text = text.removesuffix("\n") + "\n" + detail
        return text


class BufferingFormatter:
    """Formats several records, between a header and a footer."""

    def __init__(self, linefmt: Formatter | None = None) -> None:
        self.linefmt = linefmt or Formatter()

    def formatHeader(self, records: Any) -> str:
        return ""

    def formatFooter(self, records: Any) -> str:
        return ""

    def format(self, records: Any) -> str:
        if not records:
            return ""
        return self.formatHeader(records) + "".join(map(self.linefmt.format, records)) + self.formatFooter(records)


def _saved_state() -> Any:
    return {"names": _level_names, "levels": _levels, "started": _started}


def _restore_state(state: Any) -> None:
    global _level_names, _levels, _started
    _level_names, _levels, _started = state["names"], state["levels"], state["started"]
