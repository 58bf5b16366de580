"""In a script that awaits, the call of an async tool runs when it is awaited, unless its result is plainly wanted."""

import asyncio
import time

import awaiting_programs
import pytest

from interpretthis import Config, Interpreter, Tool

pytestmark = pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")


@pytest.mark.parametrize("seed", [*range(120), 1214])
def test_generated_scripts_make_the_calls_that_cpython_makes(seed):
    awaiting_programs.check(seed)


class Shop:
    def __init__(self, parallelizable=False):
        self.calls = []
        tools = {"fetch": self.fetch, "look": self.look, "nothing": lambda: None}
        self.interpreter = Interpreter(tools={n: Tool(f, parallelizable=parallelizable) for n, f in tools.items()})

    async def fetch(self, key):
        return self.look(key)

    def look(self, key):
        self.calls.append(key)
        if key == "bad":
            raise ValueError(key)
        return {"key": key}

    def run(self, code):
        return self.interpreter.execute("import asyncio, functools, json\n" + code)


PLAIN = {
    "fetch(1)\nprint(1)": "1",
    "True and fetch(1)\nprint(1)": "1",
    "[fetch(n) for n in [1]]\nprint(1)": "1",
    "print(fetch(1))": "{'key': 1}",
    "print(f'{fetch(1)}')": "{'key': 1}",
    "found = fetch(1)\nprint(found)": "{'key': 1}",
    "found = fetch(1)\nif found is not None: print(1)": "1",
    "print(fetch(1)['key'], )": "1",
    "print(fetch(1).get('key'))": "1",
    "print(json.dumps({'found': fetch(1)}))": '{"found": {"key": 1}}',
    "for name in fetch(1): print(name)": "key",
    "rows = [fetch(n) for n in [1]]\nprint(sum(row['key'] for row in rows))": "1",
    "rows = []\nfor n in [1]: rows.append(fetch(n))\nprint(rows)": "[{'key': 1}]",
    "rows = {}\nrows['a'] = fetch(1)\nprint(rows['a']['key'])": "1",
    "def get(n): return fetch(n)\nprint(get(1)['key'])": "1",
    "def show(row): print(row)\nshow(fetch(1))": "{'key': 1}",
    "async def show(row): print(row['key'])\nawait show(row=fetch(1))": "1",
    "async def get(): return fetch(1)\nprint(await get())": "{'key': 1}",
    "class Box:\n    def __init__(self): self.row = fetch(1)\nprint(Box().row['key'])": "1",
    "found = fetch(1)\nkept = functools.partial(str, found)\nprint(found['key'])": "1",
    "get = fetch\nprint(get(1))": "{'key': 1}",
    "print(functools.partial(fetch, 1)()['key'])": "1",
    "print(list(map(fetch, [1])))": "[{'key': 1}]",
    "print(sorted([1], key=fetch))": "[1]",
    "print(*filter(lambda n: fetch(n), [1]))": "1",
    "match fetch(1):\n    case {'key': n}: print(n)": "1",
    "try: found = fetch(1)\nexcept ValueError: found = None\nprint(found == {'key': 1})": "True",
}


@pytest.mark.parametrize("parallelizable", [False, True])
@pytest.mark.parametrize(("code", "printed"), PLAIN.items())
def test_plain_uses_beside_awaited_calls_run_where_they_stand(code, printed, parallelizable):
    shop = Shop(parallelizable)
    result = shop.run(f"await fetch(0)\n{code}\nawait fetch(2)").check()
    assert (result.stdout, result.stderr, shop.calls) == (printed + "\n", "", [0, 1, 2])


def test_the_trailing_value_is_a_plain_use():
    assert Shop().run("[await fetch(0), fetch(1)]").value == [{"key": 0}, {"key": 1}]


def test_a_script_without_await_gets_results_by_any_route():
    code = "import collections\ndef get(n): return collections.deque([fetch(n)])\nget(1).pop()"
    assert Shop().run(code).value == {"key": 1}


@pytest.mark.parametrize(
    "use",
    ["print(row)", "row['key']", "row.key", "len(row)", "if row: pass", "row == 1", "json.dumps(row)", "look(row)"],
)
def test_a_use_that_cannot_be_told_asks_for_await(use):
    shop = Shop()
    result = shop.run(f"import collections\nawait fetch(0)\nrow = collections.deque([fetch(1)]).pop()\n{use}")
    assert "add 'await'" in result.error.message and "add 'await'" in result.traceback and shop.calls == [0]


def test_functions_and_calls_of_earlier_scripts():
    shop = Shop()
    assert shop.run("def get(n): return fetch(n)\nasync def wait(call): return await call\nget(1)").value == {"key": 1}
    assert shop.run("unused, later = get(2), get(3)\nawait wait(get(4))").value == {"key": 4}
    assert (shop.run("await later").value, shop.calls) == ({"key": 3}, [1, 4, 3])


@pytest.mark.parametrize(
    "code",
    [
        "await [job(1), job(2)]",
        "await asyncio.gather([job(1), job(2)])",
        "await asyncio.gather([fetch(1)])",
        "await asyncio.wait_for({'key': 0}, 1)",
        "asyncio.create_task(5)",
        "await (await fetch(0))",
        "nothing()\nawait print()",
    ],
)
def test_awaiting_anything_else_is_a_type_error(code):
    shop = Shop()
    result = shop.run(f"async def job(n): await fetch(n)\nlook(0)\nawait fetch(0)\n{code}")
    assert result.error.type_name == "TypeError" and set(shop.calls) == {0}


@pytest.mark.parametrize("parallelizable", [False, True])
def test_the_result_of_a_sync_tool_can_be_awaited_by_any_route(parallelizable):
    code = "async def wait(call): return await call\nawait wait(look(1)), await wait(nothing())"
    assert Shop(parallelizable).run(code).value == ({"key": 1}, None)
    assert Shop(parallelizable).run("asyncio.run(look(1))").value == {"key": 1}


@pytest.mark.parametrize(
    ("code", "name", "line"),
    [
        ("async def main(): pass\nmain()", "main", 2),
        ("async def main(): pass\nkept = main()", "main", 2),
        ("async def main(): pass\nfor _ in range(50_000): main(), [0] * 50", "main", 2),
        ("await fetch(0)\ncall = fetch(1)", "fetch", 3),
        ("async def main():\n    call = fetch(1)\nasyncio.run(main())\n1 / 0", "fetch", 3),
    ],
)
def test_what_is_never_awaited_is_reported_once(code, name, line):
    shop = Shop()
    stderr = shop.run(code).stderr
    assert stderr.startswith(f"<script>:{line}: RuntimeWarning: coroutine '{name}' was never awaited\n")
    assert stderr.count("never awaited") == 1 and 1 not in shop.calls and shop.run("pass").stderr == ""


@pytest.mark.parametrize(
    "code",
    [
        "async def main(): pass\nmain().close()",
        "await fetch(0)\nfetch(1).close()",
        "task = asyncio.create_task(fetch(1))\ntask.cancel()\nawait fetch(0)",
        "import warnings\nwarnings.simplefilter('ignore')\nasync def main(): pass\nmain()",
    ],
)
def test_no_warning(code):
    assert Shop().run(code).check().stderr == ""


def test_a_call_is_awaited_once():
    shop = Shop()
    assert shop.run("call = fetch(1)\nawait call\nawait call").error.type_name == "RuntimeError" and shop.calls == [1]


BLOCKING = [
    "await slow()",
    "await asyncio.to_thread(slow)",
    "await asyncio.to_thread(lambda: slow())",
    "await asyncio.to_thread(lambda: 1 / slow())",
    "await asyncio.to_thread(time.sleep, 0.1)",
    "slow()\n    await asyncio.sleep(0.01)",
    "time.sleep(0.1)\n    await asyncio.sleep(0.01)",
]


@pytest.mark.parametrize("pauses", [False, True])
@pytest.mark.parametrize("body", BLOCKING)
def test_timers_count_sleep_and_tools(body, pauses):
    tools = {"slow": lambda: time.sleep(0.1) or 0, "ask": Tool(lambda: None, requires_approval=pauses)}
    code = f"import asyncio, time\nasync def work():\n    {body}\ntry: await asyncio.wait_for(work(), 0.05)\n"
    interpreter = Interpreter(tools=tools)
    result = interpreter.execute(code + "except TimeoutError: late = True\nask()\nlate")
    assert (interpreter.resume(result.pending.id) if pauses else result).value is True


@pytest.mark.parametrize("start", ["", "import asyncio\nawait asyncio.sleep(0)\n"])
@pytest.mark.parametrize("limit", [1, 10])
def test_calls_run_only_so_far_ahead_of_one_that_fails(start, limit):
    calls = []

    def page(n):
        calls.append(n)
        if n == 3:
            time.sleep(0.2)
            raise IndexError(n)
        return n

    interpreter = Interpreter(
        tools={"page": Tool(page, parallelizable=True)}, config=Config(max_concurrent_tools=limit)
    )
    code = "pages = []\ntry:\n    while True: pages.append(page(len(pages)))\nexcept IndexError: pass\npages"
    assert interpreter.execute(start + code).value == [0, 1, 2]
    assert len(calls) <= 4 + 2 * limit


ROWS = "def rows():\n    send('lock')\n    try: yield from [1, 2]\n    finally: send('unlock')\n"
ABANDONING = [
    "for row in rows(): break",
    "next(rows())",
    "def first():\n    for row in rows(): return row\nfirst()",
    "kept = {'rows': rows()}\nnext(kept['rows'])\nkept.clear()",
    "big = [[n] for n in range(500_000)]\nfor row in rows(): break",
]


@pytest.mark.parametrize("kind", ["plain", "parallel", "paused", "awaited"])
@pytest.mark.parametrize("code", ABANDONING)
def test_an_abandoned_generator_is_closed_before_the_next_call(code, kind):
    sent = []

    async def send_async(message):
        await asyncio.sleep(0)
        sent.append(message)

    tools = {
        "send": lambda message: sent.append(message),
        "next_call": Tool(send_async, parallelizable=kind == "parallel", requires_approval=kind == "paused"),
    }
    interpreter = Interpreter(tools=tools)
    result = interpreter.execute(f"{ROWS}{code}\n{'await ' * (kind == 'awaited')}next_call('next')")
    (interpreter.resume(result.pending.id) if kind == "paused" else result).check()
    assert sent == ["lock", "unlock", "next"]


def test_a_generator_in_use_costs_no_collections():
    code = "big = [[n] for n in range(100_000)]\nheld = [rows()]\nnext(held[0])\nfor _ in range(1000): send(1)"
    result = Interpreter(tools={"send": lambda message: None}).execute(ROWS + code).check()
    assert result.usage.operations < 400_000


UNNAMED = {
    "argument": "import itertools\nc = itertools.count()\nclass D(dict):\n    def items(self):"
    " return [('n', next(c))]\nbank.echo(D(a=1))",
    "finalizers": "class R:\n    n = 0\n    def __del__(self): R.n += 1\nfor _ in range(300_000): R()\nR.n > 0",
}


@pytest.mark.parametrize("name", ["pay", "bank.pay"])
@pytest.mark.parametrize("code", UNNAMED.values(), ids=UNNAMED)
def test_an_approval_tool_that_is_not_named_changes_nothing(code, name):
    tools = {"bank.echo": lambda value: value}
    plain = Interpreter(tools=tools).execute(code).value
    assert Interpreter(tools=tools | {name: Tool(print, requires_approval=True)}).execute(code).value == plain


def test_code_that_supplies_an_argument_runs_once_in_a_run_that_could_pause():
    tools = {"bank.echo": lambda value: value, "pay": Tool(print, requires_approval=True)}
    assert Interpreter(tools=tools).execute("pay\n" + UNNAMED["argument"]).value == {"n": 0}


@pytest.mark.parametrize("is_moved", [False, True])
@pytest.mark.parametrize(
    "first", ["go = bank.pay", "def go(): return bank.pay()", "b = bank\ndef go(): b.pay()", "go = ｂank.pay"]
)
def test_a_tool_that_an_earlier_script_named_still_pauses(first, is_moved):
    tools = {"bank.pay": Tool(lambda: None, requires_approval=True)}
    interpreter = Interpreter(tools=tools)
    interpreter.execute(first).check()
    interpreter.accounted_bytes()
    if is_moved:
        state, interpreter = interpreter.export_state(), Interpreter(tools=tools)
        interpreter.import_state(state)
    assert interpreter.execute("go()").pending.name == "bank.pay"
