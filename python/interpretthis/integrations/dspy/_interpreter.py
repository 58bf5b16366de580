"""The sandbox as the code interpreter of DSPy's `RLM`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from dspy.primitives.code_interpreter import CodeExecutionError, CodeInterpreterError, FinalOutput

from ..._config import Config
from ..._errors import Finish
from ..._interpreter import Interpreter
from .._runs import Approver, Guard, new_interpreter, reply
from .._tools import ToolCollection, by_name, function_from_schema

# The tools and variables with which DSPy would load itself into the interpreter.
_BRIDGE_PREFIX = "__dspy"


class SandboxInterpreter:
    """A `CodeInterpreter`. The class is itself a factory: `RLM(..., interpreter_factory=SandboxInterpreter)`."""

    execution_instructions = Interpreter().describe()

    def __init__(
        self,
        tools: ToolCollection[Any] = (),
        *,
        config: Config | None = None,
        approver: Approver | None = None,
        tool_result_guard: Guard | None = None,
    ) -> None:
        self.tools: dict[str, Any] = by_name(tools)
        # RLM sets these to the outputs of its signature, which are the parameters of SUBMIT.
        self.output_fields: list[dict[str, Any]] | None = None
        self._interpreter: Interpreter | None = new_interpreter(config, approver, tool_result_guard)

    def start(self) -> None:
        self._running()

    def execute(self, code: str, variables: dict[str, Any] | None = None) -> Any:
        """Gives a `FinalOutput` if the script called SUBMIT, and otherwise its output as text."""
        interpreter = self._running()
        if any(name.startswith(_BRIDGE_PREFIX) for name in variables or ()):
            raise CodeExecutionError("the sandbox cannot import dspy")
        tools = {name: tool for name, tool in self.tools.items() if not name.startswith(_BRIDGE_PREFIX)}
        try:
            result = interpreter.execute(code, variables, tools=tools | {"SUBMIT": self._submit()})
        except (TypeError, ValueError) as error:
            raise CodeInterpreterError(str(error)) from error
        if result.finished:
            return FinalOutput(result.value)
        text = reply(result, interpreter.config)
        if not result.ok:
            raise CodeExecutionError(text) from result.error
        return text

    def shutdown(self) -> None:
        self._interpreter = None

    def _running(self) -> Interpreter:
        if self._interpreter is None:
            raise CodeInterpreterError("this interpreter has been shut down")
        return self._interpreter

    def _submit(self) -> Callable[..., Any]:
        def finish(outputs: dict[str, Any]) -> None:
            raise Finish(outputs)

        names = [field["name"] for field in self.output_fields or [{"name": "output"}]]
        return function_from_schema(finish, {"properties": dict.fromkeys(names), "required": names}, None)


def interpreter_factory(
    tools: ToolCollection[Any] = (),
    *,
    config: Config | None = None,
    approver: Approver | None = None,
    tool_result_guard: Guard | None = None,
) -> Callable[[], SandboxInterpreter]:
    """Makes interpreters with these settings, and has RLM describe them and `tools` to the model."""
    named = by_name(tools)
    factory = partial(SandboxInterpreter, named, config=config, approver=approver, tool_result_guard=tool_result_guard)
    vars(factory)["execution_instructions"] = Interpreter(tools=named, config=config).describe()
    return factory
