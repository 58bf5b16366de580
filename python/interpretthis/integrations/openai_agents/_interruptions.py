"""Shows the call that a script waits at as an interruption of the run.

The SDK lets a tool interrupt its run in one way: by being an agent whose own tool needs approval. So a paused script
becomes the model of such an agent. Each of its questions is a tool call, and the call's output is the answer.
"""

import asyncio
import contextvars
import json
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any

from agents import Agent, FunctionTool, Model, ModelResponse, RunConfig, Usage
from agents.tool_context import ToolContext
from openai.types.responses import ResponseFunctionToolCall, ResponseOutputMessage, ResponseOutputText

from .._calls import Answer
from .._script import Reply

Resume = Callable[[Answer], Awaitable[Reply]]

# The output of an approved call. That of a rejected one is the host's message, which is never this.
_APPROVED = "\N{CHECK MARK} interpretthis: approved"


@dataclass
class _Script:
    reply: Reply | None
    resume: Resume
    context: contextvars.Context
    """That of the outer run, to which the script's calls belong."""


_script: contextvars.ContextVar[_Script] = contextvars.ContextVar("interpretthis_script")


class _ScriptAgent(Agent[Any]):
    """Has a tool that needs approval for each of a script's, whose names may change."""

    names: Iterable[str]
    stubs: dict[str, FunctionTool]

    async def get_all_tools(self, run_context: Any) -> list[Any]:
        return [self.stubs.get(name) or self.stubs.setdefault(name, _stub(name)) for name in list(self.names)]


def _stub(name: str) -> FunctionTool:
    return FunctionTool(name, "", {"type": "object"}, _approved, strict_json_schema=False, needs_approval=True)


class Interruptions:
    def __init__(self, name: str, tool_names: Iterable[str]) -> None:
        self.agent = _ScriptAgent(name, model=_ScriptModel())
        self.agent.names, self.agent.stubs = tool_names, {}
        self._tool = self.agent.as_tool(
            name, "", run_config=RunConfig(tracing_disabled=True), max_turns=sys.maxsize, failure_error_function=None
        )

    async def ask(self, context: ToolContext[Any], paused: Reply | None, resume: Resume) -> Reply | None:
        """Asks the question of a script that has just `paused`, or else goes on with the answer that the run has.

        Gives what came of the script, which may be another question, or None if there is no answer yet.
        """
        script = _Script(paused, resume, contextvars.copy_context())
        token = _script.set(script)
        try:
            await self._tool.on_invoke_tool(context, json.dumps({"input": "Go on."}))
        finally:
            _script.reset(token)
        return script.reply


async def _approved(context: ToolContext[Any], arguments: str) -> str:
    return _APPROVED


class _ScriptModel(Model):
    async def get_response(self, system_instructions: Any, input: Any, *args: Any, **options: Any) -> ModelResponse:
        script, last = _script.get(), input[-1]
        if last.get("type") == "function_call_output":
            answer = Answer(
                question_id=last["call_id"], refusal=None if last["output"] == _APPROVED else last["output"]
            )
            script.reply = await asyncio.create_task(_resumed(script, answer), context=script.context)
        item: Any
        if script.reply and (question := script.reply.question):
            arguments = json.dumps(question.arguments)
            item = ResponseFunctionToolCall(
                type="function_call", call_id=question.id, name=question.name, arguments=arguments
            )
        else:
            text = ResponseOutputText(type="output_text", text="The script has ended.", annotations=[])
            item = ResponseOutputMessage(type="message", id="end", role="assistant", status="completed", content=[text])
        return ModelResponse(output=[item], usage=Usage(), response_id=None)

    def stream_response(self, *args: Any, **options: Any) -> AsyncIterator[Any]:
        raise NotImplementedError("the agent of a paused script is never streamed")


async def _resumed(script: _Script, answer: Answer) -> Reply:
    return await script.resume(answer)
