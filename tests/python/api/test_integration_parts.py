"""What the integrations share, which needs no framework."""

import asyncio
import threading

import pytest

from interpretthis import Config, Interpreter
from interpretthis.integrations._conversations import Conversations
from interpretthis.integrations._imports import needs
from interpretthis.integrations._runs import reply
from interpretthis.integrations._tools import by_name, function_from_schema


def test_a_schema_becomes_a_signature():
    node = {"properties": {"name": {"type": "string"}, "next": {"$ref": "#/$defs/Node"}}, "required": ["name"]}
    properties = {
        "from": {"enum": ["a", "b"], "description": "Where it starts."},
        "page-size": {"type": ["integer", "null"], "default": 10},
        "nodes": {"type": "array", "items": {"$ref": "#/$defs/Node"}},
        "sort": {"type": "string", "default": "name"},
        "anything": True,
    }
    schema = {"properties": properties, "required": ["from", "nodes"], "$defs": {"Node": node}}
    interpreter = Interpreter(tools={"find": function_from_schema(dict, schema, "Finds.")})
    assert """class Node(TypedDict):
    name: str
    next: NotRequired[Any]

def find(from_: Literal['a', 'b'], page_size: int | None = 10, *, nodes: list[Node], sort: str = ..., \
anything: Any = ...):
    \"""Finds.

    Args:
        from_: Where it starts.
        sort: Default: 'name'.
""" in interpreter.describe()
    assert interpreter.execute("find('a', 5, nodes=[])").check().value == {"from": "a", "page-size": 5, "nodes": []}
    assert interpreter.execute("find('a', nodes=[], other=1)").error.type_name == "TypeError"


def test_references_that_fan_out_are_cut_short():
    levels = {f"L{n}": {"prefixItems": [{"$ref": f"#/$defs/L{n + 1}"}] * 30, "type": "array"} for n in range(50)}
    function = function_from_schema(dict, {"properties": {"x": {"$ref": "#/$defs/L0"}}, "$defs": levels}, None)
    assert len(Interpreter(tools={"f": function}).describe()) < 20_000


def test_tools_need_distinct_names():
    with pytest.raises(TypeError, match="has no name"):
        by_name([lambda: 1])
    with pytest.raises(ValueError, match="both be called len"):
        by_name([len, len])


def test_a_missing_framework_is_named_by_its_distribution():
    with pytest.raises(ModuleNotFoundError, match="pip install --upgrade some-sdk"), needs("some-sdk"):
        __import__("no_such_module")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("x = 1", "(no output)"),
        ("print(1, end='')\n'1'", "1\n'1'"),
        ("from collections import Counter\nCounter('aa')", "Counter({'a': 2})"),
    ],
)
def test_a_reply_reads_like_a_console(code, expected):
    assert reply(Conversations(None, None, None).run(None, code, {}), None) == expected


@pytest.mark.parametrize("code", ["'x' * 10**6", "raise ValueError('x' * 10**6)"])
def test_a_reply_is_bounded(code):
    config = Config(max_stdout_bytes=5000)
    text = reply(Conversations(config, None, None).run(None, code, {}), config)
    assert len(text) < 5100 and "characters left out" in text


def test_the_conversation_used_longest_ago_is_dropped():
    conversations = Conversations(None, None, None, 2)
    for key, code in [("a", "x = 1"), ("b", "x = 2"), ("a", ""), ("c", ""), (None, "x = 3")]:
        conversations.run(key, code, {})
    assert [conversations.run(key, "x", {}).value for key in ("a", "b", None)] == ["1", None, None]


def test_runs_of_one_conversation_take_turns_even_when_one_is_cancelled():
    async def main():
        conversations, gate = Conversations(None, None, None), asyncio.Event()
        codes = ["log = []\nwait()\nlog.append(1)", "log.append(2)", "log.append(3)\nlog"]
        runs = [asyncio.create_task(conversations.run_async("a", code, {"wait": gate.wait})) for code in codes]
        await asyncio.sleep(0)
        runs[1].cancel()
        assert (await conversations.run_async("b", "'not held up'", {})).ok
        gate.set()
        return (await runs[2]).check().value

    assert asyncio.run(main()) == "[1, 3]"


def test_threads_take_turns():
    conversations = Conversations(None, None, None)
    conversations.run("a", "n = 0", {})
    code = "import time\nm = n\ntime.sleep(0.002)\nn = m + 1"
    threads = [threading.Thread(target=conversations.run, args=("a", code, {})) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert conversations.run("a", "n", {}).value == "8"


def test_a_tool_may_run_code_for_its_own_conversation():
    conversations = Conversations(None, None, None)
    tools = {"inner": lambda: conversations.run("a", "x = 2\nx", {}).value}
    assert conversations.run("a", "x = 1\ninner(), x", tools).value == "('2', 1)"
