"""The sandbox as a LangChain tool."""

import base64
from collections.abc import Callable, Collection, Mapping
from typing import Annotated, Any

from langchain_core.messages import ToolMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, InjectedToolArg, ToolException
from pydantic import BaseModel, Field, PrivateAttr

from ..._config import Config
from ...stores import Store
from ...stores._threads import off_loop
from ...workspace import Workspace
from .._calls import Answer, Calls
from .._media import pillow_classes, png
from .._notices import NOT_WAITING
from .._places import MARK, Place, check_conversation
from .._runs import CODE_DESCRIPTION, TOOL_NAME, Approver, Guard
from .._sandbox import MAX_CONVERSATIONS, MAX_DESCRIPTION_CHARACTERS, Converters, Files, Sandbox
from .._script import Reply, Script
from .._toolkit import Toolkit
from .._tools import ToolCollection, parallel_names, refuse_unknown, unwrapped
from ._functions import adapt, handled, is_media_block
from ._history import place_of

_NOT_KEPT = "\n(Variables are not kept after this run: the call has no thread_id.)"


class _Arguments(BaseModel):
    code: str = Field(description=CODE_DESCRIPTION)
    # LangGraph fills in a parameter of this name.
    runtime: Annotated[Any, InjectedToolArg] = None


class SandboxTool(BaseTool):
    """Runs a model's Python, which can call `tools`. Calls of those named in `parallel` may overlap.

    In an agent, variables follow the messages, and a call that needs approval is an `interrupt`. Invoked directly, each
    `thread_id` has variables of its own. `conversation` gets the `ToolRuntime`, and names whose variables to use
    instead. Other arguments are those of `BaseTool`, such as `name`.
    """

    _toolkit: Toolkit = PrivateAttr()
    _parallel: frozenset[str] = PrivateAttr()
    _sandbox: Sandbox = PrivateAttr()
    _conversation: Any = PrivateAttr()

    def __init__(
        self,
        tools: ToolCollection[BaseTool] = (),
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
        conversation: Callable[[Any], str] | None = None,
        max_conversations: int = MAX_CONVERSATIONS,
        parallel: Collection[str] = (),
        **fields: Any,
    ) -> None:
        refuse_unknown(type(self), fields, type(self).model_fields)
        check_conversation(conversation)
        defaults = {"name": TOOL_NAME, "description": "", "args_schema": _Arguments, "handle_tool_error": True}
        super().__init__(**defaults | fields)
        self._toolkit = Toolkit(tools, BaseTool, shown=(ToolException,))
        self._parallel = parallel_names(parallel, self._toolkit.given, BaseTool)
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
        )
        description = self._sandbox.describe(self._calls(None, can_pause=False, is_async=False).tools)
        self.description = fields.get("description", description)

    def forget(self, thread_id: object) -> None:
        """Drops the variables of a thread, or of a conversation that `conversation` has named."""
        self._sandbox.forget(thread_id)

    def _run(self, code: str, config: RunnableConfig, runtime: Any = None) -> Any:
        place, can_pause = self._place(config, runtime)
        request = _first_request(code, self._sandbox.recall(place)) if can_pause else Script(code)
        while not isinstance(request, Reply):
            calls = self._calls(runtime, can_pause=can_pause, is_async=False)
            request = _next_request(self._sandbox.run(place, request, calls))
        return self._output(place, request, runtime)

    async def _arun(self, code: str, config: RunnableConfig, runtime: Any = None) -> Any:
        place, can_pause = self._place(config, runtime)
        request = _first_request(code, await off_loop(self._sandbox.recall, place)) if can_pause else Script(code)
        while not isinstance(request, Reply):
            calls = self._calls(runtime, can_pause=can_pause, is_async=True)
            request = _next_request(await self._sandbox.run_async(place, request, calls))
        return self._output(place, request, runtime)

    def _place(self, config: RunnableConfig, runtime: Any) -> tuple[Place, bool]:
        """And whether the script can pause, which takes a graph with a checkpointer."""
        info = getattr(runtime, "execution_info", None)
        can_pause = info is not None and info.thread_id is not None and not self._sandbox.has_approver
        return place_of(self.name, config, runtime, self._conversation), can_pause

    def _calls(self, runtime: Any, *, can_pause: bool, is_async: bool) -> Calls:
        calls = self._sandbox.calls(can_pause=can_pause)
        self._toolkit.add_own(calls)
        for name, given in self._toolkit.adapted().items():
            function = adapt(unwrapped(given), calls, runtime, is_async=is_async)
            is_parallel, is_deferred = (
                name in self._parallel,
                bool((unwrapped(given).extras or {}).get("defer_loading")),
            )
            calls.add_adapted(
                name, function, given, is_parallel=is_parallel, may_ask=can_pause, is_deferred=is_deferred
            )
        return calls

    def _output(self, place: Place, reply: Reply, runtime: Any) -> Any:
        text = reply.text if place.id else reply.text.removesuffix("\n") + _NOT_KEPT
        blocks = [block for each in reply.media if (block := _block(each))]
        blocks += [{"type": "image", "base64": each.base64, "mime_type": each.media_type} for each in reply.bitmaps]
        content: Any = [{"type": "text", "text": text}, *blocks] if blocks else text
        if not reply.ok:
            error = ToolException(text)
            if runtime is None or not self.handle_tool_error:
                raise error from (reply.result.error if reply.result else None)
            content = handled(self.handle_tool_error, error)
        if runtime is None:
            return content
        # The model does not see an artifact.
        artifact = ({} if self._conversation else {MARK: place.id}) | reply.metadata or None
        status = "success" if reply.ok else "error"
        return ToolMessage(content, name=self.name, tool_call_id=runtime.tool_call_id, status=status, artifact=artifact)


def _first_request(code: str, earlier: Reply | None) -> Script | Answer | Reply:
    """A node that resumes starts again from its top, and gets its answers in the order in which it asked."""
    from ._interrupts import ask, has_answer

    if earlier is None:
        # If it has asked, the script has run before, and its calls must not be made again.
        return Reply(text=NOT_WAITING) if has_answer() else Script(code)
    for question in earlier.answered:
        ask(question)
    return _next_request(earlier)


def _next_request(reply: Reply) -> Answer | Reply:
    if reply.question is None:
        return reply
    from ._interrupts import ask

    return ask(reply.question)


def _block(media: Any) -> Any:
    if isinstance(media, pillow_classes()):
        return {"type": "image", "base64": base64.b64encode(png(media)).decode(), "mime_type": "image/png"}
    return media if is_media_block(media) else None
