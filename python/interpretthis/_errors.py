"""The exceptions of the package."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._records import ToolRequest
    from ._result import ExecutionResult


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
    """As the script calls it."""


class ExecutionCancelledError(InterpretThisError):
    """The host cancelled the run."""


class ApprovalRequired(InterpretThisError):
    """The run is paused at a call that needs approval. `Interpreter.resume` goes on with it."""

    pending: "ToolRequest"
    """The call."""


class StateFormatError(InterpretThisError):
    """A checkpoint cannot be made or loaded, or its run cannot be resumed."""

    found: int | None = None
    """The version of its format, if it got as far as saying."""
    expected: int | None = None
    """The version that this release writes."""


class StoreError(InterpretThisError):
    """A conversation could not be read from its store, or written to it."""

    result: "ExecutionResult | None" = None
    """What the script did, if it ran before the failure."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class ConflictError(StoreError):
    """A conversation is not in the state that the request needs, as when another process got there first."""


class OutcomeUnknownError(ConflictError):
    """A paused call was claimed, and no outcome is stored: its process is still running it, or has died."""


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


# By the kind of failure, or by the name of the built-in class that the script left uncaught.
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
