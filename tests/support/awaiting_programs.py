"""Generates scripts that await async tools by many routes, and compares their runs with CPython's.

python tests/support/awaiting_programs.py FIRST_SEED COUNT
"""

import ast
import asyncio
import contextlib
import io
import random
import sys
import textwrap
import warnings
from unittest import mock

from interpretthis import Interpreter, Tool

PRELUDE = """
import asyncio, collections, dataclasses, functools, itertools

@dataclasses.dataclass
class Job:
    name: str
    call: object

class Planner:
    def __init__(self, call):
        self.call = call
    def plan(self, key):
        return send(key)
    async def run(self):
        return await self.call if self.call else None

def same(value):
    return value
def make(key):
    return fetch(key)
def several(*keys):
    return [send(key) for key in keys]
def lazily(*keys):
    for key in keys:
        yield fetch(key)
def logged(function):
    def wrapper(*args):
        note('wrapped')
        return function(*args)
    return wrapper
async def if_allowed(is_allowed, action):
    if await fetch(is_allowed):
        return await action
async def safe(job):
    try:
        return await job
    except ValueError as error:
        return f'failed {error}'
async def between(step):
    await send('begin')
    try:
        return await step
    finally:
        await send('end')
async def twice(key):
    first = await fetch(key)
    note(first)
    return await send(first)
async def yielding(step):
    await asyncio.sleep(0)
    return await step
async def stream(*calls):
    for call in calls:
        yield await call
"""

# {A} and {B} are awaitables, {k} and {j} keys, {v} a new name and {flag} True or False.
AWAITABLES = [
    "same({A})",
    "make({k})",
    "several({k}, {j})[1]",
    "next(lazily({k}, {j}))",
    "logged(send)({k})",
    "functools.partial(send, {k})()",
    "(lambda: {A})()",
    "[{A}, {B}][0]",
    "{{'keep': {A}, 'drop': {B}}}['keep']",
    "({A} if {flag} else {B})",
    "Job('x', {A}).call",
    "Planner({A}).run()",
    "Planner(None).plan({k})",
    "list(map(fetch, [{k}, {j}])).pop()",
    "collections.deque([{A}, {B}]).popleft()",
    "next(itertools.starmap(send, [({k},)]))",
    "if_allowed({flag}, {A})",
    "safe({A})",
    "between({A})",
    "twice({k})",
    "asyncio.wait_for({A}, 600)",
]
CONCURRENT_AWAITABLES = [
    "yielding({A})",
    "asyncio.gather({A}, {B}, return_exceptions=True)",
    "asyncio.gather(*several({k}, {j}), safe({A}), return_exceptions=True)",
]
STATEMENTS = [
    "print(await {A})",
    "{v} = {A}\n{S}\nprint(await {v})",
    "{v} = {A}\nif {flag}:\n    print(await {v})",
    "{v} = {A} if {flag} else None\nif {v} is not None:\n    print(await {v})",
    "{v} = {A}\nif {v} and {flag}:\n    print(await {v})",
    "{v} = make({k})\n{v}.close()",
    "{v} = {A}",
    "{v} = [{A}, {B}]\nprint(len({v}))\nfor call in {v}:\n    print(await call)\n    if {flag}: break",
    "{v} = {{'a': {A}, 'b': {B}}}\nfor name in {v}:\n    print(name.upper())\nif {flag}: print(await {v}['b'])",
    "{v} = {{'name': 'n', 'call': {A}}}\nprint({v}['name'])",
    "{v} = []\nalias = {v}\nalias.append({A})\nprint(len(alias))\nprint(await {v}[0])",
    "{v} = Job('j', None)\n{v}.call = {A}\n{S}\nprint({v}.name, await {v}.call)",
    "{v} = None\nfor _ in 1, 2:\n    if {v}: print(await {v})\n    {v} = {A}",
    "{v} = [1]\ncall = send({v})\n{v}.append(2)\nprint(await call)",
    "{v} = {A}\ntry:\n    print(await {v})\nexcept ValueError as error:\n    print('caught', error)",
    "try:\n    {v} = {A}\nexcept ValueError:\n    print('too early')\nprint(await safe({v}))",
    "try:\n    {v} = send()\nexcept TypeError:\n    print('wrong arguments')",
    "async for item in stream({A}, {B}):\n    print(item)",
    "print(note({k}))",
    "try:\n    await [{A}]\nexcept TypeError:\n    print('not awaitable')",
]
CONCURRENT_STATEMENTS = [
    "{v} = asyncio.ensure_future(safe({A}))\n{S}\nprint(await {v})",
    "{v} = asyncio.create_task(send({k}))\n{v}.cancel()\nawait asyncio.sleep(0)",
    "async with asyncio.TaskGroup() as group:\n    group.create_task(safe({A}))\n    group.create_task(send({k}))",
]


class Generator:
    def __init__(self, seed, is_concurrent):
        self.random = random.Random(seed)
        self.count = 0
        self.awaitables = AWAITABLES + CONCURRENT_AWAITABLES * 2 * is_concurrent
        self.statements = STATEMENTS + CONCURRENT_STATEMENTS * is_concurrent

    def key(self):
        self.count += 1
        return repr(f"{'bad' if self.random.random() < 0.08 else 'k'}{self.count}")

    def fill(self, template, depth):
        parts = {name: self.awaitable(depth - 1) for name in "AB" if f"{{{name}}}" in template}
        if "{S}" in template:
            parts["S"] = self.statement(depth - 1)
        keys = {"k": self.key(), "j": self.key()}
        return template.format(v=f"v{self.count}", flag=self.random.random() < 0.6, **keys, **parts)

    def awaitable(self, depth):
        if depth <= 0 or self.random.random() < 0.35:
            return f"{self.random.choice(['send', 'fetch', 'shop.order'])}({self.key()})"
        return self.fill(self.random.choice(self.awaitables), depth)

    def statement(self, depth=3):
        return self.fill(self.random.choice(self.statements), depth) if depth > 0 else "print(note('inner'))"

    def script(self):
        body = "\n".join(self.statement() for _ in range(self.random.randint(1, 5)))
        if self.random.random() < 0.5:
            return f"{PRELUDE}{body}\nprint(await fetch('last'))\n"
        return f"{PRELUDE}async def main():\n{textwrap.indent(body, '    ')}\nasyncio.run(main())\n"


def new_tools(calls, suspends):
    """`note` is sync, and the others async."""

    def note(key):
        calls.append(("note", repr(key)))
        return key

    def async_tool(name):
        async def tool(key):
            calls.append((name, repr(key)))
            if suspends:
                await asyncio.sleep(0)
            if name != "send" and str(key).startswith("bad"):
                raise ValueError(key)
            return key

        return tool

    return {"note": note} | {name: async_tool(name) for name in ("send", "fetch", "shop.order")}


async def wait_without_a_task(awaitable, timeout):
    async with asyncio.timeout(timeout):
        return await awaitable


def under_cpython(source, suspends):
    calls, output, failure = [], io.StringIO(), None
    names = new_tools(calls, suspends)
    names["shop"] = type("Shop", (), {"order": staticmethod(names.pop("shop.order"))})
    code = compile(source, "<script>", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    # Before 3.12, `wait_for` lets other tasks run first.
    as_now = mock.patch("asyncio.wait_for", asyncio.wait_for if sys.version_info >= (3, 12) else wait_without_a_task)
    with as_now, contextlib.redirect_stdout(output), warnings.catch_warnings(action="ignore"):
        try:
            if module := eval(code, names | {"__name__": __name__}):
                asyncio.run(module)
        except ValueError as error:
            failure = str(error)
    return calls, output.getvalue(), failure


def in_the_sandbox(source, suspends, *, overlaps, pauses):
    calls = []
    tools = {
        name: Tool(tool, parallelizable=overlaps and name != "note", requires_approval=pauses and name == "send")
        for name, tool in new_tools(calls, suspends).items()
    }
    interpreter = Interpreter(tools=tools)
    result = interpreter.execute(source)
    output = result.stdout
    while result.pending:
        state, interpreter = interpreter.export_state(), Interpreter(tools=tools)
        interpreter.import_state(state)
        result = interpreter.resume(result.pending.id)
        output += result.stdout
    return calls, output, result.error and result.error.message


def check(seed):
    """How long a suspended tool takes is the host's business, so concurrent tasks have tools that never suspend."""
    suspends = seed % 3 == 0
    source = Generator(seed, is_concurrent=not suspends).script()
    expected = under_cpython(source, suspends)
    for overlaps, pauses in (False, False), (True, False), (seed % 2 == 0, True):
        found = in_the_sandbox(source, suspends, overlaps=overlaps, pauses=pauses)
        assert found == expected, f"{seed=} {overlaps=} {pauses=}\n{source.removeprefix(PRELUDE)}\n{found}\n{expected}"


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    warnings.simplefilter("ignore")
    for each in range(first, first + count):
        check(each)
