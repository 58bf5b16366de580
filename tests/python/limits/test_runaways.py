"""Runaway scripts end with an error, on the operation limit alone, and leave the interpreter working.

`python tests/runaways/check.py tests/runaways/cases.toml` also checks their time and memory, on a release build.
"""

import threading
import tomllib
from pathlib import Path

import pytest

from interpretthis import Config, Interpreter, LimitExceededError, RecursionLimitError

CASES = tomllib.loads((Path(__file__).parents[2] / "runaways" / "cases.toml").read_text(encoding="utf-8"))["case"]
DODGES = {"AttributeError", "ImportError", "ModuleNotFoundError", "NameError", "NotImplementedError", "TypeError"}


def on_small_stack(work):
    results = []
    previous = threading.stack_size(256 * 1024)
    try:
        thread = threading.Thread(target=lambda: results.append(work()))
        thread.start()
    finally:
        threading.stack_size(previous)
    thread.join()
    return results.pop()


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_a_runaway_is_held_on_a_small_stack(case):
    source = case.get("code") or "".join(text * count for text, count in case["repeat"])
    operations = 10**8 if case["expect"] == "ok" else 3_000_000
    config = Config(max_operations=operations, max_while_iterations=10**12, max_memory_bytes=64 << 20)

    def work():
        interpreter = Interpreter(config=config)
        return interpreter.execute(source).error, interpreter.execute("print(1 + 1)").stdout

    error, afterwards = on_small_stack(work)
    assert afterwards == "2\n"
    assert getattr(error, "type_name", None) not in DODGES
    if case["expect"] != "bounded":
        assert (error is None) == (case["expect"] == "ok"), error


@pytest.mark.parametrize(
    ("setting", "value", "code"),
    [
        ("max_operations", 1000, "for n in range(10**6): pass"),
        ("max_while_iterations", 10, "while True: pass"),
        ("max_memory_bytes", 1 << 20, "rows = []\nfor n in range(10**6): rows.append([n])"),
        ("max_memory_bytes", 1 << 20, "for n in range(10**5): id(n)"),
        ("max_stdout_bytes", 10, "print('x' * 11)"),
        ("max_int_bits", 100, "x = 2\nx ** 200"),
        ("max_execution_time", 0.01, "import time\ntime.sleep(5)"),
        ("max_sleep_seconds", 0.01, "import time\ntime.sleep(5)"),
    ],
)
def test_a_limit_names_itself_cannot_be_caught_and_keeps_the_variables(setting, value, code):
    interpreter = Interpreter(config=Config(**{setting: value}))
    guarded = "kept = 1\ntry:\n    " + code.replace("\n", "\n    ") + "\nexcept BaseException:\n    kept = 2"
    error = interpreter.execute(guarded).error
    assert isinstance(error, LimitExceededError) and error.limit_name == setting
    assert interpreter.execute("kept").check().value == 1


def test_a_while_loop_may_run_exactly_its_limit_each_time_it_is_entered():
    interpreter = Interpreter(config=Config(max_while_iterations=10))
    code = "for _ in range(3):\n    n = 0\n    while n < turns:\n        n += 1"
    assert interpreter.execute(code, {"turns": 10}).ok
    assert not interpreter.execute(code, {"turns": 11}).ok


def test_recursion_can_be_caught_and_is_a_limit_if_it_is_not():
    interpreter = Interpreter()
    assert isinstance(interpreter.execute("def f(): f()\nf()").error, RecursionLimitError)
    assert interpreter.execute("try:\n    f()\nexcept RecursionError as e:\n    print(e)").check().stdout == (
        "maximum recursion depth exceeded\n"
    )


def test_a_full_interpreter_can_free_its_memory():
    interpreter = Interpreter(config=Config(max_memory_bytes=1 << 20))
    assert not interpreter.execute("head = None\nfor n in range(10**6):\n    head = (head, n)").ok
    assert interpreter.execute("del head\nlen([0] * 40_000)").check().value == 40_000


def test_many_runs_leave_memory_flat():
    interpreter = Interpreter()
    code = "class Row:\n    def size(self): return {}\nrows = [Row().size(), 'text {}']"
    interpreter.execute(code.format(0, 0)).check()
    first = interpreter.accounted_bytes()
    for number in range(2000):
        interpreter.execute(code.format(number, number)).check()
    assert interpreter.accounted_bytes() < first + 1024


def test_a_finalizer_that_never_ends_cannot_end_later_runs():
    interpreter = Interpreter(config=Config(max_while_iterations=10))
    code = "class Heir:\n    def __del__(self):\n        Heir()\n        while True: pass\nHeir()\nprint()"
    assert interpreter.execute(code).error.limit_name == "max_while_iterations"
    assert interpreter.execute("print(1)").check().stdout == "1\n"
