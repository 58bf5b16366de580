"""Pausing at a call that needs approval, and resuming here or elsewhere."""

import asyncio
import collections
import dataclasses
import datetime
import decimal
import enum
import fractions
import functools
import itertools
import pickle
import subprocess
import sys
import time
import uuid
import zoneinfo

import pytest
from script_suite import SCRIPTS, name_of, tools_for
from timing import in_time, with_slack

from interpretthis import (
    ApprovalRequired,
    Config,
    ExecutionCancelledError,
    Interpreter,
    StateFormatError,
    Tool,
    ToolError,
)


def echo(value=None):
    return value


ASK = {"ask": Tool(echo, requires_approval=True), "echo": echo}


def moved(interpreter, **options):
    later = Interpreter(**options)
    later.import_state(interpreter.export_state())
    return later


def through_pauses(code, **options):
    """Approves every call, each in a new interpreter. Returns all output, the last result and the calls that paused."""
    interpreter = Interpreter(**options)
    result = interpreter.execute(code)
    stdout, pauses = result.stdout, []
    while result.pending:
        pauses.append(result.pending)
        interpreter = moved(interpreter, **options)
        assert repr(interpreter.pending) == repr(result.pending)
        result = interpreter.resume(result.pending.id)
        stdout += result.stdout
    return stdout, result, pauses


def logged(function, log):
    @functools.wraps(function)
    def wrapper(*positional, **keywords):
        log.append((function.__name__, positional, keywords))
        return function(*positional, **keywords)

    return wrapper


@pytest.mark.parametrize("script", [script for script in SCRIPTS if tools_for(script)], ids=name_of)
def test_an_agent_script_moved_at_every_call_does_the_same(script):
    code, straight, paused = script.read_text(encoding="utf-8"), [], []
    config = Config(random_seed=1)  # Some call in the order of a set of strings.
    tools = {name: logged(tool, straight) for name, tool in tools_for(script).items()}
    Interpreter(tools=tools, config=config).execute(code).check()
    tools = {name: Tool(logged(tool, paused), requires_approval=True) for name, tool in tools_for(script).items()}
    stdout, result, pauses = through_pauses(code, tools=tools, config=config)
    assert result.ok, result.traceback
    assert stdout == script.with_suffix(".out").read_bytes().decode()
    assert paused == straight and len(pauses) == len(straight) > 0


PLACES = {
    "comprehension": "print([ask(n) * 2 for n in range(3)])",
    "generator": "def each():\n    for n in range(3):\n        yield ask(n)\nfor n in each():\n    print(n)",
    "sort key": "print(sorted([2, 3, 1], key=lambda n: -ask(n)), max('ab', key=ask))",
    "finally": "try:\n    try:\n        1 / 0\n    finally:\n        print(ask(1))\n"
    "except Exception as e:\n    print(e)",
    "with": "class C:\n    def __enter__(s): return ask(1)\n    def __exit__(s, *e): print(ask(2))\n"
    "with C() as c: print(c)",
    "__eq__": "class K:\n    def __eq__(a, b): return ask(True)\n    def __hash__(a): return ask(1)\n"
    "print(K() in {K()})",
    "regex callback": "import re\nprint(re.sub('[ab]', lambda m: ask(m[0] * 2), 'a-b'))",
    "class body": "class C:\n    x = ask(1)\nprint(C.x)",
    "gather": "import asyncio\nprint(await asyncio.gather(echo(0), ask(1), echo(2), ask(3), echo(4)))",
    "tasks": """
import asyncio
async def job(n):
    await asyncio.sleep(n / 100)
    print(n, await echo(n), await ask(n))
    return n
async def main():
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(job(n)) for n in (8, 0)]
    return [task.result() for task in tasks]
print(asyncio.run(main()))
""",
    "repr of the value": "class C:\n    def __repr__(s): return ask('c')\nC()",
    "after a bad call": "for call in (lambda: echo(1, 2), lambda: ask(len), lambda: ask(1)):\n"
    "    try:\n        print(call())\n    except TypeError as e:\n        print(e)",
}


@pytest.mark.parametrize("kind", ["plain", "parallel", "coroutine", "parallel coroutine"])
@pytest.mark.parametrize("code", PLACES.values(), ids=PLACES)
def test_a_run_pauses_wherever_the_call_stands(code, kind):
    def tools(log):
        def plain(value):
            log.append(value)
            return value

        async def coroutine(value):
            await asyncio.sleep(0.001)
            return plain(value)

        make = functools.partial(Tool, coroutine if "coroutine" in kind else plain, parallelizable="parallel" in kind)
        return {"ask": make(requires_approval=True), "echo": make()}

    straight, paused = [], []
    expected = Interpreter(tools=tools(straight), approver=lambda _: True).execute(code).check()
    stdout, result, pauses = through_pauses(code, tools=tools(paused))
    assert (stdout, result.check().value) == (expected.stdout, expected.value)
    assert pauses and collections.Counter(paused) == collections.Counter(straight)


def test_the_paused_result_and_the_rest():
    interpreter, streamed = Interpreter(tools=ASK), []
    code = "import logging\nprint(echo(x))\nlogging.warning('a')\ny = ask(value=[x])\nprint(y)\nlogging.warning('b')\ny"
    first = interpreter.execute(code, {"x": 1}, on_output=streamed.append)
    assert not first.ok and isinstance(first.error, ApprovalRequired) and first.error.line == 4
    assert first.pending == interpreter.pending
    assert (first.pending.name, first.pending.arguments) == ("ask", {"value": [1]})
    assert first.traceback.endswith("ApprovalRequired: the call of ask() needs approval\n")
    assert pickle.loads(pickle.dumps(first)).pending == first.pending
    rest = interpreter.resume(first.pending.id, on_output=streamed.append).check()
    assert (first.stdout, rest.stdout, rest.value, "".join(streamed)) == ("1\n", "[1]\n", [1], "1\n[1]\n")
    assert (first.stderr, rest.stderr) == ("WARNING:root:a\n", "WARNING:root:b\n")
    assert [[call.name for call in result.tool_calls] for result in (first, rest)] == [["echo"], ["ask"]]
    assert interpreter.pending is None and interpreter.get_variable("y") == [1]


@pytest.mark.parametrize("is_parallel", [False, True])
@pytest.mark.parametrize(
    ("decision", "stdout"),
    [
        ({"result": {"a": 1}}, "{'a': 1}"),
        ({"result": None}, "None"),
        ({"error": "why"}, "PermissionError('why')"),
        ({"error": KeyError("k")}, "KeyError('k')"),
    ],
)
def test_the_host_can_answer_in_the_tools_place(decision, stdout, is_parallel):
    tools = {"ask": Tool(lambda: pytest.fail("it ran"), requires_approval=True, parallelizable=is_parallel)}
    interpreter = Interpreter(tools=tools)
    code = "try:\n    answer = ask()\nexcept Exception as error:\n    answer = error\nask()\nprint(repr(answer))"
    second = interpreter.resume(interpreter.execute(code).pending.id, **decision).pending
    assert moved(interpreter, tools=tools).resume(second.id, result=0).check().stdout == stdout + "\n"


def test_resume_async_uses_the_callers_loop():
    async def main():
        async def ask():
            return asyncio.get_running_loop() is loop

        loop, interpreter = asyncio.get_running_loop(), Interpreter(tools={"ask": Tool(ask, requires_approval=True)})
        return await interpreter.resume_async((await interpreter.execute_async("ask()")).pending.id)

    assert asyncio.run(main()).check().value is True


def test_a_paused_run_goes_on_in_another_process():
    interpreter = Interpreter(tools=ASK)
    interpreter.execute("seen = {'a', 'b', 'c', 'd'}\nrows = (n for n in range(9))\nnext(rows)").check()
    first = interpreter.execute("words = echo(seen)\nprint(list(words), next(rows))\nask(words)\nprint(list(words), 1)")
    program = (
        "import sys, interpretthis as it\n"
        "tools = {'ask': it.Tool(lambda value: 0, requires_approval=True), 'echo': lambda value: sys.exit('again')}\n"
        "later = it.Interpreter(tools=tools)\n"
        "later.import_state(sys.stdin.buffer.read(), key=b'sixteen byte key')\n"
        "print(later.pending.id, later.resume(later.pending.id).check().stdout, end='')"
    )
    blob = interpreter.export_state(key=b"sixteen byte key")
    output = subprocess.run([sys.executable, "-c", program], input=blob, capture_output=True, check=True).stdout
    assert output.decode() == f"{first.pending.id} {first.stdout}"


def test_misuse_is_a_clear_error_and_loses_nothing():
    interpreter = Interpreter(tools=ASK)
    with pytest.raises(RuntimeError, match="not paused"):
        interpreter.resume("call_0")
    call = interpreter.execute("ask(1)").pending
    with pytest.raises(RuntimeError, match=r"paused at a call of ask\(\)"):
        interpreter.execute("x = 1", {"y": 2})
    with pytest.raises(ValueError, match="not the id"):
        interpreter.resume("call_0")
    with pytest.raises(TypeError, match="not both"):
        interpreter.resume(call.id, result=1, error="no")
    with pytest.raises(TypeError, match="cannot enter the sandbox"):
        interpreter.resume(call.id, result=object())
    assert interpreter.state_keys() == [] and interpreter.resume(call.id).check().value == 1


def test_an_id_works_once_and_for_one_call():
    interpreter = Interpreter(tools=ASK)
    first = interpreter.execute("ask(1), ask(1)").pending
    blob = interpreter.export_state()
    second = interpreter.resume(first.id).pending
    assert len({first.id, second.id, Interpreter(tools=ASK).execute("ask(1), ask(1)").pending.id}) == 3
    with pytest.raises(ValueError, match="already been resumed"):
        interpreter.resume(first.id)
    interpreter.import_state(blob)
    with pytest.raises(ValueError, match="already been resumed"):
        interpreter.resume(first.id)


def test_the_tool_gets_the_arguments_that_were_shown():
    interpreter = Interpreter(tools=ASK)
    code = """
class Shifty(dict):
    count = 0
    def items(self):
        Shifty.count += 1
        return [('amount', Shifty.count)]
ask(Shifty())
"""
    call = interpreter.execute(code).pending
    shown = dict(call.arguments["value"])
    call.arguments["value"]["amount"] = "changed by the host"
    assert interpreter.resume(call.id).check().value == shown


def test_abandoning_goes_back_to_the_variables_from_before():
    interpreter = Interpreter(tools=ASK)
    interpreter.execute("rows = [1]").check()
    interpreter.execute("rows.append(2)\nnew = 1\ntry:\n    ask()\nfinally:\n    print('ran')")
    interpreter.abandon()
    assert interpreter.pending is None and interpreter.execute("rows").value == [1]
    assert interpreter.state_keys() == ["rows"]


def test_a_fork_and_a_pickle_of_a_paused_run_each_go_on():
    interpreter = Interpreter()
    call = interpreter.execute("rows.append(ask(0))\nrows", {"rows": []}, tools=ASK).pending
    copies = [interpreter.fork(), pickle.loads(pickle.dumps(interpreter)), interpreter]
    assert [copy.resume(call.id, result=n).check().value for n, copy in enumerate(copies)] == [[0], [1], [2]]


def test_time_and_randomness_are_as_they_were():
    code = """
import datetime, random, time, uuid
drawn = [time.time(), time.monotonic(), datetime.datetime.now(), random.random(), uuid.uuid4(), id(object()), hash('a')]
print(drawn)
time.sleep(0.01)
ask()
print(drawn)
time.time() - drawn[0], time.monotonic() - drawn[1]
"""
    interpreter = Interpreter(tools=ASK, config=Config(clock=itertools.count(10**9).__next__))
    first = interpreter.execute(code)
    later = moved(interpreter, tools=ASK, config=Config(clock=lambda: 2 * 10**9))
    rest = later.resume(first.pending.id).check()
    wall, monotonic = rest.value
    assert rest.stdout == first.stdout and wall > 10**9 - 100 and 0 <= monotonic < 100


def test_the_monotonic_clock_leaves_out_only_the_pauses():
    now = [10**9]

    def work():
        now[0] += 10

    options = {
        "tools": {"work": work, "ask": Tool(work, requires_approval=True)},
        "config": Config(clock=lambda: now[0]),
    }
    interpreter = Interpreter(**options)
    code = "import time\nstart = time.monotonic()\nwork(), ask(), work(), ask(), work()\ntime.monotonic() - start"
    result = interpreter.execute(code)
    while result.pending:
        now[0] += 86400
        interpreter = moved(interpreter, **options)
        result = interpreter.resume(result.pending.id)
    assert result.check().value == 50


ABANDONED = {
    "generator": "def make(n):\n    try: yield\n    finally: closed(n)\ndrop = lambda n: next(make(n))",
    "__del__": "class drop:\n    def __init__(s, n): s.n = n\n    def __del__(s): closed(s.n)",
}


@pytest.mark.parametrize(("kind", "closed"), [("__del__", "echo"), ("__del__", "log.append"), ("generator", "print")])
def test_a_replay_finalizes_where_the_run_did(kind, closed):
    """The heap is too large to search at every print, and a replay collects at other moments."""
    code = f"""{ABANDONED[kind]}
log, ballast = [], "x" * 2_000_000
closed = {closed}
for n in range(40):
    drop(n)
    page = rows()
    print(n, len(log))
    if n % 10 == 9:
        ask(log)
"""
    rows = [{"id": n, "text": f"n{n}" * 9, "tags": [n]} for n in range(1000)]
    stdout, result, pauses = through_pauses(code, tools={"rows": lambda: rows, **ASK})
    assert result.ok and len(pauses) == 4 and "\n39 " in stdout


def test_a_run_that_may_pause_finalizes_though_it_prints_nothing():
    code = ABANDONED["generator"] + "\nlog = []\nclosed = log.append\nfor n in range(9): drop(n), page()\nask(len(log))"
    _, result, _ = through_pauses(code, tools={"page": lambda: "x" * 1_000_000, **ASK})
    assert result.check().value > 0


def test_what_a_failed_run_abandoned_does_not_upset_a_replay():
    interpreter = Interpreter(tools=ASK)
    assert not interpreter.execute(ABANDONED["generator"] + "\nclosed = print\nfor _ in make('closed'): 1 / 0").ok
    first = interpreter.execute("print(1)\nask()")
    assert first.stdout == "1\n" and moved(interpreter, tools=ASK).resume(first.pending.id).ok
    assert interpreter.resume(first.pending.id).stdout == "closed\n"


def test_abandoned_objects_do_not_fill_the_memory_of_a_run_that_may_pause():
    code = ABANDONED["generator"] + "\nclosed = len\nfor n in range(200): drop('x' * 100_000 + str(n))"
    Interpreter(tools=ASK, config=Config(max_memory_bytes=4 << 20)).execute(code).check()


@pytest.mark.parametrize("stressed", ["run", "replay"])
def test_a_replay_may_wait_for_parallel_calls_at_other_points(stressed):
    """An instruction that has to collect waits for the calls first, if it cannot tell that it is harmless."""
    calls = []
    tools = {**ASK, "echo": Tool(logged(echo, calls), parallelizable=True)}
    interpreters = {"run": Interpreter(tools=tools), "replay": Interpreter(tools=tools)}
    interpreters[stressed]._stress_collector()
    code = "class Row: pass\nask([echo(pair[0]) for pair in enumerate([Row(), Row(), Row()])])"
    call = interpreters["run"].execute(code).pending
    interpreters["replay"].import_state(interpreters["run"].export_state())
    assert interpreters["replay"].resume(call.id).check().value == [0, 1, 2] and len(calls) == 3


def test_code_that_supplies_an_argument_calls_no_tool():
    calls = []
    code = "class Lazy(dict):\n    def items(self): return [(1, log(2))]\nlog, ask\necho(Lazy())"
    result = Interpreter(tools={"log": calls.append, **ASK}).execute(code)
    assert (result.error.message, calls) == ("the tool 'log' is not available in this run", [])


def test_a_set_among_the_arguments_is_stored_alike_however_it_is_hashed():
    for seed in range(3):
        interpreter = Interpreter(tools=ASK, config=Config(random_seed=seed))
        assert interpreter.execute("ask(set('edcba'))").pending.arguments == {"value": set("abcde")}
        assert b"".join(b"\x61%c" % letter for letter in b"abcde") in interpreter.export_state()


@dataclasses.dataclass
class Row:
    n: int
    others: list


class Color(enum.Enum):
    RED = 1


def test_every_kind_of_result_is_replayed_as_it_came():
    shared, nan = [1], float("nan")
    shared.append(Row(1, shared))
    ring = ([],)
    ring[0].append(ring)
    moment = datetime.datetime(2026, 11, 1, 1, 30, fold=1, tzinfo=zoneinfo.ZoneInfo("America/New_York"))
    value = [
        *(shared, shared, ring, nan, nan, Row(2, []), Color.RED, collections.namedtuple("P", "x")(1)),
        *(None, True, -(2**70), -0.0, 2j, "é" * 99, b"a", bytearray(b"b"), range(3), {(1, 2): 3}, [{"a": 1}, {"a": 2}]),
        *({"x", "y", "z"}, frozenset(range(0, 800, 8)), collections.Counter("aab"), collections.deque([1], 2)),
        *(collections.OrderedDict(a=1), decimal.Decimal("1.10"), fractions.Fraction(1, 3), uuid.UUID(int=5)),
        *(moment, moment.date(), moment.timetz(), datetime.timedelta(1), datetime.UTC),
    ]
    code = """
def show():
    print(v, v[0] is v[1] is v[0][1].others, v[2][0][0] is v[2], v[3] is v[4], type(v[5]) is type(earlier), id(v))
v = get()
show()
ask(v[8:])
show()
"""
    tools = {"get": lambda: value, **ASK}
    interpreter = Interpreter(tools=tools)
    interpreter.execute("", {"earlier": Row(0, [])}).check()
    first = interpreter.execute(code)
    later = moved(interpreter, tools=tools)
    assert later.pending.arguments["value"] == [*value[8:22], [1], *value[23:]]
    assert later.resume(first.pending.id).check().stdout == first.stdout and "True True True True" in first.stdout


def test_a_failure_from_before_the_pause_is_still_the_tools():
    def read():
        raise FileNotFoundError(2, "gone", "a.txt")

    _, result, _ = through_pauses("try:\n    read()\nfinally:\n    ask()", tools={"read": read, **ASK})
    assert isinstance(result.error, ToolError)
    assert (result.error.tool_name, result.error.message) == ("read", "[Errno 2] gone: 'a.txt'")


def test_a_group_of_failures_keeps_its_members():
    def both():
        raise ExceptionGroup("both", [KeyError("k"), ExceptionGroup("inner", [ValueError("v")])])

    code = (
        "try:\n    both()\nexcept* ValueError as e:\n    ask()\n    print(repr(e))\nexcept* KeyError:\n    print('key')"
    )
    stdout, _, _ = through_pauses(code, tools={"both": both, **ASK})
    assert stdout == "ExceptionGroup('both', [ExceptionGroup('inner', [ValueError('v')])])\nkey\n"


def test_a_guard_sees_each_result_once():
    seen = []
    tools = {
        **ASK,
        "echo": Tool(echo, parallelizable=True),
        "ask": Tool(echo, parallelizable=True, requires_approval=True),
    }
    _, result, _ = through_pauses(
        "[echo(1), ask(2), echo(3), ask(4)]", tools=tools, tool_result_guard=lambda _, n: seen.append(n) or -n
    )
    assert result.check().value == [-1, -2, -3, -4] and sorted(seen) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("limit", "half"),
    [
        ({"max_operations": 10_000}, "for _ in range(6_000): pass"),
        ({"max_stdout_bytes": 100}, "print('x' * 60)"),
        ({"max_tool_calls": 4}, "echo(), echo()"),
        ({"max_sleep_seconds": 0.03}, "time.sleep(0.02)"),
    ],
)
def test_limits_span_the_whole_run(limit, half):
    _, result, pauses = through_pauses(f"import time\n{half}\nask()\n{half}", tools=ASK, config=Config(**limit))
    assert len(pauses) == 1 and [result.error.limit_name] == list(limit)


@with_slack
def test_the_time_limit_spans_the_whole_run(seconds):
    tools, config = {"slow": lambda: time.sleep(0.52 * seconds), **ASK}, Config(max_execution_time=seconds)
    _, result, pauses = through_pauses("slow()\nask()\nslow()", tools=tools, config=config)
    in_time(pauses)
    assert len(pauses) == 1 and result.error.limit_name == "max_execution_time"


@with_slack
def test_the_pause_does_not_count_as_time(seconds):
    interpreter = Interpreter(tools=ASK)
    paused, start = 1.2 * seconds, time.monotonic()
    call = interpreter.execute("ask(1)", config=Config(max_execution_time=seconds)).pending
    in_time(call)
    time.sleep(paused)
    result = interpreter.resume(call.id)
    in_time(time.monotonic() - start - paused < seconds)
    assert result.check().value == 1


def test_results_too_large_to_keep_matter_only_at_a_pause():
    interpreter = Interpreter(tools={"page": lambda: "x" * 100_000, **ASK}, config=Config(max_memory_bytes=1 << 20))
    assert interpreter.execute("for _ in range(20): page()").ok
    result = interpreter.execute("for _ in range(20): page()\nask()")
    assert result.error.limit_name == "max_memory_bytes" and "cannot pause" in result.error.message
    assert interpreter.pending is None


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"tools": {"ask": ASK["ask"]}}, "name 'echo' is not defined"),
        ({"tools": {**ASK, "echo": Tool(echo, parallelizable=True)}}, "did not wait for echo"),
        ({"tools": ASK, "config": Config(timezone="Asia/Tokyo")}, "made another call, of ask"),
        ({"tools": {**ASK, "ask": Tool(lambda renamed: 0, requires_approval=True)}}, r"signature is ask\(renamed\)"),
        ({"tools": {**ASK, "ask": Tool(lambda *, value: 0, requires_approval=True)}}, "takes 0 positional"),
    ],
)
def test_a_replay_that_goes_another_way_calls_nothing_and_stays_paused(options, cause):
    interpreter = Interpreter(tools=ASK)
    call = interpreter.execute("import time\necho(1)\nask(time.localtime(0).tm_hour)").pending
    later = moved(interpreter, **options)
    with pytest.raises(StateFormatError, match=cause):
        later.resume(call.id)
    assert later.pending == call
    assert later.resume(call.id, tools=ASK, config=Config()).check().value == 0


def test_a_stop_during_the_replay_leaves_the_run_paused():
    interpreter = Interpreter(tools=ASK)
    call = interpreter.execute("print(sum(n for n in range(50_000)))\nask(1)").pending
    result = interpreter.resume(call.id, config=Config(max_operations=1000))
    assert (result.error.limit_name, result.stdout, interpreter.pending) == ("max_operations", "", call)
    assert interpreter.resume(call.id).check().value == 1


def test_a_cancelled_run_is_not_paused():
    interpreter = Interpreter(tools=ASK)
    result = interpreter.execute("print(1)\nask()", on_output=lambda _: interpreter.cancel())
    assert isinstance(result.error, ExecutionCancelledError) and interpreter.pending is None
