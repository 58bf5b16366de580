"""Calls of tools: binding, exceptions, options and the record of calls."""

import asyncio
import contextvars
import functools
import threading

import pytest
from timing import in_time, with_slack

from interpretthis import Config, ExecutionCancelledError, Finish, Interpreter, SandboxTypeError, Tool, ToolError

PATIENCE = 30


def search(query: str, limit: int = 10, *, token: str = "secret") -> list[str]:
    return [query, limit]


def run(code, **tools):
    return Interpreter(tools=tools).execute(code)


def as_async(function):
    @functools.wraps(function)
    async def tool(*args, **kwargs):
        await asyncio.sleep(0)
        return function(*args, **kwargs)

    return tool


KINDS = {
    "sync": Tool,
    "async": lambda function: Tool(as_async(function)),
    "awaitable": lambda function: functools.wraps(function)(lambda **kwargs: as_async(function)(**kwargs)),
    "timed": lambda function: Tool(function, timeout=PATIENCE),
    "parallel": lambda function: Tool(function, parallelizable=True),
    "parallel async": lambda function: Tool(as_async(function), parallelizable=True),
    "parallel awaitable": lambda function: Tool(KINDS["awaitable"](function), parallelizable=True),
}


@pytest.fixture(params=KINDS)
def kind(request):
    return KINDS[request.param]


def test_positional_arguments_arrive_as_keywords():
    @functools.wraps(search)
    def spy(*args, **kwargs):
        return args, kwargs

    assert run("search('a', 2, token='t')", search=spy).value == ((), {"query": "a", "limit": 2, "token": "t"})


def test_arguments_that_must_stay_positional():
    result = run("f(1, 2), f(1, 2, 3, a=4)", f=lambda a, /, b, *rest, **more: (a, b, rest, more))
    assert result.value == ((1, 2, (), {}), (1, 2, (3,), {"a": 4}))
    assert [call.arguments for call in result.tool_calls] == [{"*": (1,), "b": 2}, {"*": (1, 2, 3), "a": 4}]
    assert run("f(1, 3, key=None)", f=max).value == 3


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        ("", "missing 1 required argument: 'query'"),
        ("1, 2, 3", "takes 2 positional arguments but 3 were given"),
        ("1, query=1", "got multiple values for argument 'query'"),
        ("1, count=1", "got an unexpected keyword argument 'count'"),
    ],
)
def test_wrong_arguments_show_the_signature(arguments, fault):
    result = run(f"find({arguments})", find=search)
    assert isinstance(result.error, SandboxTypeError) and result.tool_calls == ()
    signature = "find(query: str, limit: int = 10, *, token: str = ...) -> list[str]"
    assert result.error.message == f"find() {fault}; its signature is {signature}"


@pytest.mark.parametrize("function", [lambda tenant: tenant, lambda **keywords: keywords["tenant"]])
def test_a_script_cannot_override_what_the_host_has_bound(function):
    tool = functools.partial(function, tenant="ours")
    assert run("f()", f=tool).value == "ours"
    assert "unexpected keyword argument 'tenant'" in run("f(tenant='theirs')", f=tool).error.message


def test_a_tool_is_a_value(kind):
    code = """
class Box:
    def __eq__(self, other): return negate(other) == -1
alias = negate
list(map(negate, [1, 2])), sorted([1, 2], key=negate), Box() == 1, alias(n=3)
"""
    assert run(code, negate=kind(lambda n: -n)).check().value == ([-1, -2], [2, 1], True, -3)


def test_tools_of_a_run_win_and_do_not_stay():
    interpreter = Interpreter(tools={"f": lambda: "own"})
    assert interpreter.execute("kept = g\nf(), g()", tools={"f": lambda: 1, "g": lambda: 2}).value == (1, 2)
    assert interpreter.execute("f()").value == "own"
    assert interpreter.execute("g()").error.type_name == "NameError"
    assert "not available in this run" in interpreter.execute("kept()").error.message


def test_dotted_names_make_namespaces():
    interpreter = Interpreter(tools={"crm.search": search, "crm.deals.count": lambda: 3, "crm_id": lambda: 1})
    assert interpreter.execute("crm.search('a'), crm.deals.count(), crm_id()").value == (["a", 10], 3, 1)
    assert interpreter.execute("crm.other").error.type_name == "AttributeError"
    assert "namespace" in interpreter.execute("crm()").error.message


@pytest.mark.parametrize("names", [["get-user"], [""], ["a..b"], ["class"], ["a", "a.b"]])
def test_unusable_names_are_refused(names):
    with pytest.raises(ValueError, match="cannot"):
        Interpreter(tools=dict.fromkeys(names, len))


class Missing(KeyError):
    pass


class Odd(ValueError):
    def __str__(self):
        return "its own text"


@pytest.mark.parametrize(
    ("error", "builtin"),
    [
        (KeyError("k"), "KeyError"),
        (Missing(3), "KeyError"),
        (Odd(object()), "ValueError"),
        (FileNotFoundError(2, "No such file", "a.txt"), "FileNotFoundError"),
        (UnicodeDecodeError("utf-8", b"\xff", 0, 1, "bad"), "UnicodeDecodeError"),
        (ExceptionGroup("several", [ValueError()]), "ExceptionGroup"),
        (RuntimeError(), "RuntimeError"),
    ],
    ids=lambda case: case if isinstance(case, str) else type(case).__name__,
)
def test_an_exception_keeps_its_nearest_builtin_class_and_its_text(error, builtin, kind):
    def fail():
        raise error

    code = f"try:\n    fail()\nexcept {builtin} as e:\n    seen = type(e).__name__, str(e)\nseen"
    assert run(code, fail=kind(fail)).check().value == (builtin, str(error))


def test_an_uncaught_failure_is_a_tool_error_without_the_host_s_traceback(kind):
    def lookup(key):
        try:
            raise OSError("a detail of the host")
        except OSError as error:
            raise Missing(key) from error

    result = run("try: lookup(1)\nexcept KeyError: pass\nlookup(2)", lookup=kind(lookup))
    error = result.error
    assert isinstance(error, ToolError) and (error.tool_name, error.line) == ("lookup", 3)
    assert repr(error.__cause__) == "Missing(2)" and error.__cause__ is result.tool_calls[1].error
    assert "detail" not in result.traceback and __file__ not in result.traceback


def test_a_failure_that_the_script_replaces_is_its_own():
    error = run("try: f()\nexcept ZeroDivisionError as e: raise ValueError from e", f=lambda: 1 / 0).error
    assert isinstance(error, ValueError) and not isinstance(error, ToolError)


CATCH_ALL = "try:\n    print(f(7))\nexcept BaseException:\n    print('caught')\nfinally:\n    print('finally')"


def raising(error):
    def tool(value):
        raise error

    return tool


@pytest.mark.parametrize("error", [KeyboardInterrupt, SystemExit])
def test_an_interruption_passes_through_the_script(error, kind):
    interpreter, printed = Interpreter(tools={"f": kind(raising(error))}), []
    with pytest.raises(error):
        interpreter.execute(CATCH_ALL, on_output=printed.append)
    assert printed == [] and interpreter.execute("1").value == 1


def test_a_cancelled_tool_cancels_the_run(kind):
    result = run(CATCH_ALL, f=kind(raising(asyncio.CancelledError)))
    assert isinstance(result.error, ExecutionCancelledError) and result.stdout == ""


def test_finish_ends_the_run_with_a_value(kind):
    answer = object()
    result = run("print('before')\n" + CATCH_ALL, f=kind(raising(Finish(answer))))
    assert (result.ok, result.finished, result.value, result.stdout) == (True, True, answer, "before\n")
    assert result.tool_calls[0].error is None


def test_tools_see_the_caller_s_context(kind):
    user = contextvars.ContextVar("user")
    user.set("ada")
    interpreter = Interpreter(tools={"who": kind(lambda: user.get())})
    assert interpreter.execute("who()").value == "ada"
    assert asyncio.run(interpreter.execute_async("who()")).value == "ada"


def test_a_plain_tool_stays_on_the_caller_s_thread():
    code = "import asyncio\n[here(), *await asyncio.gather(here(), here())]"
    assert run(code, here=threading.get_ident).check().value == [threading.get_ident()] * 3


@with_slack
def test_timeouts(seconds):
    released, started, cancelled = threading.Event(), threading.Event(), threading.Event()

    async def never():
        started.set()
        try:
            await asyncio.Event().wait()
        finally:
            cancelled.set()

    tools = {"stuck": Tool(lambda: released.wait(PATIENCE), timeout=0.01), "never": Tool(never, timeout=seconds)}
    code = "for tool in stuck, never:\n    try: tool()\n    except TimeoutError as e: print(e)"
    result = Interpreter(tools=tools, config=Config(max_concurrent_tools=1)).execute(code)
    released.set()
    assert result.stdout == "".join(f"the tool did not answer within {n:g} seconds\n" for n in (0.01, seconds))
    in_time(started.is_set())
    assert cancelled.wait(PATIENCE)
    with pytest.raises(ValueError, match="timeout"):
        Tool(len, timeout=0)


def test_calls_overlap_up_to_the_limit():
    barrier, lock, active, peaks = threading.Barrier(3, timeout=PATIENCE), threading.Lock(), set(), []

    def meet(n):
        with lock:
            active.add(n)
            peaks.append(len(active))
        barrier.wait()
        active.remove(n)
        return n

    interpreter = Interpreter(tools={"meet": Tool(meet, parallelizable=True)}, config=Config(max_concurrent_tools=3))
    assert interpreter.execute("[meet(n) for n in range(9)]").check().value == list(range(9))
    assert max(peaks) == 3


def test_calls_are_recorded(kind):
    result = run("f(1)\ntry: f(n=0)\nexcept ArithmeticError: pass", f=kind(lambda n: 1 / n))
    first, second = result.tool_calls
    assert (first.name, first.arguments, first.error) == ("f", {"n": 1}, None)
    assert second.arguments == {"n": 0} and isinstance(second.error, ZeroDivisionError)
    assert 0 < first.duration < result.usage.duration


def test_the_record_cannot_fill_the_host_s_memory():
    interpreter = Interpreter(tools={"f": lambda text, n: 1 / n}, config=Config(max_memory_bytes=1 << 20))
    result = interpreter.execute("text = 'a' * 100_000\nfor n in range(50, -1, -1): f(text, n)")
    assert len(result.tool_calls) == 51
    assert sum(call.arguments is not None for call in result.tool_calls) == 10
    assert isinstance(result.error.__cause__, ZeroDivisionError)


def test_the_limit_on_calls_cannot_be_caught():
    calls = []
    code = "for n in range(5):\n    try: f(n)\n    except BaseException: pass"
    result = Interpreter(tools={"f": calls.append}, config=Config(max_tool_calls=2)).execute(code)
    assert result.error.limit_name == "max_tool_calls" and calls == [0, 1]


def test_a_tool_has_an_ample_stack_however_deep_the_script_is(fresh_python):
    program = """
        import threading
        from interpretthis import Interpreter

        nested = []
        for _ in range(600):
            nested = [nested]
        code = "def dive(n): return f() + sum(map(dive, [n - 1] * (n > 0)))\\ndive(450)"
        interpreter = Interpreter(tools={"f": lambda: len(repr(nested))})
        threading.stack_size(512 * 1024)
        threading.Thread(target=lambda: print(interpreter.execute(code).check().value)).start()
    """
    assert fresh_python(program) == f"{451 * 1202}\n"


def test_a_coroutine_that_raises_generator_exit_ends_the_run():
    async def leave():
        raise GeneratorExit

    with pytest.raises(GeneratorExit):
        Interpreter(tools={"leave": leave}, config=Config(max_execution_time=5)).execute("leave()")


@pytest.mark.parametrize("lazy", ["map(str, [])", "(n for n in [])"])
def test_an_iterator_as_an_argument_is_told_how_to_cross(lazy):
    assert "wrap it in list()" in Interpreter(tools={"take": lambda items: 0}).execute(f"take({lazy})").error.message
