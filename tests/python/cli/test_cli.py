"""The command line, but for `workspace` and `mcp`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import interpretthis

TOOLS = """
from interpretthis import Tool
print("loading")

def double(n: int) -> int:
    print("doubling")
    return n * 2

BY_NAME = {"maths.double": double, "wipe": Tool(lambda: "wiped", requires_approval=True)}
IN_A_LIST = [double]
BADLY_NAMED = {"a b": double}
NUMBER = 1
"""


@pytest.fixture
def files(command):
    Path("cli_tools.py").write_text(TOOLS)
    Path("cli_broken.py").write_text("raise RuntimeError('no database')")
    Path("cli_exits.py").write_text("raise SystemExit(0)")
    Path("binary").write_bytes(b"\xff\xfe\xfa")
    Path("cut.json").write_text("[1,")
    yield
    sys.modules.pop("cli_tools", None)


def test_the_script_comes_from_a_file_the_command_line_or_standard_input(command):
    Path("saved.py").write_bytes("\ufeffprint('é')\r\n".encode())
    Path("latin.py").write_bytes("# coding: latin-1\nprint('é')".encode("latin-1"))
    for words in (["saved.py"], ["latin.py"], ["-c", "print('é')"], ["-"], []):
        assert command("run", *words, stdin="print('é')") == (0, "é\n", "")


def test_variables(command):
    Path("rows.json").write_text('[{"a": 1}]')
    Path("note.txt").write_text("12")
    given = ["a=1", "b=007", "c=a=b", 'd="1"', "e=[null]", "f=", "g=NaN"]
    words = [*(f"--var={each}" for each in given), "--var-file=h=rows.json", "--var-file=i=note.txt"]
    shown = command("run", "-c", "print([a, b, c, d, e, f, g, h, i])", *words).out
    assert shown == "[1, '007', 'a=b', '1', [None], '', 'NaN', [{'a': 1}], '12']\n"


def test_the_encoding_of_a_file_can_be_named(command):
    Path("price").write_bytes(b"\xa35")
    words = ["run", "-c", "print(x)", "--var-file", "x=price"]
    assert "--var-encoding x=cp1252" in command(*words).err
    assert command(*words, "--var-encoding", "x=cp1252").out == "£5\n"


@pytest.mark.parametrize(
    ("code", "flags", "status", "cause"),
    [
        ("print('so far')\n1 / 0", [], 1, "ZeroDivisionError"),
        ("raise SystemExit(0)", [], 0, ""),
        ("raise SystemExit(4)", [], 1, "SystemExit: 4"),
        ("x = (", [], 3, "SyntaxError"),
        ("getattr(1, 'real')", [], 3, "getattr"),
        ("getattr(1, 'real')", ["--no-strict"], 0, ""),
        ("for _ in range(99999): pass", ["--max-operations", "100"], 4, "max_operations"),
        ("'x' * 9_000_000", ["--max-memory-bytes", "8M"], 4, "max_memory_bytes"),
        ("import time\ntime.sleep(20)", ["--timeout", "0.01"], 4, "max_execution_time"),
        ("pass  # More than ten bytes.", ["--max-source-bytes", "10"], 4, "--max-source-bytes"),
    ],
)
def test_the_status_says_what_kind_of_failure(command, code, flags, status, cause):
    ended = command("run", "-c", code, *flags)
    assert ended.status == status and cause in ended.err
    assert ended.out == "so far\n" * ("so far" in code)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("run missing.py", "cannot read missing.py"),
        ("run .", "cannot read ."),
        ("run binary", "not UTF-8"),
        ("run a.py -c 1", "not allowed with"),
        ("run --var x", "name of a variable"),
        ("run --var if=1", "name of a variable"),
        ("run --var x=[1,", "not valid JSON"),
        ("run --var-file x=cut.json", "cannot read cut.json"),
        ("run --var-file x=binary", "cannot read binary"),
        ("run --var-file x=binary --var-encoding x=none", "unknown encoding: none"),
        ("run --var-file x=binary --var-encoding x=utf-8", "line 1 of 'binary' is not valid utf-8"),
        ("run --var-encoding x=utf-8", "needs a --var-file x=FILE"),
        ("run --tools cli_tools", "MODULE:NAME"),
        ("run --tools cli_absent:x", "No module named 'cli_absent'"),
        ("run --tools cli_broken:x", "no database"),
        ("run --tools cli_exits:x", "SystemExit"),
        ("run --var x=[NaN]", "JSON has no NaN"),
        ("run --tools cli_tools:absent", "no attribute 'absent'"),
        ("run --tools cli_tools:NUMBER", "not int"),
        ("run --tools cli_tools:BADLY_NAMED", "a b"),
        ("run --tools cli_tools:double --tools cli_tools:IN_A_LIST", "already a tool named double"),
        ("run --max-operations 0", "--max-operations must be"),
        ("run --timeout nan", "positive number"),
        ("run --max-memory-bytes lots", "not a size"),
        ("run --timezone Mars/Olympus", "Mars/Olympus"),
        ("mcp --policy strict", "need --root"),
        ("workspace", "required"),
        ("fly", "invalid choice"),
    ],
)
def test_a_mistake_is_explained(command, files, words, cause):
    ended = command(*words.split())
    assert (ended.status, ended.out) == (2, "")
    assert cause in ended.err and "Traceback" not in ended.err


def test_json_is_the_only_thing_on_standard_output(command, files):
    ended = command("run", "--json", "--tools", "cli_tools:BY_NAME", "-c", "print(maths.double(4))\n[][0]")
    document = json.loads(ended.out)
    assert (ended.status, document["ok"], document["stdout"]) == (1, False, "8\n")
    assert (document["error"]["type_name"], document["error"]["line"]) == ("IndexError", 2)
    assert [(call["name"], call["arguments"]) for call in document["tool_calls"]] == [("maths.double", {"n": 4})]
    assert ended.err == "loading\ndoubling\n" and document["usage"]["operations"] > 0


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("{'a': (1, 2.5, None), 'b': {2, 1}}", {"a": [1, 2.5, None], "b": [1, 2]}),
        ("import datetime, decimal\n[datetime.date(2030, 1, 2), decimal.Decimal('1.10')]", ["2030-01-02", "1.10"]),
        ("[float('nan')]", "[nan]"),
        ("{(1, 2): 3}", "{(1, 2): 3}"),
        ("[{1: 'a', '1': 'b'}]", "[{1: 'a', '1': 'b'}]"),
        ("x = []\nx.append(x)\nx", "[[...]]"),
        ("10 ** 5000", "<int that is too large to show>"),
    ],
)
def test_any_value_gives_valid_json(command, code, value):
    assert json.loads(command("run", "--json", "-c", code).out, parse_constant=pytest.fail)["value"] == value


def test_a_tool_that_needs_approval_is_asked_about_only_on_a_terminal(command, files):
    words = ("run", "--tools", "cli_tools:BY_NAME", "-c", "print(wipe())")
    assert "PermissionError" in command(*words, stdin="y\n").err
    assert "PermissionError" in command(*words, stdin="\n", is_terminal=True).err
    assert command(*words, stdin="y\n", is_terminal=True) == (0, "wiped\n", "Allow wipe()? [y/N] ")


def test_a_script_cannot_drive_a_terminal(command):
    code = r"print('\x1b[2J\r\x9b\u202e\té')"
    assert command("run", "-c", code, is_terminal=True).out == "\\x1b[2J\\r\\x9b\\u202e\té\n"
    assert command("run", "-c", code).out == "\x1b[2J\r\x9b\u202e\té\n"
    assert "\x1b" not in command("run", "-c", r"raise ValueError('\x1b[2J')").err


def test_check_and_describe(command, files):
    Path("job.py").write_text("import socket\nprint(double(x, 2))\n")
    ended = command("check", "job.py", "--tools", "cli_tools:double", "--var", "x=1")
    assert ended.status == 1
    assert [line.split(": ")[:2] for line in ended.out.splitlines()] == [
        ["job.py:1:8", "import"],
        ["job.py:2:7", "arguments"],
    ]
    assert json.loads(command("check", "--json", "-c", "y").out)[0]["kind"] == "name"
    assert command("check", "-c", "print(1 / 0)") == (0, "", "")
    assert "def double(n: int) -> int" in command("describe", "--tools", "cli_tools:double").out


def test_the_repl(command):
    typed = [
        *("from dataclasses import dataclass", "@dataclass", "class P:", "    x: int", "", "P(n)"),
        *("text = '''a", "", "b'''", "text", "[1,", "", " 2]", "1 + \\", "2", "None", "x = )", "1 / 0"),
        *("try:", "    print('no newline', end='')", "finally:", "    pass", ""),
        *("match n:", "    case 5: print('five')", "", "match = 2", "match", "exit", "print('not reached')"),
    ]
    ended = command("repl", "--var", "n=5", stdin="\n".join(typed))
    assert (ended.status, ended.out) == (0, "P(x=5)\n'a\\n\\nb'\n[1, 2]\n3\nno newline\nfive\n2\n")
    assert "SyntaxError" in ended.err and "ZeroDivisionError" in ended.err
    assert command("repl", stdin="for i in 'ab':\n    print(i)").out == "a\nb\n"


def test_with_no_command_a_piped_script_is_run_whole(command):
    ended = command(stdin="def f():\n    a = 1\n\n    return a\nprint(f())\n1 / 0\nprint('not reached')")
    assert (ended.status, ended.out) == (1, "1\n")
    assert ">>> 2\n" in command(stdin="1 + 1", is_terminal=True).out


@pytest.mark.parametrize("words", ["", "run", "check", "describe", "repl", "mcp", "workspace", "workspace preview"])
def test_help(command, words):
    ended = command(*words.split(), "--help")
    assert ended.status == 0 and ended.out.startswith(f"usage: interpretthis {words}")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(("stop", "status"), [("interrupt", 130), ("close", 141)])
def test_a_real_process_streams_its_output_and_stops_cleanly(stop, status):
    code = "import time\nwhile True:\n    print('tick')\n    time.sleep(0.01)"
    # A shell starts background jobs with the interrupt ignored.
    start = "import runpy, signal; signal.signal(2, signal.default_int_handler); "
    start += "runpy.run_module('interpretthis', run_name='__main__')"
    environment = os.environ | {"PYTHONPATH": str(Path(interpretthis.__file__).parent.parent)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", start, "run", "-c", code], env=environment, **pipes) as process:
        assert process.stdout.readline() == b"tick\n"
        process.send_signal(2) if stop == "interrupt" else process.stdout.close()
        assert process.wait(60) == status and b"Traceback" not in process.stderr.read()
