"""What the integrations share, which needs no framework."""

import asyncio
import functools
import threading

import pytest

from interpretthis import Config, Conversation, Interpreter, Tool, expose
from interpretthis.integrations._calls import Answer
from interpretthis.integrations._imports import needs
from interpretthis.integrations._places import Place, conversation_id
from interpretthis.integrations._sandbox import Sandbox
from interpretthis.integrations._script import Script
from interpretthis.integrations._toolkit import Toolkit
from interpretthis.integrations._tools import by_name, function_from_schema
from interpretthis.stores import SQLiteStore


def new_sandbox(**options):
    unset = ["config", "approver", "tool_result_guard", "converters", "store", "key", "files", "workspace"]
    return Sandbox(
        **dict.fromkeys(unset) | options, modules=None, packages=(), check_types=False, max_description_characters=None
    )


def calls_of(sandbox, tools):
    calls = sandbox.calls(can_pause=True)
    Toolkit(tools or {}).add_own(calls)
    return calls


def run(sandbox, name, code, tools=None):
    return sandbox.run(Place(id=name and conversation_id(name)), Script(code), calls_of(sandbox, tools))


def run_async(sandbox, name, code, tools=None):
    return sandbox.run_async(Place(id=conversation_id(name)), Script(code), calls_of(sandbox, tools))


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
        ("pass", "(no output)"),
        ("x, y = 1, 2", "(no output: to see a value, print it or end the script with it, as in `x, y`)\n"),
        ("print(1, end='')\n'1'", "1\n'1'"),
        ("from collections import Counter\nCounter('aa')", "Counter({'a': 2})"),
    ],
)
def test_a_reply_reads_like_a_console(code, expected):
    assert run(new_sandbox(), None, code).text == expected


SHOWN_AS_FETCHED = "class Page:\n def __repr__(self): return fetch()\nPage()"


@pytest.mark.parametrize("code", ["fetch()", "[fetch()]", "raise ValueError(fetch())", SHOWN_AS_FETCHED])
def test_a_reply_escapes_a_lone_surrogate(code):
    assert b"cut \\ud83d" in run(new_sandbox(), None, code, {"fetch": lambda: "cut \ud83d"}).text.encode()


@pytest.mark.parametrize("code", ["'x' * 10**6", "raise ValueError('x' * 10**6)"])
def test_a_reply_is_bounded(code):
    config = Config(max_stdout_bytes=5000)
    text = run(new_sandbox(config=config), None, code).text
    assert len(text) < 5100 and "characters left out" in text


def test_the_conversation_used_longest_ago_is_dropped():
    sandbox = new_sandbox(max_conversations=2)
    for name, code in [("a", "x = 1"), ("b", "x = 2"), ("a", ""), ("c", ""), (None, "x = 3")]:
        run(sandbox, name, code)
    assert run(sandbox, "a", "x").text == "1"
    assert "started without any variables" in run(sandbox, "b", "x").text


def test_runs_of_one_conversation_take_turns_even_when_one_is_cancelled():
    async def main():
        sandbox, gate = new_sandbox(), asyncio.Event()
        codes = ["log = []\nwait()\nlog.append(1)", "log.append(2)", "log.append(3)\nlog"]
        runs = [asyncio.create_task(run_async(sandbox, "a", code, {"wait": gate.wait})) for code in codes]
        await asyncio.sleep(0)
        runs[1].cancel()
        assert (await run_async(sandbox, "b", "'not held up'")).ok
        gate.set()
        return (await runs[2]).text

    assert asyncio.run(main()) == "[1, 3]"


def test_threads_take_turns():
    sandbox = new_sandbox()
    run(sandbox, "a", "n = 0")
    code = "import time\nm = n\ntime.sleep(0.002)\nn = m + 1"
    threads = [threading.Thread(target=run, args=(sandbox, "a", code)) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert run(sandbox, "a", "n").text == "8"


def test_a_tool_may_run_code_for_its_own_conversation():
    sandbox = new_sandbox()
    tools = {"inner": lambda: run(sandbox, "a", "x = 2\nx").text}
    assert run(sandbox, "a", "x = 1\ninner(), x", tools).text == "('2', 1)"


def test_a_script_that_loses_a_race_is_repeated_only_if_it_had_no_effect(tmp_path):
    other, races = Conversation("a", store=SQLiteStore(tmp_path / "db")), ["n = 10"]

    class Raced(SQLiteStore):
        def save(self, *given):
            if races:
                other.execute(races.pop()).check()
            return super().save(*given)

    other.execute("n = 0").check()
    sandbox, effects = new_sandbox(store=Raced(tmp_path / "db")), []
    assert run(sandbox, "a", "n += 1\nn").text == "11"
    races.append("n = 20")
    assert "kept no variables" in run(sandbox, "a", "note(n)\nn += 1", {"note": effects.append}).text
    assert (effects, other.get_variable("n")) == ([11], 20)


def test_a_script_that_cannot_get_back_to_its_call_ends():
    sandbox, place = new_sandbox(), Place(id="a", step="1", call="1")
    tools = {"look": lambda: 1, "pay": Tool(pytest.fail, requires_approval=True)}
    question = sandbox.run(place, Script("look()\npay()"), calls_of(sandbox, tools)).question
    reply = sandbox.run(place, Answer(question_id=question.id), calls_of(sandbox, {"pay": tools["pay"]}))
    assert not reply.ok and reply.question is None and run(sandbox, "a", "1").text == "1"


def secret(user: str, count: int = 1) -> int:
    """Fails."""
    raise KeyError("made-up-password")


async def secret_later(user: str, count: int = 1) -> int:
    """Fails."""
    return secret(user, count)


class Secret:
    """Fails."""

    def __call__(self, user: str, count: int = 1) -> int:
        return secret(user, count)


@pytest.mark.parametrize(
    "function", [secret, secret_later, Secret(), functools.partial(secret, count=2), lambda user: secret_later(user)]
)
def test_a_tool_keeps_its_stub_and_loses_the_text_of_its_errors(function):
    sandbox = new_sandbox()
    assert (
        sandbox.describe(Toolkit({"f": function}).own())
        == Interpreter(tools={"f": function}, config=Config.agent()).describe()
    )
    assert run(sandbox, None, "f('ada')", {"f": function}).text.endswith("f failed, and only the host can see why'\n")


@pytest.mark.parametrize("use", ["now('ada')", "later('ada')", "value"])
def test_a_handle_loses_the_text_of_its_errors_too(use):
    class Account:
        now, later, value = staticmethod(secret), staticmethod(secret_later), property(secret)

    tools, code = {"f": lambda: expose(Account(), "now", "later", "value")}, f"f().{use}"
    for reply in run(new_sandbox(), None, code, tools), asyncio.run(run_async(new_sandbox(), "a", code, tools)):
        assert "KeyError" in reply.text and "only the host can see why" in reply.text and "made-up" not in reply.text
    assert "made-up" in Interpreter(tools=tools).execute(code).traceback


def test_whoever_approves_a_call_sees_the_extra_fields_of_a_model():
    pydantic = pytest.importorskip("pydantic")

    class Mail(pydantic.BaseModel, extra="allow"):
        to: str

    def send(mail: Mail): ...

    reply = run(new_sandbox(), "a", "send({'to': 'a', 'bcc': 'b'})", {"send": Tool(send, requires_approval=True)})
    assert reply.question.arguments == {"mail": {"to": "a", "bcc": "b"}}


def test_a_script_still_cannot_override_what_a_partial_has_bound():
    tools = {"f": functools.partial(lambda **given: given, user="ada")}
    assert "TypeError" in run(new_sandbox(), None, "f(user='bob')", tools).text
