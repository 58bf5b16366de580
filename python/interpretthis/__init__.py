"""A sandboxed Python interpreter for untrusted and LLM-written code."""

from . import _exports
from ._config import Config
from ._current import current_call
from ._errors import (
    ApprovalRequired,
    ConflictError,
    ExecutionCancelledError,
    Finish,
    InternalError,
    InterpretThisError,
    LimitExceededError,
    OutcomeUnknownError,
    PythonException,
    RecursionLimitError,
    SandboxAssertionError,
    SandboxAttributeError,
    SandboxNameError,
    SandboxRuntimeError,
    SandboxSyntaxError,
    SandboxTypeError,
    SandboxValueError,
    SecurityError,
    StateFormatError,
    StoreError,
    ToolError,
)
from ._handles import expose
from ._interpreter import Interpreter
from ._native import STATE_FORMAT_VERSION, __version__
from ._result import ExecutionResult
from ._tool import Tool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._conversation import Claim, Conversation
    from ._records import Problem, ToolCall, ToolRequest, Usage
else:
    del TYPE_CHECKING

    # The records and conversations are loaded on first use, since `dataclasses` and the stores are slow to import.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name in ("Claim", "Conversation"):
            from . import _conversation

            return getattr(_conversation, name)
        from . import _records

        return getattr(_records, name)

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "STATE_FORMAT_VERSION",
    "ApprovalRequired",
    "Claim",
    "Config",
    "ConflictError",
    "Conversation",
    "ExecutionCancelledError",
    "ExecutionResult",
    "Finish",
    "InternalError",
    "InterpretThisError",
    "Interpreter",
    "LimitExceededError",
    "OutcomeUnknownError",
    "Problem",
    "PythonException",
    "RecursionLimitError",
    "SandboxAssertionError",
    "SandboxAttributeError",
    "SandboxNameError",
    "SandboxRuntimeError",
    "SandboxSyntaxError",
    "SandboxTypeError",
    "SandboxValueError",
    "SecurityError",
    "StateFormatError",
    "StoreError",
    "Tool",
    "ToolCall",
    "ToolError",
    "ToolRequest",
    "Usage",
    "__version__",
    "current_call",
    "expose",
]

_exports.publish(globals())
