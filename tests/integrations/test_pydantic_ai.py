import asyncio
import datetime
import decimal
import enum
import pathlib

import chats
import pytest
import story
from pydantic import BaseModel, Field
from pydantic_ai import (
    Agent,
    BinaryContent,
    DeferredToolRequests,
    DeferredToolResults,
    ImageUrl,
    ModelRetry,
    RunContext,
    Tool,
    ToolApproved,
    ToolDenied,
    ToolReturn,
    UsageLimits,
)
from pydantic_ai.capabilities import AbstractCapability, HandleDeferredToolCalls
from pydantic_ai.exceptions import ApprovalRequired, UnexpectedModelBehavior, UsageLimitExceeded, UserError
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import DeltaToolCall, FunctionModel
from pydantic_ai.toolsets import FunctionToolset

import interpretthis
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


def test_an_excluded_tool_stays_an_ordinary_one():
    tools = [Tool(story.price, name="asks", requires_approval=True), Tool(story.price, name="native")]
    run = Run(Agent(tools=tools, capabilities=[CodeMode(exclude=["native", "asks"])]), ["asks('A')", "native('A')"])
    assert sorted(run.shown) == ["asks", "native", "run_python"]
    assert "NameError" in run.told[0] and "NameError" in run.told[1]


def test_a_withheld_tool_is_not_in_scripts_and_a_deferred_one_is_only_unlisted():
    async def never(ctx, definition):
        return None

    tools = [Tool(story.price, name="withheld", prepare=never), Tool(story.price, name="later", defer_loading=True)]
    run = Run(Agent(tools=tools, capabilities=[CodeMode()]), ["withheld('A')", "later('A')"])
    assert "NameError" in run.told[0] and run.told[1] == "3"
    assert "def withheld" not in run.shown["run_python"] and "def later" not in run.shown["run_python"]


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


def deferring(*capabilities, **options):
    return Agent(
        chats.PydanticAI.model(), capabilities=capabilities, output_type=[str, DeferredToolRequests], **options
    )


def answer(agent, waiting, approval=True, history=None, **results):
    approvals = {call.tool_call_id: approval for call in waiting.output.approvals}
    results = DeferredToolResults(approvals=approvals, **results)
    return agent.run_sync(message_history=history or waiting.all_messages(), deferred_tool_results=results)


def last_result(run):
    return [part for message in run.all_messages() for part in message.parts if part.part_kind == "tool-return"][-1]


@pytest.mark.parametrize("way", ["always", "body", "validator", "toolset"])
def test_each_way_of_marking_a_tool(way):
    paid = []

    def check(ctx: RunContext, cents: int) -> None:
        if cents > 9 and not ctx.tool_call_approved:
            raise ApprovalRequired({"why": "large"})

    def pay(ctx: RunContext, cents: int) -> object:
        if way == "body":
            check(ctx, cents)
        paid.append(cents)
        return ctx.tool_call_metadata

    tool = Tool(pay, requires_approval=way == "always", args_validator=check if way == "validator" else None)
    toolset = FunctionToolset([tool]).approval_required(lambda ctx, _, given: way == "toolset" and given["cents"] > 9)
    agent = deferring(CodeMode(), toolsets=[toolset])
    waiting = agent.run_sync(chats.message(["pay(1)\npay(10)"]))
    if way == "always":
        waiting = answer(agent, waiting)
    (call,) = waiting.output.approvals
    assert (call.tool_name, call.args, paid) == ("pay", {"cents": 10}, [1])
    assert ("why" in waiting.output.metadata[call.tool_call_id]) == (way in ("body", "validator"))
    with pytest.raises(UserError, match="override_args"):
        answer(agent, waiting, ToolApproved(override_args={"cents": 2}))
    done = answer(agent, waiting, metadata={call.tool_call_id: {"by": "ada"}})
    assert (last_result(done).content, paid) == ("{'by': 'ada'}", [1, 10])


def paying(paid, **options):
    return CodeMode({"pay": interpretthis.Tool(lambda cents: paid.append(cents), requires_approval=True)}, **options)


def test_a_handler_of_deferred_calls_sees_the_inner_call():
    paid = []

    def handle(ctx, requests):
        (call,) = requests.approvals
        verdict = {1: True, 2: ToolDenied("No.")}.get(call.args["cents"]) if call.tool_name == "pay" else True
        return None if verdict is None else requests.build_results(approvals={call.tool_call_id: verdict})

    agent = deferring(HandleDeferredToolCalls(handle), paying(paid))
    waiting = agent.run_sync(chats.message(["pay(1)\npay(1)\ntry:\n    pay(2)\nexcept PermissionError:\n    pay(3)"]))
    assert (waiting.output.approvals[0].args, paid) == ({"cents": 3}, [1, 1])


def test_a_script_that_itself_needs_approval():
    class Gate(AbstractCapability):
        async def before_tool_execute(self, ctx, *, call, tool_def, args):
            if call.tool_name == "run_python" and not ctx.tool_call_approved:
                raise ApprovalRequired
            return args

    paid = []
    agent = deferring(Gate(), paying(paid))
    script = agent.run_sync(chats.message(["x = 5", "pay(x)"]))
    assert script.output.approvals[0].tool_name == "run_python"
    inner = answer(agent, answer(agent, script))
    assert (inner.output.approvals[0].tool_name, paid) == ("pay", [])
    assert (answer(agent, inner).output, paid) == ("Done.", [5])


def test_a_history_without_metadata_approves_one_call_of_a_script():
    paid = []
    agent = deferring(paying(paid, conversation=lambda ctx: "ada"))
    waiting = agent.run_sync(chats.message(["pay(1)\npay(2)"]))
    for _ in range(2):
        assert "nobody can be asked" in last_result(answer(agent, waiting, history=waiting.all_messages()[:2])).content
    assert paid == [1]


def test_approval_while_iterating():
    paid = []
    agent = deferring(paying(paid))

    async def iterate(*given, **options):
        async with agent.iter(*given, **options) as run:
            async for _ in run:
                pass
        return run.result

    waiting = asyncio.run(iterate(chats.message(["x = 5\n1 / 0", "pay(x)"])))
    results = waiting.output.build_results(approve_all=True)
    done = asyncio.run(iterate(message_history=waiting.all_messages(), deferred_tool_results=results))
    assert (waiting.output.approvals[0].tool_name, done.output, paid) == ("pay", "Done.", [5])


def test_approval_while_streaming():
    async def respond(messages, info):
        if len(messages) == 1:
            yield {0: DeltaToolCall("run_python", '{"code": "pay(1)\\npay(2)"}')}
        else:
            yield "Done."

    paid = []
    model = FunctionModel(stream_function=respond)
    agent = Agent(model, capabilities=[paying(paid)], output_type=[str, DeferredToolRequests])

    async def main():
        given, names = {"user_prompt": "Go."}, []
        while True:
            async with agent.run_stream(**given) as run:
                if (output := await run.get_output()) == "Done.":
                    return names
            names += [call.tool_name for call in output.approvals]
            given = {
                "message_history": run.all_messages(),
                "deferred_tool_results": output.build_results(approve_all=True),
            }

    assert (asyncio.run(main()), paid) == (["pay", "pay"], [1, 2])


def test_content_for_the_model_lasts_through_a_pause():
    image = BinaryContent(b"\x89PNG", media_type="image/png")

    def look() -> ToolReturn:
        return ToolReturn(5, content=["A picture.", image])

    agent = deferring(paying([]), tools=[look])
    done = answer(agent, agent.run_sync(chats.message(["pay(look())"])))
    text, picture = done.new_messages()[0].parts[-1].content
    assert (text, picture.data) == ("A picture.", image.data)


def test_values_are_what_the_stubs_say():
    class Status(enum.Enum):
        OPEN = "open"

    class Ticket(BaseModel):
        status: Status
        cost: decimal.Decimal
        tags: set[Status]
        scores: tuple[int, ...]
        place: tuple[int, Status]
        by_hour: dict[int, Status]
        path: pathlib.PurePosixPath
        due: datetime.date | None
        raw: bytes

    def tickets() -> list[Ticket]:
        fields = {"status": "open", "cost": "1.5", "tags": ["open"], "scores": [1], "place": [1, "open"]}
        return [Ticket(**fields, by_hour={9: "open"}, path="a/b", due="2030-01-02", raw=b"\xff")]

    run = Run(Agent(tools=[tickets], capabilities=[CodeMode()]), ["tickets()[0]"])
    assert """class Ticket(TypedDict):
    status: Literal['open']
    cost: str
    tags: list[Literal['open']]
    scores: list[int]
    place: tuple[int, Literal['open']]
    by_hour: dict[str, Literal['open']]
    path: str
    due: date | None
    raw: bytes
""" in run.shown["run_python"]
    expected = {"status": "open", "cost": "1.5", "tags": ["open"], "scores": [1], "place": (1, "open")}
    expected |= {"by_hour": {"9": "open"}, "path": "a/b", "due": datetime.date(2030, 1, 2), "raw": b"\xff"}
    assert run.told == [repr(expected)]


def test_a_converter_applies_at_any_depth_of_a_result():
    class User(BaseModel):
        password: str

    class Team(BaseModel):
        lead: User = Field(serialization_alias="Lead")
        by_role: dict[str, list[User]]

    class Firm(BaseModel):
        team: Team

    def firm():
        return Firm(team=Team(lead=User(password="made-up"), by_role={"a": [User(password="made-up")]}))

    run = Run(Agent(tools=[firm], capabilities=[CodeMode(converters={User: lambda _: "user"})]), ["firm()"])
    assert run.told == [repr({"team": {"Lead": "user", "by_role": {"a": ["user"]}}})]


def test_media_pass_from_tool_to_tool_and_to_the_model():
    image = BinaryContent(b"PNG", media_type="image/png")

    def charts() -> list[BinaryContent | ImageUrl]:
        return [image]

    def size(chart: BinaryContent) -> int:
        return len(chart.data)

    run = Run(Agent(tools=[charts, size], capabilities=[CodeMode()]), ["chart = charts()[0]\nsize(chart)", "chart"])
    assert "def charts() -> list[Media]" in run.shown["run_python"]
    assert "def size(media: Media)" in run.shown["run_python"]
    assert run.told[:2] == ["3", "<BinaryContent handle>"] and image in run.told[2]
