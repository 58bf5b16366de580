"""Shows exceptions and stacks. There are no frame objects: a stack is a list of summaries."""

import _sandbox
from _streams import current_stderr

__all__ = [
    "FrameSummary", "StackSummary", "TracebackException", "clear_frames", "extract_stack", "extract_tb", "format_exc",
    "format_exception", "format_exception_only", "format_list", "format_stack", "format_tb", "print_exc",
    "print_exception", "print_list", "print_stack", "print_tb",
]  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

_ABSENT: Any = object()
_SHOWN_REPEATS = 3
_CAUSE = "\nThe above exception was the direct cause of the following exception:\n\n"
_CONTEXT = "\nDuring handling of the above exception, another exception occurred:\n\n"


class FrameSummary:
    """Where one call was. It also acts as the tuple `(filename, lineno, name, line)`."""

    def __init__(self, filename: str, lineno: int, name: str, *, line: str | None = None) -> None:
        self.filename = filename
        self.lineno = lineno
        self.name = name
        self.line = (line or "").strip()
        self.locals = None

    def __iter__(self) -> Iterator[Any]:
        return iter((self.filename, self.lineno, self.name, self.line))

    def __getitem__(self, pos: Any) -> Any:
        return tuple(self)[pos]

    def __len__(self) -> int:
        return 4

    def __eq__(self, other: object) -> bool:
        if isinstance(other, FrameSummary):
            return bool(self[:3] == other[:3])
        return tuple(self) == other if isinstance(other, tuple) else NotImplemented

    def __repr__(self) -> str:
        return f"<FrameSummary file {self.filename}, line {self.lineno} in {self.name}>"


class StackSummary(list):  # type: ignore[type-arg]
    """A list of FrameSummary, outermost first."""

    @classmethod
    def from_list(cls, a_list: Iterable[Any]) -> StackSummary:
        return cls([FrameSummary(filename, lineno, name, line=line) for filename, lineno, name, line in a_list])

    def format_frame_summary(self, frame_summary: FrameSummary) -> str | None:
        """The text of one frame. A subclass may return None to leave it out."""
        filename, lineno, name, line = frame_summary
        return f'  File "{filename}", line {lineno}, in {name}\n' + (f"    {line}\n" if line else "")

    def format(self) -> list[str]:
        """The text of each frame, with long runs of one frame cut short."""
        from itertools import groupby

        shown = []
        for text, run in groupby(filter(None, map(self.format_frame_summary, self))):
            count = len(list(run))
            shown += [text] * min(count, _SHOWN_REPEATS)
            if (more := count - _SHOWN_REPEATS) > 0:
                shown.append(f"  [Previous line repeated {more} more time{'s' if more > 1 else ''}]\n")
        return shown


def _limited(entries: list[Any], limit: int | None) -> StackSummary:
    return StackSummary.from_list(entries if limit is None else entries[:limit] if limit >= 0 else entries[limit:])


def _write(lines: Iterable[str], file: Any) -> None:
    for line in lines:
        print(line, end="", file=current_stderr() if file is None else file)


def extract_tb(tb: Any, limit: int | None = None) -> StackSummary:
    """The first `limit` frames of a traceback, or the last if it is negative."""
    return _limited([] if tb is None else _sandbox.traceback_entries(tb), limit)


def _stack_up_to(frame: Any) -> list[Any]:
    entries = []
    while frame is not None:
        entries.append(_sandbox.traceback_entries(frame._entry)[0])
        frame = frame.f_back
    return entries[::-1]


def extract_stack(f: Any = None, limit: int | None = None) -> StackSummary:
    """The innermost `limit` calls that are under way, or the outermost if it is negative. Only packages have an `f`."""
    return _limited(_sandbox.stack() if f is None else _stack_up_to(f), limit and -limit)


def format_list(extracted_list: Iterable[Any]) -> list[str]:
    return StackSummary.from_list(extracted_list).format()


def format_tb(tb: Any, limit: int | None = None) -> list[str]:
    return extract_tb(tb, limit).format()


def format_stack(f: Any = None, limit: int | None = None) -> list[str]:
    return extract_stack(f, limit).format()


def print_list(extracted_list: Iterable[Any], file: Any = None) -> None:
    _write(format_list(extracted_list), file)


def print_tb(tb: Any, limit: int | None = None, file: Any = None) -> None:
    _write(format_tb(tb, limit), file)


def print_stack(f: Any = None, limit: int | None = None, file: Any = None) -> None:
    _write(format_stack(f, limit), file)


def clear_frames(tb: Any) -> None:
    """A traceback holds no variables here, so there is nothing to release."""


def _text_of(value: Any, noun: str) -> str:
    try:
        return str(value)
    except Exception:
        return f"<{noun} str() failed>"


class TracebackException:
    """What there is to show of an exception, of its causes and of its contexts."""

    def __init__(
        self,
        exc_type: Any,
        exc_value: Any,
        exc_traceback: Any,
        *,
        limit: int | None = None,
        lookup_lines: bool = True,
        capture_locals: bool = False,
        compact: bool = False,
        _seen: set[int] | None = None,
    ) -> None:
        if capture_locals:
            _sandbox.unsupported("traceback", "a traceback holds no local variables")
        self.exc_type = exc_type
        self.stack = extract_tb(exc_traceback, limit)
        self.__notes__ = getattr(exc_value, "__notes__", None)
        self.__suppress_context__ = getattr(exc_value, "__suppress_context__", False)
        self._error = exc_value
        self._text = _text_of(exc_value, "exception")
        # None unless all of it is shown.
        self._traceback = exc_traceback if limit is None else None
        seen = (_seen or set()) | {id(exc_value)}

        def summarise(error: Any) -> Any:
            if error is None or id(error) in seen:
                return None
            return TracebackException(type(error), error, error.__traceback__, limit=limit, compact=compact, _seen=seen)

        cause, context = getattr(exc_value, "__cause__", None), getattr(exc_value, "__context__", None)
        if compact and (cause is not None or self.__suppress_context__):
            context = None
        self.__cause__ = summarise(cause)
        self.__context__ = self.__cause__ if context is cause else summarise(context)
        is_group = isinstance(exc_value, BaseExceptionGroup)
        self.exceptions = [summarise(member) for member in exc_value.exceptions] if is_group else None

    @classmethod
    def from_exception(cls, exc: BaseException, *args: Any, **kwargs: Any) -> TracebackException:
        return cls(type(exc), exc, exc.__traceback__, *args, **kwargs)

    @property
    def exc_type_str(self) -> str:
        module, name = self.exc_type.__module__, self.exc_type.__qualname__
        return str(name if module in ("__main__", "builtins") else f"{module}.{name}")

    def __str__(self) -> str:
        return self._text

    def format_exception_only(self, *, show_group: bool = False) -> Iterator[str]:
        """The line that names the exception, and its notes."""
        name = "None" if self.exc_type is None else self.exc_type_str
        if isinstance(self._error, SyntaxError):
            lines: list[str] = _sandbox.summarise_exception(self._error)
        else:
            lines = [f"{name}: {self._text}\n" if self._text else f"{name}\n"]
        if isinstance(self.__notes__, (list, tuple)):
            lines += [line + "\n" for note in self.__notes__ for line in _text_of(note, "note").split("\n")]
        elif self.__notes__ is not None:
            lines.append(f"{self.__notes__!r}\n")
        for member in self.exceptions if show_group and self.exceptions else ():
            lines += ["   " + line for line in member.format_exception_only(show_group=True)]
        return iter(lines)

    def _is_current(self) -> bool:
        """Whether it shows all of the exception as that is now, so that the engine's fuller report applies."""
        error = self._error
        is_whole = self._traceback is not None and self._traceback is getattr(error, "__traceback__", None)
        return is_whole and _text_of(error, "exception") == self._text

    def format(self, *, chain: bool = True) -> Iterator[str]:
        """The whole report, in pieces that each end in a newline."""
        if self.exceptions or self._is_current():
            return iter([*_sandbox.format_exception(self._error, chain)])
        pieces: list[str] = []
        if chain and self.__cause__ is not None:
            pieces += (*self.__cause__.format(), _CAUSE)
        elif chain and self.__context__ is not None and not self.__suppress_context__:
            pieces += (*self.__context__.format(), _CONTEXT)
        if self.stack:
            pieces += ("Traceback (most recent call last):\n", *self.stack.format())
        return iter([*pieces, *self.format_exception_only()])

    def print(self, *, file: Any = None, chain: bool = True) -> None:
        _write(self.format(chain=chain), file)


def _error_and_traceback(exc: Any, value: Any, tb: Any) -> tuple[Any, Any]:
    """The functions below take an exception, or the three values of `exc_info()`."""
    if (value is _ABSENT) != (tb is _ABSENT):
        raise ValueError("Both or neither of value and tb must be given")
    if value is not _ABSENT:
        return value, tb
    if exc is not None and not isinstance(exc, BaseException):
        raise TypeError(f"Exception expected for value, {type(exc).__name__} found")
    return exc, None if exc is None else exc.__traceback__


def format_exception(
    exc: Any, /, value: Any = _ABSENT, tb: Any = _ABSENT, limit: int | None = None, chain: bool = True
) -> list[str]:
    error, tb = _error_and_traceback(exc, value, tb)
    if error is not None and limit is None and tb is error.__traceback__:
        return _sandbox.format_exception(error, chain)  # type: ignore[no-any-return]
    return list(TracebackException(type(error), error, tb, limit=limit).format(chain=chain))


def format_exception_only(exc: Any, /, value: Any = _ABSENT, *, show_group: bool = False) -> list[str]:
    error = exc if value is _ABSENT else value
    return list(TracebackException(type(error), error, None).format_exception_only(show_group=show_group))


def print_exception(
    exc: Any, /, value: Any = _ABSENT, tb: Any = _ABSENT, limit: int | None = None, file: Any = None, chain: bool = True
) -> None:
    _write(format_exception(exc, value, tb, limit, chain), file)


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    """The report of the exception that is being handled."""
    return "".join(format_exception(_sandbox.current_exception(), limit=limit, chain=chain))


def print_exc(limit: int | None = None, file: Any = None, chain: bool = True) -> None:
    _write([format_exc(limit, chain)], file)
