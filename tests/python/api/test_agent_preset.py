"""`Config.agent()`: its settings, its output, and what it tells a script that goes wrong."""

import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interpretthis import Config, Interpreter, SandboxSyntaxError, SecurityError, Tool

AGENT = Config.agent()
NOTE = re.compile(r"\[\.\.\. (\d+) bytes of output are missing here \.\.\.\]\n")


def run(code, tools=None, **changes):
    return Interpreter(tools=tools, config=Config.agent(**changes)).execute(code)


def test_the_preset_changes_only_what_it_says():
    changes = {"max_operations": 200_000_000, "max_while_iterations": None, "max_tool_calls": 1000}
    assert AGENT == Config(strict=False, truncate_output=True, **changes) == pickle.loads(pickle.dumps(AGENT))
    assert Config.agent(max_tool_calls=5) == AGENT.replace(max_tool_calls=5)
    with pytest.raises(TypeError, match="max_calls"):
        Config.agent(max_calls=5)


def test_a_pagination_slip_ends_after_a_thousand_calls():
    result = run("while True:\n    page()", {"page": lambda: None})
    assert (result.error.limit_name, len(result.tool_calls)) == ("max_tool_calls", 1000)


def test_a_batch_goes_on_past_the_cap_on_output():
    sent = []
    result = run("for n in range(500):\n    send(n)\n    print(n, 'x' * 320)", {"send": lambda n: sent.append(n)})
    lines = result.check().stdout.splitlines(keepends=True)
    [note] = [line for line in lines if NOTE.fullmatch(line)]
    whole = [f"{n} {'x' * 320}\n" for n in sent]
    assert len(sent) == 500 and (lines[0], lines[-1]) == (whole[0], whole[-1]) and set(lines) - {note} < set(whole)
    assert len(result.stdout) - len(note) + int(NOTE.fullmatch(note)[1]) == len("".join(whole))
    assert 63_000 < len(result.stdout) <= AGENT.max_stdout_bytes


def test_printing_is_still_work():
    assert run("while True:\n    print('x' * 10**6)", max_operations=10**6).error.limit_name == "max_operations"


PIECES = st.lists(st.tuples(st.booleans(), st.text("ab\né😀", max_size=9), st.integers(1, 60)), max_size=12)


@given(PIECES, st.sampled_from([0, 10, 300, 1000]))
def test_cut_output_is_the_start_and_end_of_the_whole_and_is_what_was_streamed(pieces, cap):
    code = "import sys\nfor fails, text, n in pieces:\n    (sys.stderr if fails else sys.stdout).write(text * n)"
    streamed = []
    interpreter = Interpreter(config=Config.agent(max_stdout_bytes=cap))
    result = interpreter.execute(code, {"pieces": pieces}, on_output=streamed.append).check()
    assert "".join(streamed) == result.stdout
    wholes = ["".join(text * count for is_error, text, count in pieces if is_error == it) for it in (False, True)]
    for whole, kept in zip(wholes, (result.stdout, result.stderr), strict=True):
        if note := NOTE.search(kept):
            head, tail = kept[: note.start()], kept[note.end() :]
            assert len("".join(wholes).encode()) > cap and whole.endswith(tail)
            shown = whole.encode()[: len(whole.encode()) - len(tail.encode()) - int(note[1])].decode()
            assert head in (shown, shown + "\n")
        else:
            assert kept == whole
    assert len((result.stdout + result.stderr).encode()) <= max(cap, 250)


def test_each_part_of_a_paused_run_shows_its_own_end():
    tools = {"confirm": Tool(lambda: None, requires_approval=True)}
    config = Config.agent(max_stdout_bytes=1000)
    interpreter, streamed = Interpreter(tools=tools, config=config), []
    code = "for part in 'abc':\n    for n in range(900 if part != 'b' else 2): print(part, n)\n    confirm()"
    result = interpreter.execute(code, on_output=streamed.append)
    parts = [result.stdout]
    while result.pending:
        state, interpreter = interpreter.export_state(), Interpreter(tools=tools, config=config)
        interpreter.import_state(state)
        result = interpreter.resume(result.pending.id, on_output=streamed.append)
        parts.append(result.stdout)
    assert parts[0].startswith("a 0\n") and parts[0].endswith("a 899\n") and parts[1] == "b 0\nb 1\n"
    assert parts[2].endswith("c 899\n") and "b" not in NOTE.sub("", parts[2]) and parts[3] == ""
    assert "".join(streamed) == "".join(parts)


@pytest.mark.parametrize(
    ("code", "value", "stdout"),
    [
        ("return 5\nprint('no')", 5, ""),
        ("for n in range(9):\n    if n > 2:\n        return {'n': n}\n0", {"n": 3}, ""),
        ("try:\n    return 1\nfinally:\n    print('tidied')", 1, "tidied\n"),
        ("import asyncio\nawait asyncio.sleep(0)\nreturn 2", 2, ""),
        ("return\n7", None, ""),
    ],
)
def test_return_at_the_top_level_gives_the_value(code, value, stdout):
    result = run(code).check()
    assert (result.value, result.stdout) == (value, stdout)
    assert isinstance(Interpreter().execute(code).error, SandboxSyntaxError)


def test_a_class_body_still_cannot_return():
    assert isinstance(run("class A:\n    return 1").error, SandboxSyntaxError)


@pytest.mark.parametrize("refused", ["eval('1')", "exec('')", "open('a')", "input()", "len.__globals__"])
def test_a_refusal_comes_when_it_is_reached_and_is_a_security_error_for_the_host(refused):
    result = run(f"print('before')\n{refused}")
    assert isinstance(result.error, SecurityError) and (result.stdout, result.error.line) == ("before\n", 2)


@pytest.mark.parametrize(
    "code",
    [
        "os.listdir('.')", "os.path.exists('a')", "os.getcwd()", "os.makedirs('a')", "os.system('ls')",
        "os.urandom(4)", "os.path.abspath('a')", "glob.glob('*')", "shutil.copy('a', 'b')", "tempfile.mkstemp()",
        "list(os.walk('.'))", "sys.stdin.read()", "sys.getsizeof(1)",
    ],
)  # fmt: skip
def test_what_needs_files_or_a_process_fails_when_it_is_used(code):
    assert run(f"import glob, os, shutil, sys, tempfile\n{code}").error.type_name == "NotImplementedError"


def test_the_environment_is_empty_and_stays_in_the_sandbox(monkeypatch):
    monkeypatch.setenv("SECRET", "1")
    assert run("import os\nkept = dict(os.environ)\nos.environ['A'] = 'b'\nkept").value == {}
    assert run("import os\nlen(os.environ)").value == 0


def test_a_metaclass_cannot_reorder_bases_unnoticed():
    code = "class M(type):\n    def mro(cls): return [cls, int, object]\nclass A(metaclass=M): pass"
    assert run(code).error.type_name == "NotImplementedError"


def test_a_tool_that_is_looked_up_by_name_can_pause():
    result = run("globals()['se' + 'nd']('hello')", {"send": Tool(lambda text: text, requires_approval=True)})
    assert result.pending.arguments == {"text": "hello"}


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("from tools import send_email", "send_email is already in scope"),
        ("from my.helpers import other, search", "use it as crm.search"),
        ("import crm", "crm is already in scope"),
        ("from crm import search", "use it as crm.search"),
        ("import functions", "The tools are already in scope"),
        ("from json import send_email", "send_email is already in scope"),
        ("import requests", "There is no network access"),
    ],
)
def test_an_import_of_a_tool_says_that_it_is_in_scope(code, advice):
    assert advice in run(code, {"send_email": print, "crm.search": print}).error.message


def test_a_missing_package_names_code_exec_only_if_the_host_gave_it():
    assert "to code_exec()" in run("import matplotlib", {"code_exec": print}).error.message
    assert "code_exec" not in run("import matplotlib").error.message
