"""The exceptions of the package, and the passage of exceptions into and out of the sandbox."""

import builtins
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._records import ToolRequest


class InterpretThisError(Exception):
    """The base of every failure that the package reports."""

    type_name: str = ""
    """The name of the exception's class, as the last line of the traceback gives it."""
    message: str = ""
    """What went wrong, without the name of a class or a line."""
    line: int | None = None
    """The innermost line of the script, from 1."""
    traceback: str = ""
    """What CPython would print. This is the text to show to the script's author."""

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self.args, self.__dict__


class SandboxSyntaxError(InterpretThisError):
    """The source is not valid Python, and none of it ran."""

    column: int | None = None
    """In characters, from 1."""


class SecurityError(InterpretThisError):
    """The script used a name or an attribute that the sandbox refuses."""


class LimitExceededError(InterpretThisError):
    """The script passed a limit."""

    limit_name: str = ""
    """The name of the setting, such as `max_operations`."""


class RecursionLimitError(LimitExceededError, RecursionError):
    """The script left a RecursionError uncaught."""

    limit_name = "max_recursion_depth"


class ToolError(InterpretThisError):
    """The script left the failure of a tool uncaught. `__cause__` is the tool's own exception."""

    tool_name: str = ""


class ExecutionCancelledError(InterpretThisError):
    """The host cancelled the run."""


class ApprovalRequired(InterpretThisError):
    """The run is paused at a call that needs approval. `Interpreter.resume` goes on with it."""

    pending: "ToolRequest"


class StateFormatError(InterpretThisError):
    """A checkpoint cannot be made or loaded, or its run cannot be resumed."""

    found: int | None = None
    """The version of its format, if it got as far as saying."""
    expected: int | None = None
    """The version that this release writes."""


class InternalError(InterpretThisError):
    """A bug in the interpreter, which refuses further work."""


class PythonException(InterpretThisError):
    """The script left an exception uncaught. `type_name` names its class."""


class SandboxNameError(PythonException, NameError):
    """The script left a NameError uncaught."""


class SandboxTypeError(PythonException, TypeError):
    """The script left a TypeError uncaught."""


class SandboxValueError(PythonException, ValueError):
    """The script left a ValueError uncaught."""


class SandboxAttributeError(PythonException, AttributeError):
    """The script left an AttributeError uncaught."""


class SandboxAssertionError(PythonException, AssertionError):
    """The script left an AssertionError uncaught."""


class SandboxRuntimeError(PythonException, RuntimeError):
    """The script left a RuntimeError uncaught."""


class Finish(BaseException):
    """Raised by a tool to end the run, with `value` as its result. The script cannot catch it."""

    def __init__(self, value: object = None) -> None:
        super().__init__(value)
        self.value = value


_CLASSES: dict[str, type[InterpretThisError]] = {
    "<approval>": ApprovalRequired,
    "<cancelled>": ExecutionCancelledError,
    "<internal>": InternalError,
    "<limit>": LimitExceededError,
    "<security>": SecurityError,
    "<state>": StateFormatError,
    "<syntax>": SandboxSyntaxError,
    "<tool>": ToolError,
    "AssertionError": SandboxAssertionError,
    "AttributeError": SandboxAttributeError,
    "NameError": SandboxNameError,
    "RecursionError": RecursionLimitError,
    "RuntimeError": SandboxRuntimeError,
    "TypeError": SandboxTypeError,
    "ValueError": SandboxValueError,
}


def build(kinds: list[str], text: str, details: dict[str, object]) -> InterpretThisError:
    """An error of the first of `kinds` that has a class of its own."""
    error = next((_CLASSES[kind] for kind in kinds if kind in _CLASSES), PythonException)(text)
    error.__dict__.update(details)
    return error


def verdict(error: BaseException) -> tuple[bool, object]:
    """For what a tool raised that is not an Exception: whether it finishes the run or cancels it, and the value.

    Anything that does neither is raised again, to leave `execute`.
    """
    if isinstance(error, Finish):
        return True, error.value
    if (asyncio := sys.modules.get("asyncio")) and isinstance(error, asyncio.CancelledError):
        return False, None
    raise error


def refusal(answer: object, call: "ToolRequest") -> PermissionError | None:
    """The failure of a call to which the approver gave this answer. Nothing but True lets the tool run."""
    if answer is True:
        return None
    if not (answer is None or isinstance(answer, bool | str)):
        raise TypeError(f"an approver must return True, False, None or a reason, not {type(answer).__name__}")
    return PermissionError(answer or f"the call of {call.name}() was not approved")


def as_builtin(error: Exception) -> tuple[str, tuple[object, ...]]:
    """The nearest built-in class of a tool's exception, and plain arguments that give it the same text."""
    if isinstance(error, ExceptionGroup):
        message = error.message.encode(errors="backslashreplace").decode()
        return "ExceptionGroup", (message, tuple(as_builtin(member) for member in error.exceptions))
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
        arguments = (text.encode(errors="backslashreplace").decode(),)
    return base.__name__, arguments


def _is_plain(argument: object) -> bool:
    if type(argument) is tuple:
        return all(map(_is_plain, argument))
    if type(argument) is str:
        return argument.encode(errors="ignore").decode() == argument
    return argument is None or type(argument) in (bool, bytes, float, int)


def _text_of(cls: type[BaseException], arguments: tuple[object, ...]) -> str | None:
    try:
        return str(cls(*arguments))
    except Exception:
        return None
