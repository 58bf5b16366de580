"""Deciding on tool calls on the spot, and guarding their results."""

import asyncio
import functools
import threading
import time

import pytest
from timing import in_time, with_slack

from interpretthis import Config, ExecutionCancelledError, Finish, Interpreter, Tool, ToolError


def asynchronously(function):
    async def later(*arguments):
        await asyncio.sleep(0)
        return function(*arguments)

    return later


@pytest.fixture(params=["sync", "async hook", "async run", "async hook and run"])
def run(request):
    """Runs a script with the hooks and in the manner that the parameter names."""

    def run(code, tools, **hooks):
        if "hook" in request.param:
            hooks = {name: asynchronously(hook) for name, hook in hooks.items()}
        interpreter = Interpreter(tools=tools, **hooks)
        return asyncio.run(interpreter.execute_async(code)) if "run" in request.param else interpreter.execute(code)

    return run


@pytest.mark.parametrize("is_parallel", [False, True])
def test_the_approver_decides_on_each_call(run, is_parallel):
    asked, paid = [], []

    def approver(call):
        asked.append(call)
        return {1: True, 2: False, 3: "too much", 4: None}[call.arguments["n"]]

    code = """
for n in 1, 2, 3, 4:
    try:
        print(free(), pay(n))
    except PermissionError as error:
        print(error)
"""
    pay = Tool(lambda n: paid.append(n) or "paid", requires_approval=True, parallelizable=is_parallel)
    result = run(code, {"pay": pay, "free": lambda: 0}, approver=approver).check()
    refused = "the call of pay() was not approved"
    assert result.stdout.splitlines() == ["0 paid", refused, "too much", refused]
    assert paid == [1] and result.pending is None
    assert [(call.name, call.arguments) for call in asked] == [("pay", {"n": n}) for n in (1, 2, 3, 4)]
    assert len({call.id for call in asked}) == 4


@pytest.mark.parametrize("answer", [1, ["yes"], object()])
def test_an_answer_that_is_merely_true_does_not_approve(run, answer):
    with pytest.raises(TypeError, match="an approver must return"):
        run("pay()", {"pay": Tool(lambda: pytest.fail("it ran"), requires_approval=True)}, approver=lambda _: answer)


def test_what_the_approver_raises_is_the_failure_of_the_call(run):
    def raising(error):
        def approver(call):
            raise error

        return approver

    tools = {"pay": Tool(lambda: pytest.fail("it ran"), requires_approval=True)}
    failure = run("pay()", tools, approver=raising(down := ConnectionError("down"))).error
    assert isinstance(failure, ToolError) and failure.__cause__ is down
    assert run("pay()", tools, approver=raising(Finish(7))).value == 7


def test_a_call_that_does_not_fit_is_not_put_to_the_approver(run):
    result = run("pay(1, 2)", {"pay": Tool(lambda n: n, requires_approval=True)}, approver=pytest.fail)
    assert result.error.type_name == "TypeError"


def test_a_keyword_cannot_hide_positional_arguments_from_the_approver(run):
    tools = {"pay": Tool(lambda *amounts, **options: pytest.fail("it ran"), requires_approval=True)}
    assert run("pay(1000, **{'*': (1,)})", tools, approver=lambda _: True).error.type_name == "TypeError"


@with_slack
def test_the_tools_timeout_does_not_count_the_approver(run, seconds):
    tools = {"pay": Tool(lambda: "paid", requires_approval=True, timeout=seconds)}
    thinking, start = 1.2 * seconds, time.monotonic()
    result = run("pay()", tools, approver=lambda _: time.sleep(thinking) or True)
    in_time(time.monotonic() - start - thinking < seconds)
    assert result.check().value == "paid"


def test_a_run_that_is_cancelled_while_the_approver_thinks_does_not_call_the_tool():
    tools = {"pay": Tool(lambda: pytest.fail("it ran"), requires_approval=True)}
    interpreter = Interpreter(tools=tools, approver=lambda _: interpreter.cancel() or True)
    assert isinstance(interpreter.execute("pay()").error, ExecutionCancelledError)


def test_the_time_limit_cuts_an_async_approver_short():
    async def forever(call):
        await asyncio.Event().wait()

    tools = {"pay": Tool(lambda: pytest.fail("it ran"), requires_approval=True)}
    result = Interpreter(tools=tools, approver=forever, config=Config(max_execution_time=0.05)).execute("pay()")
    assert result.error.limit_name == "max_execution_time"


async def fetch_later(url):
    return f"<{url}>"


FETCHES = {
    "plain": lambda url: f"<{url}>",
    "parallel": Tool(lambda url: f"<{url}>", parallelizable=True),
    "coroutine": fetch_later,
    "parallel coroutine": Tool(fetch_later, parallelizable=True),
}
PAGES = [
    "pages = [fetch(url) for url in 'ab']",
    "pages = list(map(fetch, 'ab'))",
    "import asyncio\npages = await asyncio.gather(fetch('a'), fetch('b'))",
]


@pytest.mark.parametrize("fetch", FETCHES.values(), ids=FETCHES)
@pytest.mark.parametrize("code", PAGES, ids=["comprehension", "map", "gather"])
def test_the_guard_rewrites_every_result(run, fetch, code):
    def guard(call, result):
        return f"{call.name}:{call.arguments['url']}:{result}"

    assert run(code + "\npages", {"fetch": fetch}, tool_result_guard=guard).check().value == [
        "fetch:a:<a>",
        "fetch:b:<b>",
    ]


@pytest.mark.parametrize("fetch", FETCHES.values(), ids=FETCHES)
def test_the_guard_rejects_by_raising(run, fetch):
    def guard(call, result):
        raise ValueError("withheld")

    code = "try:\n    print(fetch('a'))\nexcept ValueError as error:\n    print(error)\nprint(fetch('b'))"
    result = run(code, {"fetch": fetch}, tool_result_guard=guard)
    assert result.stdout == "withheld\n" and isinstance(result.error, ToolError)
    assert [str(call.error) for call in result.tool_calls] == ["withheld", "withheld"]


def test_an_async_guard_does_not_wait_for_a_place_among_the_tools():
    released = threading.Event()

    async def guard(call, result):
        released.set()
        return result

    tools = {"step": Tool(lambda n: n == 0 or released.wait(5), parallelizable=True)}
    interpreter = Interpreter(tools=tools, tool_result_guard=guard, config=Config(max_concurrent_tools=1))
    assert interpreter.execute("[step(0), step(1)]").check().value == [True, True]


@pytest.mark.parametrize("hook", ["approver", "tool_result_guard"])
def test_a_hook_must_be_callable(hook):
    with pytest.raises(TypeError, match=hook):
        Interpreter(**{hook: True})


@pytest.mark.parametrize(
    ("hooks", "message"),
    [
        ({"approver": lambda name, arguments: True}, r"approver must take \(call\): missing .*'arguments'"),
        ({"approver": lambda call, *, user: True}, r"approver must take \(call\): missing .*'user'"),
        ({"tool_result_guard": lambda result: result}, r"tool_result_guard must take \(call, result\): too many"),
    ],
)
def test_a_hook_with_the_wrong_parameters_is_refused_at_once(hooks, message):
    with pytest.raises(TypeError, match=message):
        Interpreter(**hooks)


def test_a_hook_may_have_any_signature_that_takes_the_call():
    @functools.wraps(lambda call, user: None)
    def decorated(*arguments):
        return True

    partial = functools.partial(lambda user, call: True, "ada")
    for approver in bool, decorated, partial, lambda call, user="ada": True:
        assert Interpreter(tools={"f": Tool(lambda: 1, requires_approval=True)}, approver=approver).execute("f()").ok


def test_the_pending_call_is_not_taken_for_its_id_nor_text_for_a_checkpoint():
    interpreter = Interpreter(tools={"f": Tool(lambda: 1, requires_approval=True)})
    call = interpreter.execute("f()").pending
    with pytest.raises(TypeError, match="such as pending.id, not ToolRequest"):
        interpreter.resume(call)
    with pytest.raises(TypeError, match="the bytes that export_state gave, not str"):
        interpreter.import_state(str(interpreter.export_state()))
    assert interpreter.resume(call.id).value == 1
