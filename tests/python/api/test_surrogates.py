"""A lone surrogate goes in and out, on every way that text takes."""

import json
import re
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interpretthis import Conversation, Interpreter, Tool
from interpretthis.stores import SQLiteStore

HALF = "cut \ud83d"
texts = st.text(st.sampled_from("a\ud83d\ude00\udc80\ue000😀"), max_size=5)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(texts, texts)
def test_strings_behave_as_in_the_host(left, right):
    code = """(
        left, left + right, left < right, sorted([left, right]), [ord(each) for each in left], repr(left),
        left.encode("utf-8", "surrogatepass"), left.encode("utf-16", "replace"), left.find(right), json.dumps(left),
        json.loads(json.dumps(left)), re.findall("[\\ud800-\\udfff]", left), re.findall(r"[^\\0-\\uffff]", left),
    )"""
    variables = {"left": left, "right": right}
    expected = eval(code, variables | {"json": json, "re": re})
    assert Interpreter().execute("import json, re\n" + code, variables).check().value == expected


@pytest.mark.parametrize("code", ["text.encode()", "print(text)", "open('a', 'w').write(text)"])
def test_it_is_not_utf_8(code):
    error = Interpreter(files={}).execute(code, {"text": HALF}).error
    assert (error.type_name, "'\\ud83d' in position 4" in error.message) == ("UnicodeEncodeError", True)


def test_it_passes_through_tools():
    @dataclass
    class Page:
        title: str

    def fail():
        raise KeyError(HALF)

    tools = {"echo": lambda value: value, "page": lambda: {HALF: [Page(HALF)]}, "fail": fail}
    code = "try: fail()\nexcept KeyError as error: caught = error.args[0]\n"
    result = Interpreter(tools=tools).execute(
        code + "[echo(value=key + rows[0].title) for key, rows in page().items()], caught"
    )
    assert result.check().value == ([HALF * 2], HALF)
    assert result.tool_calls[-1].arguments == {"value": HALF * 2}


def test_source_can_have_only_its_escape():
    assert Interpreter().execute(ascii(HALF)).check().value == HALF
    assert "lone surrogate" in Interpreter().execute(f"'{HALF}'").error.message


def test_the_report_of_an_error_escapes_it():
    result = Interpreter().execute("raise ValueError(text)", {"text": HALF})
    assert result.traceback.rstrip().endswith("ValueError: cut \\ud83d")


def test_it_survives_a_pause_in_another_interpreter():
    tools = {"fetch": lambda: HALF, "send": Tool(lambda text: text + "\ude00", requires_approval=True)}
    first, second = Interpreter(tools=tools), Interpreter(tools=tools)
    assert first.execute("send(text=fetch())").pending
    second.import_state(first.export_state())
    assert second.pending.arguments == {"text": HALF}
    assert second.resume(second.pending.id).check().value == HALF + "\ude00"


def test_it_is_kept_in_a_store(tmp_path):
    def chat():
        tools = {"send": Tool(lambda text: text, requires_approval=True)}
        return Conversation("chat", store=SQLiteStore(tmp_path / "agent.db"), tools=tools)

    chat().execute("kept = {text: 1}", {"text": HALF}).check()
    chat().execute("send(*kept)")
    assert chat().resume(chat().pending.id).check().value == HALF


def test_the_command_line_reads_and_writes_it(command):
    ended = command("run", "--var", 'x="\\ud83d"', "--json", "-c", "x")
    assert json.loads(ended.out)["value"] == "\ud83d"
    assert command("run", "--var", 'x="\\ud83d"', "-c", "print(ascii(x))").out == "'\\ud83d'\n"


def test_its_stand_in_is_an_ordinary_character_until_then():
    interpreter = Interpreter()
    assert interpreter.execute("ord(text), text.encode()", {"text": "\U000dd800"}).value == (
        0xDD800,
        b"\xf3\x9d\xa0\x80",
    )
    assert "#lone-surrogates" in interpreter.execute("chr(0xD800)").error.message
