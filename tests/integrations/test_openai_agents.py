import asyncio
import itertools
import json

import httpx2
import openai
import pytest
import story
from agents import (
    Agent,
    OpenAIResponsesModel,
    RunConfig,
    RunContextWrapper,
    Runner,
    RunState,
    SQLiteSession,
    ToolGuardrailFunctionOutput,
    ToolOutputGuardrailTripwireTriggered,
    ToolOutputImage,
    ToolOutputText,
    ToolTimeoutError,
    UserError,
    function_tool,
    tool_input_guardrail,
    tool_output_guardrail,
)
from agents.testing import ScriptedModel, assistant_message, function_call

from interpretthis.integrations.openai_agents import SandboxTool

CALLS = itertools.count()


def told(sandbox, steps, group=None, **options):
    """What the model hears of each of `steps`: code, or the raw arguments as a dict."""
    arguments = [step if isinstance(step, dict) else {"code": step} for step in steps]
    calls = [[function_call(sandbox.name, json.dumps(each), call_id=f"c{next(CALLS)}")] for each in arguments]
    model = ScriptedModel([*calls, [assistant_message("Done.")]])
    config = RunConfig(tracing_disabled=True, group_id=group)
    asyncio.run(Runner.run(Agent("coder", model=model, tools=[sandbox]), "Go.", run_config=config, **options))
    return [item["output"] for item in model.last_call.input if item.get("type") == "function_call_output"]


def test_call_failure_and_retry():
    sandbox = SandboxTool([function_tool(story.price)])
    story.assert_described(sandbox.description)
    story.assert_told(*told(sandbox, story.STEPS))


def test_a_session_carries_variables_over_and_a_group_does_not():
    sandbox, session = SandboxTool(name="python"), SQLiteSession("ada")
    told(sandbox, ["x = 1"], "nightly", session=session)
    assert "NameError" in told(sandbox, ["x"], "nightly", session=SQLiteSession("bob"))[0]
    assert told(sandbox, ["x += 1\nx"], "nightly", session=session) == [story.ASSIGNED_X, "2"]
    sandbox.forget("nightly")
    assert "no longer available" in told(sandbox, ["x"], session=session)[-1]


def test_context_defaults_and_bad_arguments():
    @function_tool
    async def greet(context: RunContextWrapper[str], title: str | None = None) -> list[str | None]:
        return [title, context.context]

    good, invalid, malformed = told(SandboxTool([greet]), ["greet()", "greet(5)", {"code": 1}], context="Ada")
    assert good == "[None, 'Ada']" and "TypeError" in invalid and '"code"' in malformed


def test_an_array_or_a_column_is_sent_as_a_list():
    @function_tool
    def total(numbers: list[int]) -> int:
        return sum(numbers)

    code = "import numpy, pandas\ntotal(numpy.arange(4)), total(pandas.Series([1, 2]))"
    assert told(SandboxTool([total]), [code]) == ["(6, 3)"]


def test_calls_of_a_parallel_tool_overlap():
    barrier = asyncio.Barrier(2)

    @function_tool(timeout=20)
    async def meet() -> int:
        return await barrier.wait()

    assert told(SandboxTool([meet], parallel=["meet"]), ["sorted([meet(), meet()])"]) == ["[0, 1]"]


def test_an_agent_is_a_tool():
    translator = Agent("translator", model=ScriptedModel([[assistant_message("hola")]]))
    assert told(SandboxTool([translator.as_tool("translate", "Translates.")]), ["translate('hi') * 2"]) == [
        "'holahola'"
    ]


def test_an_agent_that_stops_for_approval_has_not_answered():
    model = ScriptedModel([[assistant_message("Looking."), function_call("price", {"sku": "A"}, call_id="inner")]])
    buyer = Agent("buyer", model=model, tools=[function_tool(story.price, needs_approval=True)])
    assert "PermissionError: buy has to wait" in told(SandboxTool([buyer.as_tool("buy", "Buys.")]), ["buy('A')"])[0]


def test_a_failure_is_an_exception_that_says_what_the_tool_allows():
    def fail() -> str:
        raise OSError("the secret cause")

    @function_tool(timeout=0.01)
    async def hang() -> str:
        await asyncio.Event().wait()

    tools = {
        "default": function_tool(fail),
        "custom": function_tool(fail, failure_error_function=lambda context, error: "Try later."),
        "fatal": function_tool(fail, failure_error_function=None),
        "hang": hang,
    }
    default, custom, hung = told(SandboxTool(tools), ["len(default())", "len(custom())", "len(hang())"])
    assert "RuntimeError" in default and "secret" not in default
    assert "RuntimeError: Try later." in custom and "TimeoutError" in hung
    with pytest.raises(UserError, match="secret cause"):
        told(SandboxTool(tools), ["try:\n    fatal()\nexcept BaseException:\n    pass"])


def test_a_disabled_tool_is_neither_described_nor_called():
    tools = {
        "off": function_tool(story.price, is_enabled=False),
        "for_staff": function_tool(story.price, is_enabled=lambda context, agent: context.context == "staff"),
    }
    sandbox, seen = SandboxTool(tools), {}
    off, off_now = told(sandbox, ["off('A')", "for_staff('A')"], context="guest")
    assert "NameError" in off and "not enabled" in off_now
    both = asyncio.Barrier(2)

    class Reading(ScriptedModel):
        async def get_response(self, *given, **options):
            await both.wait()
            seen[self.user] = sandbox.description
            return await super().get_response(*given, **options)

    async def run(user):
        model = Reading([[assistant_message("Done.")]])
        model.user = user
        await Runner.run(Agent("coder", model=model, tools=[sandbox]), "Go.", context=user)

    async def main():
        await asyncio.gather(run("staff"), run("guest"))

    asyncio.run(main())
    assert "def for_staff" in seen["staff"] and "def for_staff" not in seen["guest"] + sandbox.description
    assert "def off" not in seen["staff"]


def test_guardrails_hold():
    @tool_input_guardrail
    def no_b(data):
        is_bad = json.loads(data.context.tool_arguments)["sku"] == "B"
        return ToolGuardrailFunctionOutput.reject_content("Not B.") if is_bad else ToolGuardrailFunctionOutput.allow()

    @tool_output_guardrail
    def cheap(data):
        return ToolGuardrailFunctionOutput.raise_exception() if data.output > 9 else ToolGuardrailFunctionOutput.allow()

    sandbox = SandboxTool([function_tool(story.price, tool_input_guardrails=[no_b], tool_output_guardrails=[cheap])])
    allowed, rejected = told(sandbox, ["price('A')", "price('B')"])
    assert allowed == "3" and "PermissionError: Not B." in rejected
    with pytest.raises(ToolOutputGuardrailTripwireTriggered):
        told(sandbox, ["try:\n    price('A', 100)\nexcept BaseException:\n    pass"])


def test_a_timeout_behaves_as_the_tool_says():
    async def hang() -> str:
        await asyncio.Event().wait()

    tools = {
        "worded": function_tool(hang, timeout=0.01, timeout_error_function=lambda context, error: "Too slow."),
        "fatal": function_tool(hang, timeout=0.01, timeout_behavior="raise_exception"),
    }
    assert "TimeoutError: Too slow." in told(SandboxTool(tools), ["worded()"])[0]
    with pytest.raises(ToolTimeoutError):
        told(SandboxTool(tools), ["try:\n    fatal()\nexcept BaseException:\n    pass"])


def scripted(tools, *calls):
    steps = [[function_call(name, given, call_id=f"c{next(CALLS)}")] for name, given in calls]
    return Agent("coder", model=ScriptedModel([*steps, [assistant_message("Done.")]]), tools=tools)


async def run(agent, given, is_streamed=False, **options):
    if not is_streamed:
        return await Runner.run(agent, given, **options)
    result = Runner.run_streamed(agent, given, **options)
    async for _ in result.stream_events():
        pass
    return result


async def approved(agent, result, is_stored=True, always_approve=False, **options):
    state = await RunState.from_string(agent, result.to_state().to_string()) if is_stored else result.to_state()
    for item in state.get_interruptions():
        state.approve(item, always_approve=always_approve)
    return await run(agent, state, **options)


def outputs(result):
    return [item.output for item in result.new_items if item.type == "tool_call_output_item"]


@pytest.mark.parametrize(("is_streamed", "is_stored"), [(False, False), (True, False), (True, True)])
def test_approval_by_the_sdks_own_condition(is_streamed, is_stored):
    paid = []

    async def is_large(context, given, call_id):
        return given["cents"] * given["times"] > 9

    @function_tool(needs_approval=is_large)
    def pay(cents: int, times: int = 1, memo: str | None = None) -> int:
        paid.append(cents)
        return cents

    async def main():
        steps = [("run_python", {"code": code}) for code in ("x = pay(1) + pay(10) + pay(20)", "x")]
        agent, options = (
            scripted([SandboxTool([pay])], *steps),
            {"is_streamed": is_streamed, "session": SQLiteSession("a")},
        )
        result = await run(agent, "Go.", **options)
        for cents, earlier in [(10, [1]), (20, [1, 10])]:
            (item,) = result.interruptions
            assert (item.name, json.loads(item.arguments), paid) == ("pay", {"cents": cents}, earlier)
            result = await approved(agent, result, is_stored, **options)
        assert outputs(result)[-1] == "31" and result.context_wrapper.usage.requests == 3
        later = scripted(agent.tools, ("run_python", {"code": "x"}))
        assert outputs(await run(later, "Again.", **options)) == ["31"]

    asyncio.run(main())


def test_always_approve_holds_for_the_rest_of_a_script():
    async def main():
        sandbox = SandboxTool([function_tool(story.price, needs_approval=True)])
        agent = scripted([sandbox], ("run_python", {"code": "sum(price('A') for _ in range(12))"}))
        return outputs(await approved(agent, await run(agent, "Go."), always_approve=True))

    assert asyncio.run(main()) == ["36"]


def test_variables_last_through_the_approval_of_another_tool_and_of_the_script_itself():
    async def main():
        tools = [SandboxTool(needs_approval=True), function_tool(story.price, needs_approval=True)]
        agent = scripted(
            tools, ("run_python", {"code": "x = 1"}), ("price", {"sku": "A"}), ("run_python", {"code": "x"})
        )
        result = await run(agent, "Go.")
        while result.interruptions:
            result = await approved(agent, result)
        return outputs(result)

    assert asyncio.run(main()) == [story.ASSIGNED_X, 3, "1"]


def test_the_mark_of_a_state_is_not_sent_to_the_provider():
    requests = []

    def respond(request):
        requests.append(request.content.decode())
        call = {"type": "function_call", "call_id": f"c{len(requests)}", "name": "run_python"}
        code = json.dumps({"code": "x = 1" if len(requests) == 1 else "x"})
        item = call | {"arguments": code} if len(requests) % 2 else assistant_message("Done.").model_dump()
        return httpx2.Response(200, json={"id": "r", "object": "response", "status": "completed", "output": [item]})

    async def main():
        client = openai.AsyncOpenAI(
            api_key="none", http_client=httpx2.AsyncClient(transport=httpx2.MockTransport(respond))
        )
        agent, session = (
            Agent("coder", model=OpenAIResponsesModel("m", client), tools=[SandboxTool()]),
            SQLiteSession("a"),
        )
        return [outputs(await run(agent, "Go.", session=session)) for _ in range(3)]

    assert asyncio.run(main()) == [[story.ASSIGNED_X], ["1"], ["1"]]
    assert not any("provider_data" in text or "interpretthis/" in text for text in requests)


def test_media_pass_from_tool_to_tool_and_to_the_model():
    url = "data:image/png;base64,UE5H"

    @function_tool
    def chart() -> list[ToolOutputText | ToolOutputImage]:
        return [ToolOutputText(text="Sales"), ToolOutputImage(image_url=url)]

    @function_tool
    def size(image: ToolOutputImage) -> int:
        return len(image.image_url)

    sandbox = SandboxTool([chart, size])
    assert "def chart() -> list[str | Media]" in sandbox.description and "(image: Media)" in sandbox.description
    passed, shown = told(sandbox, ["title, image = chart()\ntitle, size(image)", "image"])
    assert passed == repr(("Sales", len(url))) and shown[1] == {"type": "input_image", "image_url": url}
