"""The sandbox as a tool of the OpenAI Agents SDK."""

import base64
import inspect
import json
from collections.abc import Callable, Collection, Mapping
from typing import Any

from agents import FunctionTool, RunContextWrapper, ToolOutputImage, ToolOutputText
from agents.tool_context import ToolContext

from ..._config import Config
from ...stores import Store
from ...workspace import Workspace
from .._calls import Answer, Calls
from .._media import pillow_classes, png
from .._places import MARK, Place, check_conversation
from .._runs import TOOL_NAME, Approver, Guard, code_parameters
from .._sandbox import MAX_CONVERSATIONS, MAX_DESCRIPTION_CHARACTERS, Converters, Files, Sandbox
from .._script import Reply, Script
from .._toolkit import Toolkit
from .._tools import ToolCollection, parallel_names, refuse_unknown, unwrapped
from . import _functions
from ._history import Latest, current_run, mark_call, place_of, read_latest, write_latest
from ._interruptions import Interruptions

# The attribute of a call's context that takes its metadata to the runner.
_METADATA = f"_{MARK}_metadata"


class SandboxTool(FunctionTool):
    """Runs a model's Python, which can call `tools`. Calls of those named in `parallel` may overlap.

    Variables follow the run's input or `Session`, unless `conversation` names whose they are from the `ToolContext`. A
    call that needs approval is among the run's `interruptions`. Other arguments are those of `FunctionTool`, such as
    `name`.
    """

    def __init__(
        self,
        tools: ToolCollection[FunctionTool] = (),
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
        conversation: Callable[[ToolContext[Any]], str] | None = None,
        max_conversations: int = MAX_CONVERSATIONS,
        parallel: Collection[str] = (),
        **fields: Any,
    ) -> None:
        refuse_unknown(type(self), fields, inspect.signature(FunctionTool).parameters)
        check_conversation(conversation)
        self._toolkit = Toolkit(tools, FunctionTool)
        self._parallel = parallel_names(parallel, self._toolkit.given, FunctionTool)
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
            max_conversations=max_conversations,
            media=_functions.MEDIA,
        )
        self._interruptions = Interruptions(fields.get("name", TOOL_NAME), self._toolkit.given)
        self._is_enabled = fields.get("is_enabled", True)
        self._generated = self._describe(self._conditions())
        defaults: dict[str, Any] = {"name": TOOL_NAME, "description": self._generated}
        fields["is_enabled"] = self._describe_for_run
        self._extract_more, fields["custom_data_extractor"] = fields.get("custom_data_extractor"), self._custom_data
        super().__init__(params_json_schema=code_parameters(), on_invoke_tool=self._invoke, **defaults | fields)
        # By these a stored `RunState` finds the agent that its interruptions are of.
        self._is_agent_tool, self._agent_instance = True, self._interruptions.agent

    def forget(self, group_id: str) -> None:
        """Drops the variables of the runs with this `group_id`, or of a conversation that `conversation` has named."""
        self._sandbox.forget(group_id)

    @property
    def description(self) -> str:
        """Unless the host has set its own, it has the tools that are enabled in the current run."""
        is_generated = self._description == self._generated
        return (is_generated and current_run(self._sandbox).description) or self._description

    @description.setter
    def description(self, text: str) -> None:
        self._description = text

    async def _describe_for_run(self, context: RunContextWrapper[Any], agent: Any) -> bool:
        """Stands in for `is_enabled`, which the runner calls before each request to the model."""
        if not await _functions.holds(self._is_enabled, context, agent):
            return False
        conditions = self._conditions()
        disabled = [name for name, each in conditions.items() if not await _functions.holds(each, context, agent)]
        current_run(self._sandbox).description = self._describe(disabled)
        return True

    def _conditions(self) -> dict[str, Any]:
        """The `is_enabled` of each tool that may be disabled."""
        settings = {name: unwrapped(tool).is_enabled for name, tool in self._toolkit.adapted().items()}
        return {name: each for name, each in settings.items() if each is not True}

    def _describe(self, disabled: Collection[str]) -> str:
        tools = self._calls(None).tools
        return self._sandbox.describe({name: tool for name, tool in tools.items() if name not in disabled})

    async def _invoke(self, context: ToolContext[Any], arguments: str) -> Any:
        try:
            code = json.loads(arguments)["code"]
        except (ValueError, TypeError, KeyError, RecursionError):
            code = None
        if not isinstance(code, str):
            return 'The arguments must be a JSON object with the source as a string in "code".'
        async with current_run(self._sandbox).turns:
            place, latest = place_of(context, self._conversation), read_latest(context)
            assert place.id is not None and place.step is not None
            if not self._conversation:
                mark_call(context, place.id)
            waiting = latest.waiting if latest else None
            reply = await self._run(context, place, None if waiting == place.call else Script(code))
            if waiting in (None, place.call):
                is_over = reply is not None and reply.question is None
                write_latest(context, Latest(place.id, place.step, None if is_over else place.call))
        if reply is None or reply.question:
            return None
        vars(context)[_METADATA] = reply.metadata
        return _output(reply)

    async def _custom_data(self, context: Any) -> dict[str, Any]:
        more = await _functions.settled(self._extract_more(context)) if self._extract_more else None
        return {**vars(context.tool_context).get(_METADATA, {}), **(more or {})}

    async def _run(self, context: ToolContext[Any], place: Place, script: Script | None) -> Reply | None:
        """With no script, goes on with the one that waits."""

        async def run(request: Script | Answer) -> Reply:
            return await self._sandbox.run_async(place, request, self._calls(context))

        reply = await run(script) if script else None
        if reply and reply.question is None:
            return reply
        return await self._interruptions.ask(context, reply, run)

    def _calls(self, context: ToolContext[Any] | None) -> Calls:
        calls = self._sandbox.calls(can_pause=context is not None and context.tool_call is not None)
        self._toolkit.add_own(calls)
        for name, given in self._toolkit.adapted().items():
            if unwrapped(given).is_enabled is not False:
                _functions.add(calls, name, given, context, is_parallel=name in self._parallel)
        return calls


def _output(reply: Reply) -> Any:
    media: list[Any] = []
    for each in reply.media:
        if isinstance(each, pillow_classes()):
            media.append(ToolOutputImage(image_url=f"data:image/png;base64,{base64.b64encode(png(each)).decode()}"))
        elif isinstance(each, _functions.MEDIA):
            media.append(each)
    media += [ToolOutputImage(image_url=each.url) for each in reply.bitmaps]
    return [ToolOutputText(text=reply.text), *media] if media else reply.text
