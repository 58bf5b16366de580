"""Parallel tools in plain code. Overlap is proved with barriers: a call returns only if its partners have started."""

import asyncio
import re
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interpretthis import Config, Interpreter, LimitExceededError, Tool, ToolError


def meeting(parties):
    barrier = threading.Barrier(parties, timeout=10)

    def fetch(key):
        barrier.wait()
        return {"key": key}

    return fetch


def async_meeting(parties):
    barrier = asyncio.Barrier(parties)

    async def fetch(key):
        await asyncio.wait_for(barrier.wait(), 10)
        return {"key": key}

    return fetch


def fetch(key):
    if key == "bad":
        raise KeyError(key)
    return {"key": key}


def run(code, function=fetch, parallel=True, **tools):
    interpreter = Interpreter(tools={"fetch": Tool(function, parallelizable=parallel), **tools})
    return interpreter, interpreter.execute(code)


OVERLAPPING = {
    "assignments": "a = fetch(0)\nb = fetch(1)\nc = fetch(2)\nout = [a, b, c]",
    "tuple": "a, b, c = fetch(0), fetch(1), fetch(2)\nout = [a, b, c]",
    "list comprehension": "out = [fetch(key=n) for n in range(3)]",
    "dict comprehension": "out = list({str(n): fetch(n) for n in range(3)}.values())",
    "append loop": "out = []\nfor n in range(3):\n    out.append(fetch(int(f'{n}'.strip())))",
    "item loop": "found = {}\nfor i, n in enumerate('012'):\n    found[n] = fetch(i)\nout = list(found.values())",
    "groups": "import collections\nfound = collections.defaultdict(list)\n"
    "for n in range(3):\n    found[n].append(fetch(n))\nout = sum(found.values(), [])",
    "parsing": "import json, math, re\n"
    "out = [fetch(math.floor(json.loads(re.sub('x', '', text)))) for text in ['x0', 'x1', 'x2']]",
    "records": "out = [row['value'] for row in [{'n': n, 'value': fetch(n)} for n in range(3)]]",
    "helper": "def load(row):\n    return fetch(row['id'])\nout = [load(row) for row in [{'id': n} for n in range(3)]]",
    "generator": "out = list(fetch(n) for n in range(3))",
    "loop over a generator": "out = [row for row in (fetch(n) for n in range(3))]",
    "product": "import itertools\nout = [fetch(a + b) for a, b in itertools.product([0], range(3))]",
    "csv": "import csv, io\nout = [fetch(int(row[0])) for row in csv.reader(io.StringIO('0\\n1\\n2'))]",
    "batches": "keys = list(range(99_000))\nout = [fetch(sum(keys[n : n + 1])) for n in range(3)]",
    "in except": "try:\n    1 / 0\nexcept Exception as error:\n    out = [fetch(n) for n in range(3)]",
    "in try": "try:\n    out = [fetch(n) for n in range(3)]\nexcept KeyError:\n    pass",
    "attributes": "class Box:\n    def __init__(self, item):\n        self.item = item\n"
    "out = [box.item for box in [Box(fetch(n)) for n in range(3)]]",
    "gather": "import asyncio\nout = await asyncio.gather(*(fetch(n) for n in range(3)))",
    "gather of a list": "import asyncio\ncalls = [fetch(n) for n in range(3)]\nout = await asyncio.gather(*calls)",
    "gather of coroutines": "import asyncio\nasync def load(n):\n    return await fetch(n)\n"
    "async def main():\n    return await asyncio.gather(load(0), load(1), load(2))\nout = asyncio.run(main())",
    "tasks": "import asyncio\ntasks = [asyncio.create_task(fetch(n)) for n in range(3)]\n"
    "out = [await task for task in tasks]",
    "task group": "import asyncio\nasync with asyncio.TaskGroup() as group:\n"
    "    tasks = [group.create_task(fetch(n)) for n in range(3)]\nout = [task.result() for task in tasks]",
}


@pytest.mark.parametrize("make_tool", [meeting, async_meeting])
@pytest.mark.parametrize("code", OVERLAPPING.values(), ids=OVERLAPPING)
def test_calls_overlap(code, make_tool):
    interpreter, result = run(code, make_tool(3))
    result.check()
    assert interpreter.get_variable("out") == [{"key": 0}, {"key": 1}, {"key": 2}]


@pytest.mark.parametrize("other_tools", [{}, {"ask": Tool(print, requires_approval=True)}], ids=["plain", "may pause"])
@pytest.mark.parametrize(
    "argument",
    ["decimal.Decimal(n)", "datetime.date(2026, 1, n + 1)", "{'range': range(n)}", "collections.deque([n])"],
)
def test_calls_overlap_though_library_code_converts_their_arguments(argument, other_tools):
    code = f"import collections, datetime, decimal\nkeys = [{argument} for n in range(3)]\n[fetch(key) for key in keys]"
    assert run(code, meeting(3), **other_tools)[1].check().value == run(code, parallel=False)[1].check().value


@pytest.mark.parametrize(
    "use",
    [
        "type(x).__name__",
        "x is None",
        "isinstance(x, dict)",
        "bool(x)",
        "f'{x}'",
        "[x] == [{'key': 1}]",
        "json.dumps({'a': [x]})",
        "(lambda *a, **k: (a, k))(x, y=x)",
        "[*(x for _ in 'ab')]",
        "sorted([x, x], key=len)",
        "x.get('key')",
        "{**x}",
    ],
)
def test_a_script_never_sees_a_placeholder(use):
    code = f"import json\nx = fetch(1)\nseen = {use}\nprint(seen)"
    assert run(code)[1].check().stdout == run(code, parallel=False)[1].check().stdout


@pytest.mark.parametrize(
    "loop",
    [
        "pair in enumerate(rows.values())",
        "pair in zip('ab', rows.values())",
        "pair in zip('ab', rows.values(), 'cd')",
        "pair in rows.items()",
        "pair in enumerate(rows.items())",
        "_, pair in enumerate(rows.items())",
    ],
)
def test_a_loop_that_packs_a_placeholder_gets_the_result(loop):
    code = f"rows, out = {{0: 0, 1: 0}}, []\nfor {loop}:\n    out.append(pair)\n    rows[1] = fetch(1)\nprint(out)"
    assert run(code)[1].check().stdout == run(code, parallel=False)[1].check().stdout


@pytest.mark.parametrize(
    ("start", "change", "state"),
    [
        ("io.StringIO()", "x.write('late')", "x.getvalue()"),
        ("collections.defaultdict(int)", "x['late'] += 1", "x"),
        ("collections.defaultdict(list)", "x['late'].append(result)", "x"),
        ("collections.defaultdict(str)", "x['late']", "x"),
        ("collections.defaultdict(str)", "x[frozenset()]", "x"),
        ("[0]", "operator.setitem(x, 0, 1)", "x"),
        ("hashlib.md5()", "x.update(b'late')", "x.hexdigest()"),
        ("bytearray(1)", "struct.pack_into('b', x, 0, 1)", "x"),
        ("ValueError()", "x.add_note('late')", "hasattr(x, '__notes__')"),
        ("['late']", "list(map(print, x))", "x"),
        ("collections.defaultdict(str)", "'%(late)s' % x", "x"),
        ("iter('abc')", "next(x)", "list(x)"),
        ("enumerate(zip('abc', range(3)))", "[fetch(n) for n, _ in x]", "list(x)"),
        ("(n for n in range(3))", "[fetch(n) for n in x]", "list(x)"),
        ("(n for n in range(3))", "list(x)", "list(x)"),
        ("itertools.count()", "next(x)", "x"),
        ("itertools.cycle('ab')", "next(x)", "list(itertools.islice(x, 5))"),
        ("itertools.tee(range(99))", "list(x[0])", "sum(x[0]), sum(x[1])"),
        ("io.StringIO('a' * 2**21)", "next(x)", "x.tell()"),
        ("io.StringIO('a')", "next(x)", "x.tell()"),
    ],
)
def test_what_follows_a_failed_call_leaves_no_trace(start, change, state):
    code = f"""
import collections, hashlib, io, itertools, operator, struct
for key in ["a", "bad"]:
    x = {start}
    try:
        result = fetch(key)
        {change}
    except KeyError:
        print({state})
"""
    assert run(code)[1].check().stdout == run(code, parallel=False)[1].check().stdout


def test_a_failure_lands_in_the_try_around_its_call():
    code = """
out, value, count = [], "old", 0
for key in ["a", "bad", "c"]:
    try:
        value = fetch(key)
        out.append(value)
        count += 1
    except KeyError:
        print("failed", value, out, count)
print(out, count)
"""
    expected = "failed {'key': 'a'} [{'key': 'a'}] 1\n[{'key': 'a'}, {'key': 'c'}] 2\n"
    assert run(code)[1].check().stdout == expected


def test_a_loop_goes_on_after_the_item_that_failed():
    code = """
keys, out = iter(["a", "bad", "c", "bad", "e"]), []
for _ in range(3):
    try:
        for key in keys:
            out.append(fetch(key))
    except KeyError:
        out.append(None)
out
"""
    assert run(code)[1].check().value == [{"key": "a"}, None, {"key": "c"}, None, {"key": "e"}]


@pytest.mark.parametrize(("start", "addition"), [("{}", "rows[n] = 0"), ("collections.defaultdict(int)", "rows[n]")])
def test_undoing_new_keys_leaves_an_iterator_where_it_was(start, addition):
    code = f"""
import collections
rows = {start}
rows.update(dict.fromkeys("abcd"))
del rows["a"]
keys = iter(rows)
next(keys)
try:
    fetch("bad")
    for n in range(99):
        {addition}
except KeyError:
    pass
list(keys)
"""
    assert run(code)[1].check().value == ["c", "d"]


def test_a_failure_ends_the_generator_that_made_the_call():
    code = """
def each():
    row = fetch("bad")
    yield 1
    yield row
rows = each()
try:
    for _ in rows:
        break
except KeyError:
    pass
list(rows)
"""
    assert run(code)[1].check().value == []


@pytest.mark.parametrize("clause", ["except OSError:", "except OSError as error:", "except* OSError:", "finally:"])
def test_a_failure_in_a_handler_has_its_context(clause):
    interpreter, result = run(f"try:\n    raise OSError('first')\n{clause}\n    x = fetch('bad')\ny = 1")
    assert "OSError: first" in result.traceback and result.traceback.endswith("KeyError: 'bad'\n")
    assert interpreter.state_keys() == []


def test_a_failure_in_a_star_clause_lets_the_next_one_run():
    code = """
try:
    raise ExceptionGroup("", [OSError(), ValueError()])
except* OSError:
    x = fetch("bad")
except* ValueError:
    print("next")
"""
    assert run(code)[1].stdout == "next\n"


def test_a_failure_keeps_a_setting_of_the_library_from_changing():
    code = (
        "import logging\ntry:\n    fetch('bad')\n    logging.disable(50)\nexcept KeyError:\n    logging.error('seen')"
    )
    assert run(code)[1].check().stderr == "ERROR:root:seen\n"


def test_a_call_keeps_nothing_from_being_finalized():
    code = "class A:\n    def __del__(self):\n        print('gone')\na = A()\nfetch(1)\na = None\nprint('end')"
    assert run(code)[1].check().stdout == "gone\nend\n"


@pytest.mark.parametrize("ending", ["eval", "fetch(2)", "while True: pass"])
def test_a_refusal_keeps_the_results_before_it(ending):
    config = Config(max_tool_calls=1, max_while_iterations=10)
    interpreter = Interpreter(tools={"fetch": Tool(fetch, parallelizable=True)}, config=config)
    assert interpreter.execute(f"x = fetch(1)\n{ending}").error.line == 2
    assert interpreter.get_variable("x") == {"key": 1}
    assert isinstance(interpreter.execute(f"x = fetch('bad')\n{ending}").error, ToolError)


def test_running_out_of_work_undoes_every_assignment():
    interpreter = Interpreter(tools={"fetch": Tool(fetch, parallelizable=True)}, config=Config(max_operations=10_000))
    code = "rows = {(1, 2): 0, 'a': 0}\nrows['a'] = rows['b'] = rows[1, 2] = fetch(1)\nwhile True:\n    pass"
    assert isinstance(interpreter.execute(code).error, LimitExceededError)
    row = {"key": 1}
    assert interpreter.get_variable("rows") in ({(1, 2): 0, "a": 0}, {(1, 2): row, "a": row, "b": row})


def test_a_later_try_does_not_catch_it():
    _, result = run("x = fetch('bad')\ntry:\n    print(x)\nexcept KeyError:\n    print('caught')")
    assert isinstance(result.error, ToolError)
    assert result.stdout == ""


def test_an_unused_failure_fails_the_run_at_its_own_line():
    interpreter, result = run("a = fetch(1)\nb = fetch('bad')\nc = 3\nprint('late')")
    assert isinstance(result.error, ToolError)
    assert result.stdout == ""
    assert "line 2" in result.traceback and "line 4" not in result.traceback
    assert (interpreter.get_variable("a"), interpreter.get_variable("b")) == ({"key": 1}, None)


def test_a_failure_comes_before_a_later_error():
    assert isinstance(run("x = fetch('bad')\n1 / 0")[1].error, ToolError)


def test_a_sequential_tool_waits_for_earlier_calls():
    finished = []

    def slow(key):
        threading.Event().wait(0.05)
        finished.append(key)

    _, result = run("fetch(1)\nfetch(2)\ncount()", slow, count=lambda: len(finished))
    assert result.check().value == 2


@pytest.mark.parametrize(
    "code",
    [
        "fetch(1)\nfor _ in range(20_000):\n    table.keys()",
        "[fetch(len(rows)) for _ in range(200)]",
        "[fetch(table.get(n)) for n in range(200)]",
        "[fetch(rows[n : n + 2]) for n in range(200)]",
    ],
)
def test_large_data_beside_a_call_takes_little_more_work(code):
    code = "rows = list(range(9000))\ntable = dict.fromkeys(rows)\n" + code
    overlapped, sequential = (run(code, parallel=parallel)[1].check().usage.operations for parallel in (True, False))
    assert overlapped < 2 * sequential


def test_what_is_kept_for_undoing_does_not_use_up_memory():
    interpreter = Interpreter(tools={"fetch": Tool(fetch, parallelizable=True)}, config=Config(max_memory_bytes=2**23))
    code = "latest = {}\nx = fetch(1)\nfor n in range(500):\n    latest['text'] = 'x' * (100_000 + n)\nx"
    assert interpreter.execute(code).check().value == {"key": 1}


def test_a_limit_leaves_no_placeholder_behind():
    interpreter = Interpreter(tools={"fetch": Tool(fetch, parallelizable=True)}, config=Config(max_operations=10_000))
    result = interpreter.execute("out = []\nout.append(fetch(1))\nwhile True:\n    pass")
    assert isinstance(result.error, LimitExceededError)
    assert interpreter.execute("out").check().value in ([], [{"key": 1}])


@pytest.mark.parametrize("parallel", [True, False])
@pytest.mark.parametrize("is_async", [True, False])
@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("await fetch(1)", {"key": 1}),
        ("await asyncio.sleep(0)\nfetch(1)['key']", 1),
        ("call = fetch(1)\nprint()\nawait call", {"key": 1}),
        ("await asyncio.wait_for(fetch(1), 5)", {"key": 1}),
        ("await asyncio.to_thread(fetch, 1)", {"key": 1}),
        ("await asyncio.wait_for(timeout=5, fut=fetch(1))", {"key": 1}),
        ("asyncio.run(fetch(1))", {"key": 1}),
        ("[await step for step in asyncio.as_completed([fetch(1)])]", [{"key": 1}]),
        (
            "calls = [fetch(key) for key in ('bad', 2)]\n"
            "[type(x).__name__ for x in await asyncio.gather(*calls, return_exceptions=True)]",
            ["KeyError", "dict"],
        ),
        ("try:\n    await fetch('bad')\nexcept KeyError:\n    x = 'caught'\nx", "caught"),
    ],
)
def test_every_way_of_writing_a_call_works_for_every_tool(code, expected, is_async, parallel):
    async def async_fetch(key):
        return fetch(key)

    assert run("import asyncio\n" + code, async_fetch if is_async else fetch, parallel)[1].check().value == expected


@pytest.mark.parametrize("parallel", [True, False])
def test_a_sync_tool_has_its_arguments_as_they_were_and_an_async_one_as_they_are(parallel):
    async def async_fetch(key):
        return fetch(key)

    code = "keys = [1]\ncall = fetch(keys)\nkeys.append(2)\nawait call"
    assert run(code, fetch, parallel)[1].value == {"key": [1]}
    assert run(code, async_fetch, parallel)[1].value == {"key": [1, 2]}


@pytest.mark.parametrize("parallel", [True, False])
@pytest.mark.parametrize(
    "use",
    [
        "await asyncio.wait_for(fetch(1), x)",
        "await asyncio.wait_for(fetch(1), timeout=x)",
        "await asyncio.wait_for(*[fetch(1), x])",
        "await asyncio.wait_for(fetch(1), **{'timeout': x})",
        "await asyncio.gather(fetch(1), return_exceptions=x)",
        "await asyncio.create_task(fetch(1), name=x)",
        "[await step for step in asyncio.as_completed([fetch(1)], timeout=x)]",
    ],
)
def test_an_option_of_asyncio_gets_the_result_of_a_call(use, parallel):
    _, result = run(f"import asyncio\nx = fetch(5)\n{use}\nprint(x)", lambda key: key, parallel)
    assert result.check().stdout == "5\n"


@pytest.mark.parametrize(
    "code",
    [
        "import asyncio\nasync def main():\n    x = fetch('bad')\nasyncio.run(main())",
        "import contextlib\ndef each():\n    yield fetch('bad')\nwith contextlib.contextmanager(each)(): pass",
    ],
)
def test_a_traceback_goes_on_through_a_handler_of_the_library(code):
    assert re.findall(r"line (\d)", run(code)[1].traceback) == ["4", "3"]


def test_gather_keeps_sequential_tools_apart():
    running = []

    async def alone(key):
        running.append(key)
        await asyncio.sleep(0.01)
        assert running == [key]
        return running.pop()

    code = "import asyncio\nawait asyncio.gather(*(fetch(n) for n in range(3)))"
    assert run(code, alone, parallel=False)[1].check().value == [0, 1, 2]


def test_a_timeout_in_the_script_cancels_the_tool():
    cancelled = threading.Event()

    async def forever(key):
        try:
            await asyncio.Event().wait()
        finally:
            cancelled.set()

    code = "import asyncio\ntry:\n    await asyncio.wait_for(fetch(1), 0.05)\nexcept TimeoutError:\n    print('late')"
    assert run(code, forever)[1].check().stdout == "late\n"
    assert cancelled.wait(10)


def test_tasks_that_wait_for_each_other_are_an_error_and_no_hang():
    result = Interpreter().execute("import asyncio\nawait asyncio.Event().wait()")
    assert "can never happen" in str(result.error)


def test_await_of_a_plain_value_is_an_error_without_tools():
    assert "can't be awaited" in str(Interpreter().execute("await 1").error)


NAMES = st.sampled_from("abc")
KEYS = st.sampled_from(["1", "2", "'x'", "'bad'", "a", "len(out)"])
CALLS = KEYS.map("fetch({})".format)
VALUES = st.one_of(
    CALLS,
    NAMES,
    st.builds("[{}, {}]".format, CALLS, NAMES),
    st.builds("({}, {})".format, NAMES, CALLS),
    st.builds("{{'v': {}}}".format, CALLS),
    st.builds("[fetch(k) for k in (1, {})]".format, KEYS),
    st.builds("list(fetch(k) for k in ({}, 2))".format, KEYS),
    st.builds("same({})".format, CALLS),
    st.builds("{} is None".format, NAMES),
    st.builds("len(str({}))".format, NAMES),
)
SIMPLE = st.one_of(
    st.builds("{} = {}".format, NAMES, VALUES),
    st.builds("out.append({})".format, VALUES),
    st.builds("table[{}] = {}".format, st.sampled_from("12"), VALUES),
    st.builds("box.item = {}".format, VALUES),
    st.builds("print({})".format, NAMES),
).map(lambda line: [line])


def indented(lines):
    return ["    " + line for line in lines]


def blocks(statements):
    return st.lists(statements, min_size=1, max_size=4).map(lambda parts: sum(parts, []))


STATEMENTS = st.recursive(
    SIMPLE,
    lambda inner: st.one_of(
        blocks(inner).map(lambda body: ["for _ in range(2):", *indented(body)]),
        blocks(inner).map(lambda body: ["try:", *indented(body), "except KeyError:", "    print('caught', a, b, c)"]),
    ),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    blocks(STATEMENTS),
    st.sampled_from(["{body}", "def main():\n{inner}\nmain()", "import asyncio\nawait asyncio.sleep(0)\n{body}"]),
)
def test_parallel_and_sequential_runs_agree(body, frame):
    lines = ["a = b = c = 0", *body, "print(a, b, c, out, table, box.item)"]
    prelude = "class Box:\n    item = None\ndef same(x):\n    return x\nout, table, box = [], {}, Box()\n"
    code = prelude + frame.format(body="\n".join(lines), inner="\n".join(indented(lines)))
    plain = prelude + "\n".join(lines)
    (_, overlapped), (_, sequential) = run(code), run(plain, parallel=False)
    assert (overlapped.stdout, type(overlapped.error)) == (sequential.stdout, type(sequential.error))
