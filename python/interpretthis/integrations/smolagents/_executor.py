"""Runs the code of a smolagents `CodeAgent` in the sandbox."""

from collections.abc import Callable, Collection
from typing import Any

from smolagents import CodeAgent, Model
from smolagents import Tool as AgentTool
from smolagents.local_python_executor import CodeOutput, InterpreterError, PythonExecutor

from ..._config import Config
from ..._display import safe_repr
from ..._errors import Finish
from ..._interpreter import Interpreter
from ..._tool import Tool
from .._runs import Approver, Guard, failure, printed, refuse
from .._tools import ToolCollection, by_name, names


class SandboxExecutor(PythonExecutor):
    """An executor for `CodeAgent(executor=...)`. Scripts can call the agent's tools, and `tools` too.

    Calls of the agent's tools that are named in `parallel` may overlap.
    """

    def __init__(
        self,
        tools: ToolCollection[Any] = (),
        *,
        config: Config | None = None,
        approver: Approver | None = None,
        tool_result_guard: Guard | None = None,
        parallel: Collection[str] = (),
    ) -> None:
        self._own_tools = by_name(tools)
        self._agent_tools: dict[str, Tool] = {}
        self._parallel = names(parallel)
        self._config = config
        self._hooks: dict[str, Any] = {"approver": approver or refuse, "tool_result_guard": tool_result_guard}
        self.reset()

    def reset(self) -> None:
        """Forgets all variables."""
        self._interpreter = Interpreter(tools=self._own_tools, config=self._config, **self._hooks)
        # After a failure, the agent looks here for what was printed.
        self.state: dict[str, Any] = {"_print_outputs": ""}

    def describe(self) -> str:
        """Text for the agent's `instructions`. The agent describes its own tools."""
        return self._interpreter.describe()

    def send_tools(self, tools: dict[str, Any]) -> None:
        if clashes := tools.keys() & self._own_tools.keys():
            raise ValueError(f"both the agent and the executor have a tool named {min(clashes)}")
        if unknown := self._parallel - tools.keys():
            raise ValueError(f"parallel names {min(unknown)!r}, which is not a tool of the agent")
        self._agent_tools = {
            name: Tool(_finishing(tool))
            if name == "final_answer"
            else Tool(_calling(tool), parallelizable=name in self._parallel)
            for name, tool in tools.items()
        }

    def send_variables(self, variables: dict[str, Any]) -> None:
        self._interpreter.execute("", variables).check()

    def __call__(self, code_action: str) -> CodeOutput:
        self.state["_print_outputs"] = ""
        result = self._interpreter.execute(code_action, tools=self._agent_tools)
        logs = self.state["_print_outputs"] = printed(result)
        if not result.ok:
            raise InterpreterError(failure(result, self._config)) from result.error
        output = result.value if result.finished else _showable(result.value)
        return CodeOutput(output=output, logs=logs, is_final_answer=result.finished)


class SandboxAgent(CodeAgent):
    """A `CodeAgent` whose prompt describes the sandbox, and which starts each new conversation without variables.

    Other arguments are those of `CodeAgent`.
    """

    python_executor: SandboxExecutor

    def __init__(
        self, tools: list[AgentTool], model: Model, *, executor: SandboxExecutor | None = None, **options: Any
    ) -> None:
        if options.get("additional_authorized_imports"):
            raise ValueError("additional_authorized_imports has no effect: the sandbox has a fixed set of modules")
        # The base class builds the prompt before it keeps its executor.
        self.python_executor = executor or SandboxExecutor()
        self._conversation_names: set[str] = set()
        super().__init__(tools, model, executor=self.python_executor, **options)

    def initialize_system_prompt(self) -> str:
        self.authorized_imports = self.python_executor._interpreter.config._settings.modules()
        return f"{super().initialize_system_prompt()}\n\n{self.python_executor.describe()}"

    def run(
        self,
        task: str,
        stream: bool = False,
        reset: bool = True,
        images: list[Any] | None = None,
        additional_args: dict[str, Any] | None = None,
        *args: Any,
        **options: Any,
    ) -> Any:
        # What the host has put in `state` itself, or in the executor before the first run, is not a conversation's.
        if reset and self.task is not None:
            self.python_executor.reset()
            while self._conversation_names:
                self.state.pop(self._conversation_names.pop(), None)
        self._conversation_names.update(additional_args or ())
        return super().run(task, stream, reset, images, additional_args, *args, **options)


def _calling(tool: Any) -> Callable[..., Any]:
    """Hides the options of `Tool.__call__` and of a managed agent's `run`, which are not for a script to set."""

    def call(*positional: Any, **keywords: Any) -> Any:
        if unknown := keywords.keys() - tool.inputs.keys():
            raise TypeError(f"{tool.name}() takes {', '.join(tool.inputs) or 'nothing'}, and not {min(unknown)}")
        if isinstance(tool, AgentTool):
            return tool(*positional, **keywords)
        return tool(*positional[:1], **dict(zip(list(tool.inputs)[1:], positional[1:], strict=False)), **keywords)

    return call


def _finishing(tool: Any) -> Callable[..., Any]:
    call = _calling(tool)

    def final_answer(*positional: Any, **keywords: Any) -> None:
        raise Finish(call(*positional, **keywords))

    return final_answer


def _showable(value: object) -> object:
    """The agent calls `str` on it unguarded, which fails for an integer of thousands of digits."""
    try:
        str(value)
    except (ValueError, RecursionError):
        return safe_repr(value)
    return value
