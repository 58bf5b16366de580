import asyncio
import json

import pytest
import story
from agents import (
    Agent,
    RunConfig,
    RunContextWrapper,
    Runner,
    ToolGuardrailFunctionOutput,
    ToolOutputGuardrailTripwireTriggered,
    UserError,
    function_tool,
    tool_input_guardrail,
    tool_output_guardrail,
)
from agents.testing import ScriptedModel, assistant_message, function_call

from interpretthis.integrations.openai_agents import SandboxTool


def told(sandbox, steps, group=None, **options):
    """What the model hears of each of `steps`: code, or the raw arguments as a dict."""
    arguments = [step if isinstance(step, dict) else {"code": step} for step in steps]
    calls = [[function_call(sandbox.name, json.dumps(each), call_id=f"c{n}")] for n, each in enumerate(arguments)]
    model = ScriptedModel([*calls, [assistant_message("Done.")]])
    config = RunConfig(tracing_disabled=True, group_id=group)
    asyncio.run(Runner.run(Agent("coder", model=model, tools=[sandbox]), "Go.", run_config=config, **options))
    return [item["output"] for item in model.last_call.input if item.get("type") == "function_call_output"]


def test_call_failure_and_retry():
    sandbox = SandboxTool([function_tool(story.price)])
    story.assert_described(sandbox.description)
    story.assert_told(*told(sandbox, story.STEPS))


def test_only_a_group_carries_variables_over():
    sandbox = SandboxTool(name="python")
    told(sandbox, ["x = 1"], "one")
    told(sandbox, ["x = 2"])
    assert told(sandbox, ["x"], "one") == ["1"]
    assert "NameError" in told(sandbox, ["x"], "two")[0] and "NameError" in told(sandbox, ["x"])[0]
    sandbox.forget("one")
    assert "NameError" in told(sandbox, ["x"], "one")[0]


def test_context_defaults_and_bad_arguments():
    @function_tool
    async def greet(context: RunContextWrapper[str], title: str | None = None) -> list[str | None]:
        return [title, context.context]

    good, invalid, malformed = told(SandboxTool([greet]), ["greet()", "greet(5)", {"code": 1}], context="Ada")
    assert good == "[None, 'Ada']" and "TypeError" in invalid and '"code"' in malformed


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


def test_a_script_is_no_way_round_approval_or_a_disabled_tool():
    tools = {
        "asks": function_tool(story.price, needs_approval=True),
        "off": function_tool(story.price, is_enabled=False),
        "off_now": function_tool(story.price, is_enabled=lambda context, agent: False),
    }
    asks, off, off_now = told(SandboxTool(tools), ["asks('A')", "off('A')", "off_now('A')"])
    assert "PermissionError" in asks and "NameError" in off and "not enabled" in off_now
    sandbox = SandboxTool(tools, approver=lambda call: call.arguments == {"sku": "A"})
    allowed, refused = told(sandbox, ["asks('A')", "asks('B')"])
    assert allowed == "3" and "PermissionError" in refused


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
