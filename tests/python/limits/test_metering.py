"""Work that grows with the size or depth of something is paid for in operations, or that size has a limit."""

import subprocess
import sys
from pathlib import Path

import pytest

from interpretthis import Config, Interpreter

LAX = Config(strict=False)
HEIRS = "class Heir: pass\nfor _ in range(size):\n    class Heir(Heir): pass\nheir = Heir()"
CAUGHT = "import traceback\ntry: {}\nexcept Exception as caught: error = caught"


@pytest.mark.parametrize(
    ("setup", "code", "size", "least"),
    [
        (HEIRS, "Heir.mro()", 190, 20),
        (HEIRS, "match heir:\n    case [1]: pass", 190, 80),
        ("import types\nf = len\nfor _ in range(size): f = types.MethodType(f, 1)", "hasattr(f, 'x')", 2000, 10_000),
        ("n = 1 << 1000 * size", "n * n", 500, 150_000),
    ],
)
def test_a_larger_case_costs_more(setup, code, size, least):
    def operations(size):
        interpreter = Interpreter(config=LAX)
        interpreter.execute(setup, {"size": size}).check()
        return interpreter.execute(code).check().usage.operations

    assert operations(size) - operations(1) >= least


@pytest.mark.parametrize(
    ("setup", "code", "least"),
    [
        ("import typing", "from typing import *", 400),
        ("import typing", "try: from typing import absent\nexcept ImportError: pass", 400),
        (
            "".join(f"v{n} = " for n in range(3000)) + "1\n" + CAUGHT.format("v0v"),
            "traceback.format_exception(error)",
            3000,
        ),
        (CAUGHT.format("'" + "x" * 100_000 + "' / 0"), "traceback.format_exception(error)", 5000),
        (
            "names = tuple(f'a{n}' for n in range(3000))\n"
            "Wide = type('Wide', (), dict.fromkeys(names) | {'__match_args__': names})",
            f"match Wide():\n    case Wide({'_, ' * 3000}): pass",
            50_000,
        ),
    ],
    ids=["star import", "missing member", "suggestion", "long line", "wide pattern"],
)
def test_searching_names_and_source_is_paid_for(setup, code, least):
    interpreter = Interpreter(config=LAX)
    interpreter.execute(f"{setup}\n{code}").check()
    assert interpreter.execute(code).check().usage.operations >= least


@pytest.mark.parametrize(
    ("setup", "least"),
    [
        ("table = set(range(10_000))\nfor n in range(9999): table.remove(n)", 2000),
        ("table = {n * (2**61 - 1) for n in range(300)}", 40_000),
        ("table = {(n * (2**61 - 1),): 0 for n in range(300)}", 40_000),
    ],
)
def test_holes_and_collisions_are_paid_for_on_the_way_to_the_host(setup, least):
    interpreter = Interpreter()
    interpreter.execute(setup).check()
    assert interpreter.execute("table").check().usage.operations >= least


def test_a_mistake_is_reported_as_itself_under_a_small_limit():
    assert Interpreter(config=Config(max_operations=50)).execute("pritn(1)").error.type_name == "NameError"


@pytest.mark.parametrize("code", [HEIRS, "type('Wide', tuple(type('Base', (), {}) for _ in range(size)), {})"])
def test_a_class_has_at_most_200_ancestors(code):
    assert Interpreter().execute(code, {"size": 199}).ok
    error = Interpreter().execute(code, {"size": 200}).error
    assert error.message == "a class may have at most 200 ancestors (see CONFORMANCE.md#limits)"


def test_a_name_has_at_most_1000_bytes():
    assert Interpreter().execute("x" * 1000 + " = 1").ok
    assert Interpreter().execute("x" * 1001 + " = 1").error.limit_name == "source_complexity"


def test_a_huge_integer_compares_with_every_kind_of_float():
    code = "[(n < x, n == x, n > x) for n in (2**1024, -2**1024, 2**1023) for x in floats]"
    floats = [sys.float_info.max, -sys.float_info.max, 0.0, 2.0**1023, float("inf"), float("-inf"), float("nan")]
    assert Interpreter().execute(code, {"floats": floats}).check().value == eval(code, {"floats": floats})


@pytest.mark.skipif(sys.platform != "linux", reason="the walk forks, and caps the address space")
def test_a_slice_of_the_walk_finds_no_panic_crash_or_hang():
    walk = Path(__file__).parents[2] / "runaways" / "walk.py"
    options = "--small --no-measure --native --share 0.02 --effort 0.3".split()
    done = subprocess.run([sys.executable, walk, *options], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(done.stdout.split()[0]) > 20


@pytest.mark.skipif(sys.platform != "linux", reason="the walk forks, and caps the address space")
def test_a_slice_of_the_walk_over_tools_finds_no_crash_hang_or_leak():
    walk = Path(__file__).parents[2] / "runaways" / "walk_tools.py"
    options = "--no-measure --share 0.006 --operations 200000".split()
    done = subprocess.run([sys.executable, walk, *options], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(done.stdout.split()[0]) > 5
