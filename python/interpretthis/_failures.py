"""What becomes of a tool's exception, or an approver's refusal, on its way into the script."""

import builtins
import sys

from ._errors import Finish

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._records import ToolRequest

# What the standard library's exceptions say besides their text. The document that failed to parse stays with the host.
_ATTRIBUTES = ("msg", "pos", "lineno", "colno", "pattern", "month", "weekday")


def verdict(error: BaseException) -> tuple[bool, object]:
    """For what a tool raised that is not an Exception: whether it finishes the run or cancels it, and the value.

    Anything that does neither is raised again, to leave `execute`.
    """
    if isinstance(error, Finish):
        return True, error.value
    if (asyncio := sys.modules.get("asyncio")) and isinstance(error, asyncio.CancelledError):
        return False, None
    raise error


def is_needed(answer: object) -> bool:
    """What the answer of a tool's `requires_approval` function means. Nothing but False lets the tool run unasked."""
    if answer is False or answer:
        return answer is not False
    raise TypeError(f"a requires_approval function must return True or False, not {answer!r}")


def refusal(answer: object, call: "ToolRequest") -> PermissionError | None:
    """The failure of a call to which the approver gave this answer. Nothing but True lets the tool run."""
    if answer is True:
        return None
    if not (answer is None or isinstance(answer, bool | str)):
        raise TypeError(f"an approver must return True, False, None or a reason, not {type(answer).__name__}")
    return PermissionError(answer or f"the call of {call.name}() was not approved")


def described(error: Exception) -> tuple[str, tuple[object, ...]]:
    """The classes of a tool's exception that the sandbox may have, and plain arguments that give it the same text.

    The classes are those of the standard library, nearest first, and then the nearest built-in one.
    """
    if isinstance(error, ExceptionGroup):
        return "ExceptionGroup", (error.message, tuple(described(member) for member in error.exceptions))
    base = next(
        cls
        for cls in type(error).__mro__
        if getattr(builtins, cls.__name__, None) is cls
        and issubclass(cls, Exception)
        and not issubclass(cls, BaseExceptionGroup)
    )
    arguments = error.args
    if isinstance(error, OSError) and error.filename is not None:
        arguments = (*arguments, error.filename, None, error.filename2)
    try:
        text = str(error)
    except Exception:
        text = f"<{type(error).__name__}>"
    if not (all(map(_is_plain, arguments)) and _text_of(base, arguments) == text):
        arguments = (text,)
    library = [name for cls in type(error).__mro__ if (name := _library_name(cls))]
    if not library:
        return base.__name__, arguments
    attributes = {name: value for name, value in vars(error).items() if name in _ATTRIBUTES and _is_plain(value)}
    return " ".join([*library, base.__name__]), (*arguments, attributes)


def _library_name(cls: type) -> str | None:
    package = cls.__module__.partition(".")[0]
    is_standard = package in sys.stdlib_module_names and package != "builtins" and issubclass(cls, Exception)
    return f"{package.lstrip('_')}.{cls.__name__}" if is_standard else None


def _is_plain(argument: object) -> bool:
    if type(argument) is tuple:
        return all(map(_is_plain, argument))
    return argument is None or type(argument) in (bool, bytes, float, int, str)


def _text_of(cls: type[BaseException], arguments: tuple[object, ...]) -> str | None:
    try:
        return str(cls(*arguments))
    except Exception:
        return None
