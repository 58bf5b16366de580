"""Runs the code of a smolagents `CodeAgent` in the sandbox."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from smolagents import AgentAudio
from smolagents import Tool as AgentTool
from smolagents.local_python_executor import CodeOutput, InterpreterError, PythonExecutor

from ... import expose
from ..._config import Config
from ..._display import safe_repr
from ..._errors import Finish
from ..._pictures import Picture
from ..._tool import Tool
from ...stores import Store
from ...workspace import Workspace
from .._metadata import TOOL_CALLS
from .._places import Place, check_conversation, conversation_id, new_token, step_id
from .._runs import Approver, Guard, failure, printed
from .._sandbox import MAX_DESCRIPTION_CHARACTERS, Converters, Files, Sandbox
from .._script import Script
from .._toolkit import Toolkit
from .._tools import ToolCollection, names
from ._final_answer import ALIAS, NAME, with_alias


class SandboxExecutor(PythonExecutor):
    """An executor for `CodeAgent(executor=...)`. Scripts can call the agent's tools, and `tools` too.

    Calls of the agent's tools that are named in `parallel` may overlap. `conversation` gets the agent's `state`, with
    the run's `additional_args`, and names whose variables to use.
    """

    def __init__(
        self,
        tools: ToolCollection[Any] = (),
        *,
        config: Config | None = None,
        approver: Approver | None = None,
        tool_result_guard: Guard | None = None,
        converters: Converters | None = None,
        files: Files | None = None,
        modules: Mapping[str, str] | None = None,
        packages: Collection[str] | None = None,
        workspace: Workspace | None = None,
        store: Store | None = None,
        key: bytes | None = None,
        check_types: bool = False,
        max_description_characters: int | None = MAX_DESCRIPTION_CHARACTERS,
        conversation: Callable[[dict[str, Any]], str] | None = None,
        parallel: Collection[str] = (),
    ) -> None:
        check_conversation(conversation)
        options: dict[str, Any] = {
            "config": config,
            "approver": approver,
            "tool_result_guard": tool_result_guard,
            "converters": converters,
            "files": files,
            "modules": modules,
            "packages": packages,
            "workspace": workspace,
            "store": store,
            "key": key,
        }
        # Without `conversation`, the default store needs room for one agent's latest state.
        room: dict[str, Any] = {} if conversation else {"max_conversations": 1}
        self._sandbox = Sandbox(
            **options,
            **room,
            check_types=check_types,
            max_description_characters=max_description_characters,
            media=(AgentAudio,),
            shows_values=False,
        )
        # smolagents shows a model the text of every exception.
        self._toolkit = Toolkit(tools, shown=(Exception,))
        self._agent_tools: dict[str, Tool] = {}
        self._parallel = names(parallel)
        self._conversation = conversation
        others = {"tools": self._toolkit.given or None, "conversation": conversation, "parallel": parallel or None}
        given = options | others | {"check_types": check_types or None}
        self._given = [name for name, value in given.items() if value is not None]
        self._label = new_token()
        self._pictures: list[Picture] = []
        self._start_anew()

    def reset(self) -> None:
        """Forgets all variables."""
        self._sandbox.forget(self._name or self._label)
        self._start_anew()

    def _start_anew(self) -> None:
        self._name: str | None = None
        self._last_state: str | None = None
        self._follows_scripts = False
        self._variables: dict[str, Any] = {}
        # After a failure, the agent looks here for what was printed.
        self.state: dict[str, Any] = {"_print_outputs": ""}

    def describe(self) -> str:
        """Text for the agent's `instructions`. The agent describes its own tools."""
        return self._sandbox.describe(self._toolkit.own())

    def send_tools(self, tools: dict[str, Any]) -> None:
        if clashes := tools.keys() & self._toolkit.given.keys():
            raise ValueError(f"both the agent and the executor have a tool named {min(clashes)}")
        if unknown := self._parallel - tools.keys():
            raise ValueError(f"parallel names {min(unknown)!r}, which is not a tool of the agent")
        self._agent_tools = {
            name: Tool(_calling(tool), parallelizable=name in self._parallel) for name, tool in tools.items()
        }
        if NAME in tools:
            self._agent_tools[NAME] = self._agent_tools[ALIAS] = Tool(_finishing(tools[NAME]))

    def send_variables(self, variables: dict[str, Any]) -> None:
        # They go into whichever state the next script has. One that cannot is the host's mistake, and is raised now.
        self._sandbox.check_variables(variables)
        if self._conversation:
            name = conversation_id(self._conversation(variables))
            self._name, self._variables = name, self._variables if name == self._name else {}
        self._variables |= variables

    def __call__(self, code_action: str) -> CodeOutput:
        self.state |= {"_print_outputs": "", TOOL_CALLS: []}
        calls = self._sandbox.calls(can_pause=False)
        for name, tool in (self._toolkit.own() | self._agent_tools).items():
            calls.add(name, tool)
        code = with_alias(code_action) if ALIAS in self._agent_tools else code_action
        place = self._place()
        setup = (Script("", self._variables),) if self._variables else ()
        reply = self._sandbox.run(place, Script(code, setup=setup), calls)
        result, self._pictures = reply.result, reply.bitmaps
        assert result is not None
        self._variables, self._last_state = {}, None if self._conversation else place.id
        self.state[TOOL_CALLS] = list(reply.calls)
        logs = self.state["_print_outputs"] = printed(result)
        if not result.ok:
            raise InterpreterError(failure(result, self._sandbox.config).replace(ALIAS, NAME)) from result.error
        output = result.value if result.finished else _showable(result.value)
        return CodeOutput(output=output, logs=logs, is_final_answer=result.finished)

    def _place(self) -> Place:
        if self._conversation:
            name = self._name or conversation_id(self._conversation({}))
            return Place(id=name, follows_scripts=self._follows_scripts)
        state = step_id(self._label, new_token())
        # Not live, so that the default store keeps as many as fit, of however many memories the agent is given.
        return Place(id=state, parent=self._last_state, follows_scripts=self._follows_scripts, is_live=False)


def _calling(tool: Any) -> Callable[..., Any]:
    """Hides the options of `Tool.__call__` and of a managed agent's `run`, which are not for a script to set."""

    def call(*positional: Any, **keywords: Any) -> Any:
        if unknown := keywords.keys() - tool.inputs.keys():
            raise TypeError(f"{tool.name}() takes {', '.join(tool.inputs) or 'nothing'}, and not {min(unknown)}")
        if isinstance(tool, AgentTool):
            output = tool(*positional, **keywords)
            is_media = (
                tool.name != NAME
                and tool.output_type in ("image", "audio")
                and not isinstance(output, str | bytes | None)
            )
            return expose(output) if is_media else output
        return tool(*positional[:1], **dict(zip(list(tool.inputs)[1:], positional[1:], strict=False)), **keywords)

    inputs = [f"    {name}: {each.get('description', '')}" for name, each in tool.inputs.items()]
    call.__doc__ = "\n".join(["", tool.description or "", *["", "Args:"] * bool(inputs), *inputs])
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
