"""The Python embedding goes through the table of tests/support/dispatch_cases.py."""

import asyncio
import functools

import pytest
from dispatch_cases import CASES

from interpretthis import Config, ExecutionCancelledError, Finish, Interpreter, Tool


def echo(value):
    return value


def fail(message):
    raise ValueError(message)


def finish(value):
    raise Finish(value)


def deep():
    return functools.reduce(lambda inner, _: [inner], range(300), [])


def pay(cents):
    return cents


def guard(call, result):
    if "poison" in str(result):
        raise KeyError("withheld")
    return result.replace("secret", "[hidden]") if isinstance(result, str) else result


def new_interpreter(case, manner, log):
    def tool(name, function, **options):
        def run(*args, **kwargs):
            log.append(name)
            return function(*args, **kwargs)

        async def run_async(*args, **kwargs):
            return run(*args, **kwargs)

        logged = functools.wraps(function)(run_async if manner == "async" else run)
        return Tool(logged, parallelizable=manner == "parallel", **options)

    async def hang():
        log.append("hang")
        await asyncio.Event().wait()

    def approver(call):
        log.append("ask")
        return call.arguments["cents"] <= 500 or "too much"

    tools = {function.__name__: tool(function.__name__, function) for function in (echo, fail, finish, deep)}
    tools["pay"] = tool("pay", pay, requires_approval=True)
    tools["spend"] = tool("spend", pay, requires_approval=lambda call: call.arguments["cents"] > 100)
    return Interpreter(
        tools=tools | {"hang": hang},
        config=Config(**{name: value for name, value in case.items() if name.startswith("max_")}),
        approver=approver if case.get("approver") else None,
        tool_result_guard=guard if case.get("guard") else None,
    )


def ending(call):
    if isinstance(call.error, ExecutionCancelledError):
        assert call.duration > 0
        return "cancelled"
    return "failed" if call.error else "returned"


def applies(case, manner):
    return not (case.get("only_async") and manner != "async" or case.get("only_in_background") and manner == "sync")


RUNS = [(case, manner) for case in CASES for manner in ("sync", "parallel", "async") if applies(case, manner)]


@pytest.mark.parametrize(("case", "manner"), RUNS, ids=[f"{case['name']}, {manner}" for case, manner in RUNS])
def test_case(case, manner):
    log = []
    interpreter = new_interpreter(case, manner, log)
    result = interpreter.execute(case["script"])
    assert (result.stdout, " ".join(log)) == (case.get("stdout", ""), case.get("log", ""))
    assert case["error"] in result.traceback.splitlines()[-1] if "error" in case else result.ok
    if "blamed" in case:
        assert result.error.tool_name == case["blamed"]
    if "records" in case:
        assert " ".join(f"{call.name}:{ending(call)}" for call in result.tool_calls) == case["records"]
    if "resumed" in case:
        assert interpreter.resume(result.pending.id).stdout == case["resumed"]


@pytest.mark.parametrize("answer", [None, 0, ""])
def test_a_condition_that_says_neither_yes_nor_no_runs_nothing(answer):
    sent = []
    with pytest.raises(TypeError, match="must return True or False"):
        Interpreter(tools={"send": Tool(sent.append, requires_approval=lambda call: answer)}).execute("send(1)")
    assert sent == []


def test_a_condition_may_be_async_and_is_asked_once():
    asked = []

    async def is_large(call):
        asked.append(call.arguments["cents"])
        return call.arguments["cents"] > 100

    interpreter = Interpreter(tools={"pay": Tool(pay, requires_approval=is_large)})
    pending = interpreter.execute("pay(1) + pay(200) + pay(2)").pending
    assert (interpreter.resume(pending.id).value, asked) == (203, [1, 200, 2])


@pytest.mark.parametrize(
    "error",
    [
        KeyError("a secret"),
        OSError(2, "gone", "secret.txt"),
        UnicodeDecodeError("ascii", b"secret\xff", 6, 7, "bad"),
        ExceptionGroup("a secret", [ValueError("secret"), ExceptionGroup("inner", [KeyError("secret", 1)])]),
    ],
    ids=repr,
)
def test_no_part_of_an_exception_gets_past_the_guard(error):
    def tool():
        raise error

    code = "try: tool()\nexcept Exception as e: print(type(e).__name__, e, repr(e), e.args, getattr(e, 'filename', 0))"
    result = Interpreter(tools={"tool": tool}, tool_result_guard=guard, config=Config(strict=False)).execute(code)
    assert result.stdout.startswith(type(error).__name__) and "secret" not in result.stdout
    assert result.tool_calls[0].error is error


def test_an_exception_that_the_guard_leaves_alone_keeps_its_fields():
    def tool():
        raise FileNotFoundError(2, "gone", "a.txt")

    code = "try: tool()\nexcept OSError as e: fields = e.errno, e.filename\nfields"
    assert Interpreter(tools={"tool": tool}, tool_result_guard=guard).execute(code).value == (2, "a.txt")
