"""The sandbox as the code interpreter of DSPy's `RLM`."""

import sys
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from dspy.adapters.types.audio import Audio
from dspy.adapters.types.file import File
from dspy.adapters.types.image import Image
from dspy.predict.rlm import _REBIND
from dspy.primitives.code_interpreter import CodeExecutionError, CodeInterpreterError, FinalOutput

from ..._config import Config
from ..._errors import Finish, InterpretThisError
from ..._interpreter import Interpreter
from ..._tool import wrap
from ...stores import Store
from ...workspace import Workspace
from .._places import Place, check_conversation, conversation_id
from .._runs import Approver, Guard
from .._sandbox import MAX_DESCRIPTION_CHARACTERS, Converters, Files, Sandbox, default_store
from .._script import Reply, Script
from .._tools import ToolCollection, by_name, function_from_schema
from ._inputs import scripts_for_input

# The tools and variables with which DSPy would load itself into the interpreter.
_BRIDGE_PREFIX = "__dspy"
_NO_SUB_AGENTS = "\nThere is no `dspy` module here, and so no sub-agents. Images and files are handles to pass on.\n"


class SandboxInterpreter:
    """A `CodeInterpreter`. The class is itself a factory: `RLM(..., interpreter_factory=SandboxInterpreter)`.

    Variables last until `shutdown`. If `conversation` names whose they are, from the inputs, `store` keeps them.
    """

    execution_instructions = Interpreter(config=Config.agent()).describe() + _NO_SUB_AGENTS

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
    ) -> None:
        check_conversation(conversation)
        self.tools: dict[str, Any] = by_name(tools)
        # RLM sets these to the outputs of its signature, which are the parameters of SUBMIT.
        self.output_fields: list[dict[str, Any]] | None = None
        self.tool_calls: list[dict[str, Any]] = []
        """Those of the latest script."""
        self._conversation = conversation
        self._sandbox = Sandbox(
            config=config,
            approver=approver,
            tool_result_guard=tool_result_guard,
            converters=converters,
            files=files,
            modules=modules,
            packages=packages,
            workspace=workspace,
            store=store,
            key=key,
            check_types=check_types,
            max_description_characters=max_description_characters,
            media=(Image, Audio, File),
        )
        self._interpreter: Interpreter | None = self._sandbox.new_interpreter()
        self._setup: tuple[Script, ...] = ()
        self._expects_import = False

    def start(self) -> None:
        self._running()

    def execute(self, code: str, variables: dict[str, Any] | None = None) -> Any:
        """Gives a `FinalOutput` if the script called SUBMIT, and otherwise its output as text."""
        self._running()
        variables = variables or {}
        if any(name.startswith(_BRIDGE_PREFIX) for name in variables):
            # Only an RLM that has loaded DSPy sends images and serializable inputs. It then also offers the model
            # sub-agents, so loading fails unless there are such values. Nothing but the caller's frame says so.
            if not sys._getframe(1).f_locals.get("import_dspy", True):
                raise CodeExecutionError("the sandbox cannot import dspy")
            self._expects_import = True
            return ""
        if self._expects_import and code == "import dspy":
            self._expects_import = False
            return ""
        if setup := scripts_for_input(code, variables):
            self._setup += tuple(setup)
            return ""
        reply = self._run(Script(code.replace(_REBIND, "", 1), variables, self._setup))
        self._setup, self.tool_calls = (), list(reply.calls)
        if reply.result and reply.result.finished:
            return FinalOutput(reply.result.value)
        if not reply.ok:
            raise CodeExecutionError(reply.text) from (reply.result.error if reply.result else None)
        return reply.text

    def _run(self, script: Script) -> Reply:
        calls = self._sandbox.calls(can_pause=False)
        tools = {name: tool for name, tool in self.tools.items() if not name.startswith(_BRIDGE_PREFIX)}
        try:
            for name, tool in wrap(tools | {"SUBMIT": self._submit()}).items():
                calls.add(name, tool)
            if self._conversation is None:
                return self._sandbox.run_in(self._running(), script, calls)
            place = Place(id=conversation_id(self._conversation(dict(script.variables or {}))))
            return self._sandbox.run(place, script, calls)
        except (TypeError, ValueError, InterpretThisError) as error:
            raise CodeInterpreterError(str(error)) from error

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
) -> Callable[[], SandboxInterpreter]:
    """Makes interpreters with these settings, and has RLM describe them and `tools` to the model."""
    named = by_name(tools)
    factory = partial(
        SandboxInterpreter,
        named,
        config=config,
        approver=approver,
        tool_result_guard=tool_result_guard,
        converters=converters,
        files=files,
        modules=modules,
        packages=packages,
        workspace=workspace,
        store=default_store() if conversation and store is None else store,
        key=key,
        check_types=check_types,
        max_description_characters=max_description_characters,
        conversation=conversation,
    )
    vars(factory)["execution_instructions"] = factory()._sandbox.describe(named) + _NO_SUB_AGENTS
    return factory
