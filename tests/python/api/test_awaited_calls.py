"""A tool call that is awaited later acts as a coroutine: it fails, and is timed, where it is awaited."""

import asyncio
import textwrap
import threading

import pytest

from interpretthis import Interpreter, Tool


def fetch(key, *details):
    if key == "bad":
        raise KeyError(key)
    return {"key": key}


async def fetch_async(key, *details):
    return fetch(key)


def program(body):
    return "import asyncio, datetime\nkeys = ['a', 'bad', 'c']\nasync def main():\n" + textwrap.indent(body, "    ")


def caught(statement):
    return f"try:\n    {statement}\nexcept KeyError:\n    return 'caught'"


ALL = "await asyncio.gather({}, return_exceptions=True)"

AWAITED = {
    "variable": "call = fetch('bad')\n" + caught("await call"),
    "annotated": "call: object = fetch('bad')\nother = call\n" + caught("await other"),
    "pair": "first, second = fetch('a'), fetch('bad')\nprint(await first)\n" + caught("await second"),
    "list": "calls = [fetch(key) for key in keys]\n" + caught("await asyncio.gather(*calls)"),
    "printed": "calls = [fetch(key) for key in keys]\nprint(len(calls))\nreturn " + ALL.format("*calls"),
    "appended": "calls = []\nfor key in keys:\n    print(key)\n    calls.append(fetch(key=key))\nreturn "
    + ALL.format("*calls"),
    "extended": "calls = [fetch('a')]\ncalls += [fetch('bad')]\ncalls.extend(fetch(key) for key in keys)\nprint()\n"
    "return " + ALL.format("*calls + [fetch('bad')]"),
    "dict": "calls = {key: fetch(key) for key in keys}\nprint(*calls)\nreturn " + ALL.format("*calls.values()"),
    "items": "calls = {}\nfor key in keys:\n    calls[key] = fetch(key)\nfor key, call in calls.items():\n"
    "    print(key)\n" + textwrap.indent(caught("await call"), "    "),
    "batches": "calls = [fetch(key) for key in keys]\nfor i in 0, 2:\n    print(" + ALL.format("*calls[i:i + 2]") + ")",
    "zip": "calls = [fetch(key) for key in keys]\nfor i, (key, call) in enumerate(zip(keys, calls)):\n"
    + textwrap.indent(caught("print(i, key, await call)"), "    "),
    "map": "return " + ALL.format("*map(fetch, keys)"),
    "list of a map": "calls = list(map(fetch, keys, keys))\nreturn " + ALL.format("*calls"),
    "rich arguments": "return " + ALL.format("*(fetch(key, datetime.date(2024, 1, 1), {1}) for key in keys)"),
    "wait_for": "call = fetch('bad')\n" + caught("await asyncio.wait_for(call, 10)"),
    "as_completed": "calls = [fetch('bad')]\n" + caught("[await call for call in asyncio.as_completed(calls)]"),
    "imported": "from asyncio import gather as both\ncalls = [fetch('bad')]\n" + caught("await both(*calls)"),
    "task group": "call = fetch('bad')\ntry:\n    async with asyncio.TaskGroup() as group:\n"
    "        group.create_task(call)\nexcept* KeyError:\n    print('caught')",
}


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
@pytest.mark.parametrize("parallel", [False, True])
@pytest.mark.parametrize("function", [fetch, fetch_async])
@pytest.mark.parametrize("body", AWAITED.values(), ids=AWAITED)
def test_agrees_with_a_coroutine_of_the_host(body, function, parallel, capsys):
    source = program(body) + "\nprint(asyncio.run(main()))"
    exec(source, {"fetch": fetch_async})
    result = Interpreter(tools={"fetch": Tool(function, parallelizable=parallel)}).execute(source)
    assert result.check().stdout == capsys.readouterr().out


NOT_AWAITED = {
    "rebound": "x = fetch('a')\nfound = dict(x)\nx = asyncio.sleep(0)\nawait x",
    "other branch": "x = asyncio.sleep(0)\nif keys:\n    x = fetch('a')\n    return x.copy()\nawait x",
    "argument": "found = fetch('a')\nawait asyncio.gather(asyncio.sleep(0, found))",
    "beside": "for found, call in [(fetch('a'), fetch('b'))]:\n    await call",
    "zipped": "for found, call in zip([fetch('a')], [fetch('b')]):\n    await call",
    "field": "row = {'x': fetch('a'), 'y': asyncio.sleep(0)}\nawait row['y']\nfound = row['x']",
    "iterated": "found = fetch('a')\nawait asyncio.gather(*(fetch(key) for key in found))",
    "other function": "found = fetch('a')\nasync def wait(found):\n    await found\nawait wait(asyncio.sleep(0))",
    "namesake": "def gather(x):\n    return dict(x)\nfound = gather(fetch('a'))",
    "tool namesake": "found = todo.create_task(fetch('a'))['key']",
}


@pytest.mark.parametrize("body", NOT_AWAITED.values(), ids=NOT_AWAITED)
def test_other_calls_give_their_results(body):
    interpreter = Interpreter(tools={"fetch": Tool(fetch, parallelizable=True), "todo.create_task": fetch})
    result = interpreter.execute(program(body + "\nreturn dict(found)") + "\nasyncio.run(main())")
    assert result.check().value == {"key": "a"}


@pytest.mark.parametrize(
    "body",
    [
        "a = meet(1)\nb = meet(2)\nprint()\n[await a, await b]",
        "calls = [meet(n) for n in (1, 2)]\n[await call for call in calls]",
        "await asyncio.gather(*map(meet, (1, 2)))",
        "await asyncio.gather(meet(1, {0}), meet(2, {0}))",
    ],
)
def test_they_overlap(body):
    barrier = threading.Barrier(2, timeout=10)

    def meet(n, *details):
        barrier.wait()
        return n

    result = Interpreter(tools={"meet": Tool(meet, parallelizable=True)}).execute("import asyncio\n" + body)
    assert result.check().value == [1, 2]


def test_a_timeout_applies_to_a_call_made_before_the_try():
    async def never():
        await asyncio.Event().wait()

    code = "import asyncio\nc = never()\ntry:\n    await asyncio.wait_for(c, 0.01)\nexcept TimeoutError:\n    print(1)"
    assert Interpreter(tools={"never": never}).execute(code).check().stdout == "1\n"


def test_a_call_left_by_an_earlier_run_is_a_clear_error():
    interpreter = Interpreter(tools={"fetch": Tool(fetch, parallelizable=True)})
    assert not interpreter.execute("call = fetch('a')\n1 / 0\nawait call").ok
    result = interpreter.execute("other = fetch('b')\nprint(await call)\nawait other")
    assert result.error.type_name == "RuntimeError" and "tool call" in result.error.message


def test_an_async_generator_goes_on_in_the_next_run():
    interpreter = Interpreter()
    define = "async def count():\n    try:\n        yield 1\n        yield 2\n    finally:\n        print('closed')\n"
    assert interpreter.execute(define + "numbers = count()\nprint(await anext(numbers))").stdout == "1\n"
    assert interpreter.execute("import asyncio\nasyncio.run(asyncio.sleep(0))").stdout == ""
    assert interpreter.execute("print(await anext(numbers))").stdout == "2\n"
    assert interpreter.execute("numbers = None").stdout == "closed\n"
    assert interpreter.execute("async for n in count():\n    break").stdout == "closed\n"
