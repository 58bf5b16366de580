import asyncio
import datetime

import pytest
import story
from pydantic import BaseModel
from pydantic_ai import Agent, ModelRetry, RunContext, Tool, ToolReturn, UsageLimits
from pydantic_ai.capabilities import AbstractCapability
from pydantic_ai.exceptions import ApprovalRequired, UnexpectedModelBehavior, UsageLimitExceeded
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

from interpretthis.integrations.pydantic_ai import CodeMode


class Run:
    """A run of an agent whose model sends `steps`, with the tools that it was shown and what it was told."""

    def __init__(self, agent, steps, **options):
        remaining, self.told = list(steps), []

        def respond(messages, info):
            self.shown = {tool.name: tool.description for tool in info.function_tools}
            self.told += [part.content for part in messages[-1].parts if part.content != "Go."]
            part = ToolCallPart("run_python", {"code": remaining.pop(0)}) if remaining else TextPart("Done.")
            return ModelResponse([part])

        self.result = asyncio.run(agent.run("Go.", model=FunctionModel(respond), **options))


def test_call_failure_and_retry():
    run = Run(Agent(tools=[story.price], capabilities=[CodeMode()]), story.STEPS)
    assert list(run.shown) == ["run_python"]
    story.assert_described(run.shown["run_python"])
    story.assert_told(*run.told)
    assert run.result.all_messages()[4].parts[0].outcome == "retried"


def test_variables_last_as_long_as_the_conversation():
    mode = CodeMode()
    agent = Agent(capabilities=[mode])
    first = Run(agent, ["x = 1"]).result
    assert Run(agent, ["x"], message_history=first.all_messages()).told == ["1"]
    assert "NameError" in Run(agent, ["x"]).told[0]
    mode.forget(first.conversation_id)
    assert "NameError" in Run(agent, ["x"], message_history=first.all_messages()).told[0]


def test_dependencies_validation_and_models():
    class Visit(BaseModel):
        who: str
        day: datetime.date

    async def postpone(ctx: RunContext[int], visit: Visit, reason: str = "") -> Visit:
        if visit.who == "nobody":
            raise ModelRetry("Name somebody.")
        return Visit(who=visit.who, day=visit.day + datetime.timedelta(ctx.deps))

    steps = ["(await postpone({'who': 'Ada', 'day': '2030-01-01'}))['day']", "postpone({})"]
    steps.append("postpone({'who': 'nobody', 'day': '2030-01-01'})")
    run = Run(Agent(tools=[postpone], deps_type=int, capabilities=[CodeMode()]), steps, deps=2)
    assert "class Visit(TypedDict):\n    who: str\n    day: date" in run.shown["run_python"]
    assert run.told[0] == "datetime.date(2030, 1, 3)"
    assert "Field required" in run.told[1] and "RuntimeError: Name somebody." in run.told[2]


def test_a_script_is_no_way_round_approval():
    def sometimes() -> None:
        raise ApprovalRequired

    tools = [Tool(story.price, name="asks", requires_approval=True), Tool(story.price, name="native"), sometimes]
    agent = Agent(tools=tools, capabilities=[CodeMode(exclude=["native"])])
    run = Run(agent, ["asks('A')", "native('A')", "sometimes()"])
    assert sorted(run.shown) == ["asks", "native", "run_python"]
    assert "NameError" in run.told[0] and "NameError" in run.told[1] and "PermissionError" in run.told[2]


def test_a_tool_that_the_agent_withholds_is_not_in_scripts():
    async def never(ctx, definition):
        return None

    tools = [Tool(story.price, name="withheld", prepare=never), Tool(story.price, name="later", defer_loading=True)]
    run = Run(Agent(tools=tools, capabilities=[CodeMode()]), ["withheld('A')", "later('A')"])
    assert "NameError" in run.told[0] and "NameError" in run.told[1]
    assert "## Tools" not in run.shown["run_python"]


def test_hooks_and_usage_limits_see_the_calls_of_a_script():
    seen = []

    class Watch(AbstractCapability):
        async def before_tool_execute(self, ctx, *, call, tool_def, args):
            seen.append(call.tool_name)
            return args

    agent = Agent(tools=[story.price], capabilities=[Watch(), CodeMode()])
    code = "for _ in range(3):\n    try:\n        price('A')\n    except Exception:\n        pass"
    assert Run(agent, [code], usage_limits=UsageLimits(tool_calls_limit=4)).result.usage.tool_calls == 4
    assert seen == ["run_python", "price", "price", "price"]
    with pytest.raises(UsageLimitExceeded):
        Run(agent, [code], usage_limits=UsageLimits(tool_calls_limit=3))


@pytest.mark.parametrize(("is_sequential", "expected"), [(False, "(())"), (True, "()()")])
def test_calls_of_a_parallel_tool_overlap_unless_it_is_sequential(is_sequential, expected):
    events, both = [], asyncio.Event()

    async def work() -> None:
        events.append("(")
        if len(events) > 1:
            both.set()
        await (asyncio.sleep(0.01) if is_sequential else asyncio.wait_for(both.wait(), 20))
        events.append(")")

    agent = Agent(tools=[Tool(work, sequential=is_sequential)], capabilities=[CodeMode(parallel=["work"])])
    Run(agent, ["import asyncio\nawait asyncio.gather(work(), work())"])
    assert "".join(events) == expected


def test_content_for_the_model_is_passed_on():
    def look() -> ToolReturn:
        return ToolReturn(5, content="A picture.")

    run = Run(Agent(tools=[look], capabilities=[CodeMode([story.price])]), ["look() + price('A')"])
    assert run.told[0] == "8" and "A picture." in str(run.result.all_messages()[2])


def test_retries_are_bounded():
    with pytest.raises(UnexpectedModelBehavior, match="run_python"):
        Run(Agent(capabilities=[CodeMode(max_retries=1)]), ["1 / 0", "1 / 0"])


def test_a_guard_sees_each_result_first():
    mode = CodeMode(tool_result_guard=lambda call, result: f"{call.name} gave {result}")
    assert Run(Agent(tools=[story.price], capabilities=[mode]), ["price('A')"]).told == ["'price gave 3'"]
