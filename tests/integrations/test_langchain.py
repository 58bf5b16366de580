import asyncio
import threading
from typing import Annotated

import chats
import PIL.Image
import pytest
import story
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain.tools import InjectedState, ToolRuntime
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langchain_core.tools import StructuredTool, Tool, ToolException, tool
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command, interrupt
from pydantic import ValidationError

import interpretthis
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


def test_invoked_directly_only_a_thread_carries_variables_over():
    sandbox = SandboxTool()
    sandbox.invoke({"code": "x = 1"}, {"configurable": {"thread_id": 7}})
    assert asyncio.run(sandbox.ainvoke("x", {"configurable": {"thread_id": "7"}})) == "1"
    assert "NameError" in sandbox.invoke("x", {"configurable": {"thread_id": "other"}})
    sandbox.forget(7)
    assert "NameError" in sandbox.invoke("x", {"configurable": {"thread_id": 7}})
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


THREAD = {"configurable": {"thread_id": "t"}}


def graph(sandbox, **options):
    return create_agent(chats.LangGraph.model(), [sandbox], **{"checkpointer": InMemorySaver()} | options)


def ask(agent, *steps, config=THREAD):
    return agent.invoke({"messages": [chats.message(steps)]}, config)


def results(state):
    return [each.content for each in chats.LangGraph.last_turn(state["messages"]) if each.type == "tool"]


def paying(paid):
    return {"pay": interpretthis.Tool(lambda cents: paid.append(cents), requires_approval=True), "note": paid.append}


def test_time_travel_and_forgetting():
    sandbox = SandboxTool()
    agent = graph(sandbox)
    ask(agent, "balance = 100")
    ask(agent, "balance -= 30\nbalance")
    before_tools = next(each for each in agent.get_state_history(THREAD) if each.next == ("tools",))
    assert results(agent.invoke(None, before_tools.config)) == ["70"]
    sandbox.forget("t")
    assert "no longer available" in results(ask(agent, "balance"))[0]


def test_sub_agents_of_one_thread_have_their_own_variables():
    @tool
    def delegate(n: int) -> str:
        """Asks a sub-agent."""
        return results(helper.invoke({"messages": [chats.message([f"x = {n}", "x"])]}))[-1]

    sandbox = SandboxTool([delegate])
    helper = graph(sandbox, checkpointer=None)
    assert results(ask(graph(sandbox), "x = 1", "delegate(2), delegate(3), x"))[-1] == "('2', '3', 1)"


def test_a_sub_agent_after_a_pause_is_not_taken_for_the_one_before_it():
    @tool
    def delegate(n: int) -> str:
        """Asks a sub-agent."""
        return results(graph(SandboxTool(), checkpointer=None).invoke({"messages": [chats.message([str(n)])]}))[0]

    agent = graph(SandboxTool(paying([]) | {"delegate": delegate}))
    ask(agent, "delegate(1), pay(5), delegate(2)")
    assert results(agent.invoke(Command(resume=True), THREAD)) == ["('1', None, '2')"]


def test_an_interrupt_is_answered_by_its_id_and_only_by_a_decision():
    paid = []
    agent = graph(SandboxTool(paying(paid)))
    (first,) = ask(agent, "pay(1)\npay(2)")["__interrupt__"]
    assert first.value["action_requests"][0]["description"] == "pay(cents=1)"
    assert agent.invoke(None, THREAD)["__interrupt__"] == [first] and paid == []
    (second,) = agent.invoke(Command(resume={first.id: {"type": "approve"}}), THREAD)["__interrupt__"]
    for unclear in ("no", {"type": "edit"}, {"decisions": []}, 1):
        with pytest.raises(ValidationError):
            agent.invoke(Command(resume={second.id: unclear}), THREAD)
    state = asyncio.run(agent.ainvoke(Command(resume=False), THREAD))
    assert "PermissionError" in results(state)[0] and paid == [1]


@pytest.mark.parametrize("is_async", [False, True])
def test_a_tool_may_interrupt_from_its_body(is_async):
    effects = []

    @tool
    def send(to: str) -> str:
        """Sends, as a person says."""
        effects.append(text := f"{to}: {interrupt({'to': to})}")
        return text

    agent = graph(SandboxTool({"send": send, **paying(effects)}))

    def invoke(given):
        return asyncio.run(agent.ainvoke(given, THREAD)) if is_async else agent.invoke(given, THREAD)

    state = invoke({"messages": [chats.message(["note(0)\nsend('ada'), pay(5), send('bob')"])]})
    assert state["__interrupt__"][0].value == {"to": "ada"}
    assert "action_requests" in invoke(Command(resume="hello"))["__interrupt__"][0].value
    assert invoke(Command(resume=True))["__interrupt__"][0].value == {"to": "bob"}
    assert results(invoke(Command(resume="bye"))) == ["('ada: hello', None, 'bob: bye')"]
    assert effects == [0, "ada: hello", 5, "bob: bye"]


def test_one_answer_is_not_given_twice():
    @tool
    def insist() -> list:
        """Asks twice."""
        return [interrupt("Sure?"), interrupt("Really?")]

    agent = graph(SandboxTool([insist]))
    ask(agent, "insist()")
    assert "PermissionError: insist has to wait" in results(agent.invoke(Command(resume="yes"), THREAD))[0]


def test_a_sub_agent_may_wait_for_approval():
    paid = []
    helper = graph(SandboxTool(paying(paid)), checkpointer=None)

    @tool
    def delegate() -> str:
        """Asks a sub-agent."""
        return results(helper.invoke({"messages": [chats.message(["note(1)", "note(2)\npay(3)\n'paid'"])]}))[-1]

    agent = graph(SandboxTool([delegate]))
    assert ask(agent, "delegate()")["__interrupt__"][0].value["action_requests"][0]["args"] == {"cents": 3}
    assert results(agent.invoke(Command(resume=True), THREAD)) == ["\"'paid'\""] and paid == [1, 2, 3]


@pytest.mark.parametrize(
    ("mode", "approval"), [("per_call", {"type": "approve"}), ("batched", {"decisions": [{"type": "approve"}]})]
)
def test_a_script_that_itself_needs_approval(mode, approval):
    paid = []
    gate = HumanInTheLoopMiddleware({"run_python": True}, interrupt_mode=mode)
    agent = graph(SandboxTool(paying(paid)), middleware=[gate])
    assert "run_python" in str(ask(agent, "note(1)\npay(2)")["__interrupt__"]) and paid == []
    assert agent.invoke(Command(resume=approval), THREAD)["__interrupt__"] and paid == [1]
    assert "PermissionError" in results(agent.invoke(Command(resume=False), THREAD))[0] and paid == [1]


def test_a_tool_node_that_starts_again_repeats_no_script():
    paid, model = [], chats.LangGraph.model()
    builder = StateGraph(MessagesState).add_node("tools", ToolNode([SandboxTool(paying(paid))]))
    builder.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
    builder.set_entry_point("model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
    agent, config = builder.compile(InMemorySaver()), THREAD | {"max_concurrency": 1}
    ask(agent, ["x = 1\nnote(1)", "pay(2)\nx += 1", "note(3)"], "x", config=config)
    told = results(agent.invoke(Command(resume=True), config))
    assert paid == [1, 2] and "was not run" in told[2] and told[3] == "2"


def test_a_new_message_gives_up_a_script_that_waits():
    paid = []
    agent = graph(SandboxTool(paying(paid), conversation=lambda runtime: runtime.config["configurable"]["thread_id"]))
    ask(agent, "x = 1", "x = 2\npay(5)")
    (text,) = results(ask(agent, "x"))
    assert "given up" in text and text.endswith("1") and paid == []


def test_without_a_checkpointer_nobody_can_be_asked():
    sandbox = SandboxTool(paying([]))
    assert "nobody can be asked" in told(sandbox, ["pay(1)"])[0].content
    assert "nobody can be asked" in sandbox.invoke("pay(1)", THREAD)


def test_a_script_shows_the_model_an_image():
    block = {"type": "image", "base64": "UE5H", "mime_type": "image/png"}

    @tool
    def chart() -> list:
        """Draws."""
        return [{"type": "text", "text": "Sales"}, block]

    sandbox = SandboxTool({"chart": chart, "swatch": lambda: PIL.Image.new("RGB", (1, 1))})
    _, given, drawn = told(sandbox, ["chart()[1], swatch()"])[0].content
    assert given == block and drawn["base64"].startswith("iVBOR")
