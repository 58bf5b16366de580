"""Runs, results, errors and configuration."""

import copy
import gc
import pickle
import runpy
import shutil
import weakref
from datetime import UTC, datetime
from pathlib import Path

import pytest

import interpretthis
from interpretthis import (
    STATE_FORMAT_VERSION,
    Config,
    Interpreter,
    InterpretThisError,
    LimitExceededError,
    PythonException,
    RecursionLimitError,
    SandboxSyntaxError,
    SecurityError,
    StateFormatError,
)


def test_a_run_gives_output_value_and_variables():
    interpreter = Interpreter(tools={"double": lambda n: n * 2})
    result = interpreter.execute("answer = double(n=x)\nprint(answer)\nanswer + 1", {"x": 21})
    assert (result.ok, result.stdout, result.stderr, result.value) == (True, "42\n", "", 43)
    assert (result.error, result.traceback, result.finished) == (None, None, False)
    assert result.check() is result
    assert interpreter.get_variable("answer") == 42
    assert interpreter.get_variable("unset") is None
    assert interpreter.state_keys() == ["answer", "x"]


def test_a_failure_is_data_and_keeps_output_and_variables():
    interpreter = Interpreter()
    result = interpreter.execute("def f(): return kept\nkept = 1\nprint('working...')\nresult = 1 / 0")
    assert (result.ok, result.stdout, result.value) == (False, "working...\n", None)
    error = result.error
    assert type(error) is PythonException
    assert (error.type_name, error.message, error.line) == ("ZeroDivisionError", "division by zero", 4)
    assert str(error) == "ZeroDivisionError: division by zero (line 4)"
    assert result.traceback.startswith('Traceback (most recent call last):\n  File "<script>", line 4')
    with pytest.raises(PythonException) as raised:
        result.check()
    assert raised.value is error
    assert interpreter.execute("f()").value == 1


@pytest.mark.parametrize("builtin", [NameError, TypeError, ValueError, AttributeError, AssertionError, RuntimeError])
def test_errors_have_builtin_twins(builtin):
    error = Interpreter().execute(f"class Own({builtin.__name__}): pass\nraise Own('why')").error
    assert type(error) is getattr(interpretthis, f"Sandbox{builtin.__name__}")
    assert isinstance(error, builtin) and isinstance(error, PythonException)
    assert (error.type_name, error.message) == ("Own", "why")


def test_a_script_cannot_pass_its_exception_off_as_the_sandbox_s():
    error = Interpreter().execute("class SecurityError(Exception): pass\nraise SecurityError").error
    assert type(error) is PythonException
    assert type(Interpreter().execute("raise KeyboardInterrupt").error) is PythonException


@pytest.mark.parametrize(("code", "line", "column"), [("print(1)\nx = (", 2, 5), ("x = 1\ny = '\ud800'", 2, 6)])
def test_a_syntax_error_has_a_place_and_nothing_runs(code, line, column):
    result = Interpreter().execute(code)
    assert isinstance(result.error, SandboxSyntaxError)
    assert (result.error.line, result.error.column, result.stdout) == (line, column, "")


@pytest.mark.parametrize("code", ["eval('1')", "().__class__.__bases__", "try: open('x')\nexcept BaseException: pass"])
def test_refusals(code):
    assert isinstance(Interpreter().execute(code).error, SecurityError)


@pytest.mark.parametrize(
    ("name", "limit", "code"),
    [
        ("max_operations", 1000, "for i in range(10**6): pass"),
        ("max_while_iterations", 10, "while True: pass"),
        ("max_memory_bytes", 1 << 20, "x = 'a' * (2 << 20)"),
        ("max_stdout_bytes", 10, "print('a' * 11)"),
        ("max_execution_time", 0.01, "import time; time.sleep(20)"),
        ("max_int_bits", 100, "n = 101; 2 ** n"),
        ("max_source_bytes", 20, "x = 1\n" * 4),
        ("max_sleep_seconds", 0, "import time; time.sleep(1)"),
        ("max_tool_calls", 2, "for i in range(3): tool()"),
        ("max_recursion_depth", 20, "def f(): f()\nf()"),
    ],
)
def test_a_limit_names_its_setting_and_leaves_the_interpreter_usable(name, limit, code):
    interpreter = Interpreter(tools={"tool": list})
    error = interpreter.execute(code, {"kept": 1}, config=Config(**{name: limit})).error
    assert isinstance(error, LimitExceededError) and error.limit_name == name
    assert "CONFORMANCE.md#" in error.message
    assert interpreter.execute("for i in range(2000): tool()\nkept").check().value == 1


def test_uncaught_recursion():
    error = Interpreter().execute("def f(): f()\nf()").error
    assert type(error) is RecursionLimitError and isinstance(error, RecursionError)


def test_variables_that_do_not_fit_are_a_limit():
    interpreter = Interpreter(config=Config(max_memory_bytes=1 << 20))
    assert interpreter.execute("pass", {"a": 1, "b": "x" * (2 << 20)}).error.limit_name == "max_memory_bytes"
    assert interpreter.state_keys() == []


def test_usage_and_accounted_bytes():
    interpreter = Interpreter()
    usage = interpreter.execute("x = 'a' * 3_000_000\nfor i in range(100_000): pass\ndel x").usage
    assert 100_000 <= usage.operations < 200_000
    assert 3_000_000 <= usage.peak_memory_bytes < 4_000_000
    assert usage.duration > 0
    assert interpreter.accounted_bytes() < 100_000


def test_warnings_go_to_stderr():
    result = Interpreter().execute("import warnings\nwarnings.warn('careful')")
    assert result.stdout == "" and "UserWarning: careful" in result.stderr


@pytest.mark.parametrize(
    "setting",
    [
        {"max_operations": 0},
        {"max_operations": 1.5},
        {"max_operations": True},
        {"max_memory_bytes": -1},
        {"max_stdout_bytes": None},
        {"max_execution_time": 0},
        {"max_execution_time": float("nan")},
        {"max_execution_time": "5"},
        {"max_sleep_seconds": -1},
        {"max_int_bits": 8},
        {"max_concurrent_tools": 0},
        {"max_tool_calls": -1},
        {"strict": "no"},
        {"clock": 5},
        {"timezone": "Mars/Olympus"},
        {"random_seed": -1},
    ],
    ids=str,
)
def test_a_nonsensical_setting_is_refused(setting):
    with pytest.raises(ValueError, match=f"^{next(iter(setting))} must be"):
        Config(**setting)


def test_enormous_limits_are_as_good_as_none():
    names = [name for name in Config().__getstate__() if name.startswith("max_")]
    config = Config(**dict.fromkeys(names, 10**400))
    code = "import time\ndef f(n): return n and f(n - 1)\ntime.sleep(0)\nwhile f(100): pass\n[2 ** 70, tool()]"
    assert Interpreter(tools={"tool": list}, config=config).execute(code).check().value == [2**70, []]


def test_a_config_is_an_immutable_value():
    config = Config(max_operations=5, timezone="Asia/Tokyo")
    assert repr(config) == "Config(max_operations=5, timezone='Asia/Tokyo')"
    assert config.replace(timezone=None) == Config(max_operations=5) != config
    assert len({config, pickle.loads(pickle.dumps(config)), copy.deepcopy(config)}) == 1
    with pytest.raises(AttributeError, match="replace"):
        config.max_operations = 6


@pytest.mark.parametrize("reading", [1_800_000_000, 1_800_000_000.0, datetime(2027, 1, 15, 8, tzinfo=UTC)])
def test_clock_timezone_and_seed_make_a_run_reproducible(reading):
    code = """
import asyncio, datetime, random, time, uuid
start = time.monotonic()
await asyncio.sleep(0.01)
str(datetime.datetime.now()), round(time.monotonic() - start, 3), random.random(), uuid.uuid4(), list(set("abcdefg"))
"""
    config = Config(clock=lambda: reading, timezone="Asia/Tokyo", random_seed=7)
    first, second = (Interpreter(config=config).execute(code).check().value for _ in range(2))
    assert first == second
    assert first[:2] == ("2027-01-15 17:00:00", 0.01)


def test_a_runs_own_timezone_holds_for_that_run():
    interpreter, code = Interpreter(), "import time\ntime.localtime(0).tm_hour"
    configs = [None, Config(timezone="Asia/Tokyo"), None]
    assert [interpreter.execute(code, config=config).value for config in configs] == [0, 9, 0]


def test_a_faulty_clock_is_the_host_s_error():
    with pytest.raises(TypeError, match="aware datetime"):
        Interpreter(config=Config(clock=datetime.now)).execute("import time; time.time()")


@pytest.mark.parametrize(
    "call",
    [
        lambda: Interpreter(config={}),
        lambda: Interpreter(tools=[len]),
        lambda: Interpreter(tools={"x": 1}),
        lambda: Interpreter().execute(b"1"),
        lambda: Interpreter().execute("1", [1]),
        lambda: Interpreter().execute("1", {1: 1}),
        lambda: Interpreter().execute("1", on_output=1),
        lambda: Interpreter().import_state("text"),
        lambda: Interpreter().validate("total", "total"),
    ],
)
def test_the_host_s_mistakes_are_raised(call):
    with pytest.raises(TypeError):
        call()


def test_state_moves_to_another_interpreter():
    first, later = Interpreter(), Interpreter()
    first.execute("n = 2\ndef f(): return n * 21").check()
    state = first.export_state()
    later.import_state(bytearray(state))
    with pytest.raises(StateFormatError, match="truncated") as raised:
        later.import_state(state[:-1])
    assert (raised.value.found, raised.value.expected) == (STATE_FORMAT_VERSION, STATE_FORMAT_VERSION)
    assert later.execute("f()").value == 42


@pytest.mark.parametrize("code", ["tool(1)\nprint(2)\n3", "tool(0)", "x = (", "name", "def f(): f()\nf()", "eval"])
def test_results_and_errors_pickle(code):
    result = Interpreter(tools={"tool": lambda n: 1 / n}).execute(code)
    clone = pickle.loads(pickle.dumps(result))
    assert (repr(clone), clone.usage, clone.traceback) == (repr(result), result.usage, result.traceback)
    assert repr(clone.tool_calls) == repr(result.tool_calls)
    assert result.ok or (isinstance(clone.error, InterpretThisError) and vars(clone.error) == vars(result.error))


def test_an_agent_that_owns_its_interpreter_is_collected():
    class Agent:
        def __init__(self):
            self.interpreter = Interpreter(tools={"fail": self.fail})
            self.result = self.interpreter.execute("fail()")

        def fail(self):
            raise ValueError

    agent = weakref.ref(Agent())
    gc.collect()
    assert agent() is None


def test_importing_and_running_load_no_heavy_module(fresh_python):
    program = """
        import sys
        before = set(sys.modules)
        from interpretthis import Interpreter
        Interpreter(tools={"f": lambda: 1}).execute("x = 1", {"y": [1]}).check()
        heavy = {"asyncio", "dataclasses", "datetime", "decimal", "inspect", "re", "threading", "typing"}
        print(heavy & set(sys.modules) - before)
    """
    assert fresh_python(program) == "set()\n"


def test_the_stub_matches_the_extension(fresh_python, tmp_path):
    """The other modules have their annotations in their source, which mypy checks."""
    pytest.importorskip("mypy")
    # Apart from the package, so that mypy reads neither it nor the libraries that it imports.
    stubs = tmp_path / "stubs" / "interpretthis"
    stubs.mkdir(parents=True)
    (stubs / "__init__.pyi").touch()
    shutil.copy(Path(interpretthis.__file__).with_name("_native.pyi"), stubs)
    (tmp_path / "mypy.ini").write_text("[mypy]\nmypy_path = stubs\nno_site_packages = 1\nignore_missing_imports = 1\n")
    program = f"""
        import os, sys
        os.chdir({str(tmp_path)!r})
        os.environ.pop("MYPYPATH", None)
        from mypy.stubtest import main
        sys.argv = ["stubtest", "--mypy-config-file", "mypy.ini", "interpretthis._native"]
        main()
    """
    assert (report := fresh_python(program)).startswith("Success"), report


def test_the_example(capsys):
    runpy.run_path(str(Path(__file__).parents[3] / "examples" / "agent.py"), run_name="__main__")
    assert "Credits: {'Ada': Decimal('11.49')}, after 5 tool calls" in capsys.readouterr().out
