"""A sandboxed Python interpreter for untrusted and LLM-written code."""

from . import _exports
from ._config import Config
from ._errors import (
    ApprovalRequired,
    ExecutionCancelledError,
    Finish,
    InternalError,
    InterpretThisError,
    LimitExceededError,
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
    ToolError,
)
from ._interpreter import Interpreter
from ._native import STATE_FORMAT_VERSION, __version__
from ._result import ExecutionResult
from ._tool import Tool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._records import Problem, ToolCall, ToolRequest, Usage
else:
    del TYPE_CHECKING

    # The records are loaded on first use, since `dataclasses` is slow to import.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _records

        return getattr(_records, name)

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "STATE_FORMAT_VERSION",
    "ApprovalRequired",
    "Config",
    "ExecutionCancelledError",
    "ExecutionResult",
    "Finish",
    "InternalError",
    "InterpretThisError",
    "Interpreter",
    "LimitExceededError",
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
    "Tool",
    "ToolCall",
    "ToolError",
    "ToolRequest",
    "Usage",
    "__version__",
]

_exports.publish(globals())
