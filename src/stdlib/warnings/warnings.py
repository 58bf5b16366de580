"""Warnings, and the filters that decide whether one is shown, ignored or raised."""

import _sandbox
from _streams import current_stderr

__all__ = [
    "WarningMessage", "catch_warnings", "deprecated", "filters", "filterwarnings", "formatwarning", "resetwarnings",
    "showwarning", "simplefilter", "warn", "warn_explicit",
]  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ACTIONS = ("error", "ignore", "always", "all", "default", "module", "once")

# Each is `(action, message pattern, category, module pattern, line)`. The first that matches decides.
filters: list[tuple[str, Any, Any, Any, int]] = [
    ("default", None, DeprecationWarning, "__main__", 0),
    ("ignore", None, DeprecationWarning, None, 0),
    ("ignore", None, PendingDeprecationWarning, None, 0),
    ("ignore", None, ImportWarning, None, 0),
    ("ignore", None, ResourceWarning, None, 0),
]
# What was shown since the filters last changed. It is also the registry of the script itself.
_already_shown: dict[tuple[Any, ...], bool] = {}
# The list of the innermost `catch_warnings(record=True)`.
_log: list[WarningMessage] | None = None


class WarningMessage:
    """A warning that `catch_warnings(record=True)` caught."""

    def __init__(
        self,
        message: Any,
        category: Any,
        filename: str,
        lineno: int,
        file: Any = None,
        line: str | None = None,
        source: Any = None,
    ) -> None:
        self.message, self.category, self.filename, self.lineno = message, category, filename, lineno
        self.file, self.line, self.source = file, line, source

    def __str__(self) -> str:
        return (
            f"{{message : {self.message!r}, category : {self.category.__name__!r}, filename : {self.filename!r}, "
            f"lineno : {self.lineno}, line : {self.line!r}}}"
        )


def formatwarning(message: Any, category: Any, filename: str, lineno: int, line: str | None = None) -> str:
    """The text that shows a warning."""
    if line is None:
        line = next((entry[3] for entry in _sandbox.stack() if entry[:2] == (filename, lineno)), None)
    return f"{filename}:{lineno}: {category.__name__}: {message}\n" + (f"  {line.strip()}\n" if line else "")


def showwarning(
    message: Any, category: Any, filename: str, lineno: int, file: Any = None, line: str | None = None
) -> None:
    """Write a warning to a stream, by default standard error."""
    (current_stderr() if file is None else file).write(formatwarning(message, category, filename, lineno, line))


_default_showwarning = showwarning


def _add_filter(action: str, message: Any, category: Any, module: Any, lineno: int, append: bool) -> None:
    if action not in _ACTIONS:
        raise ValueError(f"invalid action: {action!r}")
    if not isinstance(lineno, int):
        raise TypeError("lineno must be an int")
    if lineno < 0:
        raise ValueError("lineno must be an int >= 0")
    entry = (action, message, category, module, lineno)
    if not append:
        filters[:] = [entry, *[other for other in filters if other != entry]]
    elif entry not in filters:
        filters.append(entry)
    _already_shown.clear()


def simplefilter(action: str, category: Any = Warning, lineno: int = 0, append: bool = False) -> None:
    """Add a filter for a category."""
    _add_filter(action, None, category, None, lineno, append)


def filterwarnings(
    action: str, message: Any = "", category: Any = Warning, module: Any = "", lineno: int = 0, append: bool = False
) -> None:
    """Add a filter. `message` and `module` are regular expressions that must match at the start."""
    if not isinstance(message, str):
        raise TypeError("message must be a string")
    if not isinstance(category, type) or not issubclass(category, Warning):
        raise TypeError("category must be a Warning subclass")
    if not isinstance(module, str):
        raise TypeError("module must be a string")
    if message or module:
        import re

        message, module = message and re.compile(message, re.IGNORECASE), module and re.compile(module)
    _add_filter(action, message or None, category, module or None, lineno, append)


def resetwarnings() -> None:
    """Remove every filter."""
    filters.clear()
    _already_shown.clear()


def _matches(pattern: Any, text: str) -> bool:
    return pattern is None or bool(pattern == text if isinstance(pattern, str) else pattern.match(text))


def _action_for(text: str, category: Any, module: str, lineno: int) -> str:
    for action, message_pattern, wanted, module_pattern, line in filters:
        if _matches(message_pattern, text) and _matches(module_pattern, module):
            if issubclass(category, wanted) and line in (0, lineno):
                return action
    return "default"


def warn_explicit(
    message: Any,
    category: Any,
    filename: str,
    lineno: int,
    module: str | None = None,
    registry: Any = None,
    module_globals: Any = None,
    source: Any = None,
) -> None:
    """Issue a warning about a given line. Without a registry, repeats are not left out."""
    warning = message if isinstance(message, Warning) else category(message)
    text, category = str(message), type(warning)
    module = module or filename.removesuffix(".py") or "<unknown>"
    action = _action_for(text, category, module, lineno)
    if action == "error":
        raise warning
    if action == "ignore":
        return
    if action == "once" or action in ("default", "module") and registry is not None:
        key = (text, category, *{"once": (), "module": (module,), "default": (module, lineno)}[action])
        registry = _already_shown if action == "once" else registry
        if key in _already_shown and key in registry:
            return
        _already_shown[key] = registry[key] = True
    if _log is not None and showwarning is _default_showwarning:
        _log.append(WarningMessage(warning, category, filename, lineno, source=source))
    else:
        showwarning(warning, category, filename, lineno, None, None)


def warn(
    message: Any,
    category: Any = None,
    stacklevel: int = 1,
    source: Any = None,
    *,
    skip_file_prefixes: tuple[str, ...] = (),
) -> None:
    """Issue a warning about the calling line or, with a higher `stacklevel`, about a line further out."""
    category = type(message) if isinstance(message, Warning) else UserWarning if category is None else category
    if not isinstance(category, type) or not issubclass(category, Warning):
        raise TypeError(f"category must be a Warning subclass, not {type(category).__name__!r}")
    if skip_file_prefixes:
        # The steps outwards, of which there is at least one, do not count frames in those files.
        outer = [entry[0] for entry in _sandbox.stack()][-2::-1]
        levels = [level for level, name in enumerate(outer, 2) if not name.startswith(skip_file_prefixes)]
        stacklevel = [*levels[max(stacklevel - 2, 0) :], len(outer) + 2][0]
    filename, lineno, module = _sandbox.place_of_caller(stacklevel) or ("<sys>", 0, "__main__")
    warn_explicit(message, category, filename, lineno, module or "<string>", _already_shown, source=source)


class catch_warnings:
    """Restores the filters on exit. With `record`, it gives a list that takes the warnings instead of stderr."""

    def __init__(
        self,
        *,
        record: bool = False,
        module: Any = None,
        action: str | None = None,
        category: Any = Warning,
        lineno: int = 0,
        append: bool = False,
    ) -> None:
        self._record = record
        self._filter: Any = None if action is None else (action, category, lineno, append)
        self._saved: Any = None

    def __repr__(self) -> str:
        return f"{type(self).__name__}({'record=True' if self._record else ''})"

    def __enter__(self) -> list[WarningMessage] | None:
        global filters, showwarning, _log
        if self._saved is not None:
            raise RuntimeError(f"Cannot enter {self!r} twice")
        self._saved = filters, showwarning, _log
        filters = filters[:]
        _already_shown.clear()
        if self._filter is not None:
            simplefilter(*self._filter)
        if not self._record:
            return None
        showwarning, _log = _default_showwarning, []
        return _log

    def __exit__(self, *exc_info: Any) -> None:
        global filters, showwarning, _log
        if self._saved is None:
            raise RuntimeError(f"Cannot exit {self!r} without entering first")
        filters, showwarning, _log = self._saved
        _already_shown.clear()


class deprecated:
    """A decorator that warns when a function is called, or a class is instantiated or subclassed."""

    def __init__(self, message: str, /, *, category: Any = DeprecationWarning, stacklevel: int = 1) -> None:
        if not isinstance(message, str):
            raise TypeError(f"Expected an object of type str for 'message', not {type(message).__name__!r}")
        self.message, self.category, self.stacklevel = message, category, stacklevel

    def __call__(self, arg: Any, /) -> Any:
        if not callable(arg) and self.category is not None:
            raise TypeError(
                f"@deprecated decorator with non-None category must be applied to a class or callable, not {arg!r}"
            )
        arg.__deprecated__ = self.message
        if self.category is None:
            return arg
        return self._guard_class(arg) if isinstance(arg, type) else self._guard_function(arg)

    def _warn(self) -> None:
        warn(self.message, self.category, self.stacklevel)

    def _guard_function(self, function: Any) -> Any:
        from functools import wraps

        def guarded(*args: Any, **kwargs: Any) -> Any:
            self._warn()
            return function(*args, **kwargs)

        return wraps(function)(guarded)

    def _guard_class(self, target: Any) -> Any:
        new, own_hook = target.__new__, target.__dict__.get("__init_subclass__")

        def __new__(cls: Any, /, *args: Any, **kwargs: Any) -> Any:
            if cls is target:
                self._warn()
            if new is not object.__new__:
                return new(cls, *args, **kwargs)
            if (args or kwargs) and cls.__init__ is object.__init__:
                raise TypeError(f"{cls.__name__}() takes no arguments")
            return new(cls)

        def __init_subclass__(cls: Any, /, **kwargs: Any) -> None:
            self._warn()
            hook = super(target, cls).__init_subclass__ if own_hook is None else own_hook.__get__(None, cls)
            hook(**kwargs)

        target.__new__, target.__init_subclass__ = staticmethod(__new__), classmethod(__init_subclass__)
        return target


def _saved_state() -> Any:
    return {"filters": filters, "shown": list(_already_shown), "log": _log, "showwarning": showwarning}


def _restore_state(state: Any) -> None:
    global filters, _already_shown, _log, showwarning
    filters, _log, showwarning = state["filters"], state["log"], state["showwarning"]
    _already_shown = dict.fromkeys(state["shown"], True)
