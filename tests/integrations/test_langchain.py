import asyncio
import threading
from typing import Annotated

import pytest
import story
from langchain.agents import create_agent
from langchain.tools import InjectedState, ToolRuntime
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.tools import StructuredTool, Tool, ToolException, tool
from langchain_core.utils.function_calling import convert_to_openai_tool

from interpretthis.integrations.langchain import SandboxTool

price = tool(story.price, parse_docstring=True)


class Scripted(GenericFakeChatModel):
    def bind_tools(self, tools, **options):
        return self


def told(sandbox, steps, thread=None, is_async=False, question="Go.", **options):
    """The tool messages of an agent whose model sends `steps`."""
    calls = [{"name": sandbox.name, "args": {"code": code}, "id": str(number)} for number, code in enumerate(steps)]
    model = Scripted(messages=iter([*(AIMessage("", tool_calls=[call]) for call in calls), AIMessage("Done.")]))
    agent = create_agent(model, [sandbox])
    arguments = {"messages": [question]}, {"configurable": {"thread_id": thread}}
    state = asyncio.run(agent.ainvoke(*arguments, **options)) if is_async else agent.invoke(*arguments, **options)
    return [message for message in state["messages"] if message.type == "tool"]


@pytest.mark.parametrize(("is_async", "thread"), [(False, None), (True, None), (False, "one"), (True, "one")])
def test_call_failure_and_retry(is_async, thread):
    messages = told(SandboxTool([price]), story.STEPS, thread, is_async)
    story.assert_told(*(message.content for message in messages))
    assert [message.status for message in messages] == ["success", "error", "success"]


def test_what_the_model_is_shown():
    shown = convert_to_openai_tool(SandboxTool([price], name="python"))["function"]
    story.assert_described(shown["description"])
    assert shown["name"] == "python" and list(shown["parameters"]["properties"]) == ["code"]


def test_only_a_thread_carries_variables_over():
    sandbox, question = SandboxTool(), HumanMessage("Go.", id="the same for all")
    told(sandbox, ["x = 1"], 7)
    told(sandbox, ["x = 2"], question=question)
    assert told(sandbox, ["x"], "7")[0].content == "1"
    assert "NameError" in told(sandbox, ["x"], "other")[0].content
    assert "NameError" in told(sandbox, ["x"], question=question)[0].content
    sandbox.forget(7)
    assert "NameError" in told(sandbox, ["x"], 7)[0].content
    assert "no thread_id" in sandbox.invoke({"code": "x = 3"})
    assert "NameError" in sandbox.invoke("x")


def test_kinds_of_tool():
    @tool
    async def later(n: int) -> list[int]:
        """Has no sync form."""
        return [n]

    @tool
    def whose(runtime: ToolRuntime[dict]) -> str:
        """Takes what the graph injects."""
        return runtime.context["user"]

    schema = {"type": "object", "properties": {"from": {"type": "string"}}}
    raw = StructuredTool(name="raw-schema", description="", args_schema=schema, func=lambda **given: given)
    sandbox = SandboxTool([later, whose, raw, Tool("shout", str.upper, "Shouts.")])
    steps = ["later(1), whose(), raw_schema(from_='a'), shout('hi')", "whose(runtime=1)", "later('many')"]
    good, forged, invalid = told(sandbox, steps, context={"user": "ada"})
    assert good.content == "([1], 'ada', {'from': 'a'}, 'HI')"
    assert "TypeError" in forged.content and "valid integer" in invalid.content


def test_calls_of_a_parallel_tool_overlap():
    barrier = threading.Barrier(2, timeout=20)
    meet = StructuredTool.from_function(lambda: barrier.wait(), name="meet", description="Waits for another call.")
    assert SandboxTool([meet], parallel=["meet"]).invoke("sorted([meet(), meet()])").startswith("[0, 1]")
    with pytest.raises(ValueError, match="parallel names 'met'"):
        SandboxTool([meet], parallel=["met"])


def test_a_handled_error_is_not_taken_for_a_result():
    def fail() -> str:
        """Fails."""
        raise ToolException("the secret cause")

    sandbox = SandboxTool([StructuredTool.from_function(fail, handle_tool_error="Try later.")])
    text = sandbox.invoke("print(len(fail()))")
    assert "RuntimeError: Try later." in text and "secret" not in text


def test_other_injected_arguments_are_refused():
    @tool
    def peek(state: Annotated[dict, InjectedState]) -> int:
        """Looks at the state."""

    with pytest.raises(ValueError, match="'state' is injected"):
        SandboxTool([peek])
