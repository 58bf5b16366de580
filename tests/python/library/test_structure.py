"""The modules for classes and functions: compared with the host's CPython, and held to the policy."""

import contextlib
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interpretthis import Config, Interpreter

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
keys = st.integers(0, 5)


def assert_same_as_cpython(code, **variables):
    expected = io.StringIO()
    with contextlib.redirect_stdout(expected):
        exec(code, {"__name__": "__main__", **variables})
    assert Interpreter().execute(code, variables).check().stdout == expected.getvalue()


@seeded
@given(left=st.dictionaries(keys, st.integers(-2, 3)), right=st.dictionaries(keys, st.integers(-2, 3)), n=keys)
def test_counter_arithmetic(left, right, n):
    code = """
from collections import Counter
a, b = Counter(left), Counter(right)
for result in (a + b, a - b, a | b, a & b, +a, -a):
    print(list(result.items()))
print(a == b, a <= b, a < b, a >= b, a > b, a.most_common(n), list(a.elements()))
a |= b
b &= a
b -= Counter(left)
print(list(a.items()), list(b.items()))
"""
    assert_same_as_cpython(code, left=left, right=right, n=n)


@seeded
@given(steps=st.lists(st.tuples(st.sampled_from(["set", "set", "move", "pop", "delete"]), keys, st.booleans())))
def test_ordered_dict_keeps_cpythons_order(steps):
    code = """
from collections import OrderedDict
order = OrderedDict()
for action, key, last in steps:
    try:
        if action == "set":
            order[key] = last
        elif action == "move":
            order.move_to_end(key, last)
        elif action == "pop":
            print(order.popitem(last))
        else:
            del order[key]
    except KeyError as error:
        print(error)
    print(list(order.items()), list(reversed(order)))
"""
    assert_same_as_cpython(code, steps=steps)


@seeded
@given(
    size=st.none() | st.integers(0, 4),
    typed=st.booleans(),
    calls=st.lists(st.tuples(st.lists(st.sampled_from([1, 1.0, True, "k"]), max_size=2), st.booleans()), max_size=30),
)
def test_lru_cache_evicts_as_cpython_does(size, typed, calls):
    code = """
from functools import lru_cache
echo = lru_cache(size, typed)(lambda *args, **kwargs: (args, kwargs))
for args, has_keyword in calls:
    print(echo(*args, k=1) if has_keyword else echo(*args), echo.cache_info())
"""
    assert_same_as_cpython(code, size=size, typed=typed, calls=calls)


@seeded
@given(bits=st.lists(st.sampled_from([1, 2, 4, 8, 16]), min_size=1, unique=True), value=st.integers(0, 63))
def test_flags_combine_as_in_cpython(bits, value):
    code = """
from enum import IntFlag
Bits = IntFlag("Bits", {f"B{bit}": bit for bit in bits})
flag = Bits(value)
print(repr(flag), list(flag), repr(flag & 6), repr(flag ^ 1))
"""
    assert_same_as_cpython(code, bits=bits, value=value)


@pytest.mark.parametrize(
    "code",
    [
        "import operator; operator.attrgetter('real.__class__')",
        "import operator; operator.methodcaller('__subclasses__')",
        "import functools; functools.update_wrapper(lambda: 1, 1, assigned=['__class__'])",
        "import dataclasses; dataclasses.make_dataclass('A', ['__class__'])",
        "import types; types.get_original_bases(bool)",
        "import types; types.new_class('A', (), {'metaclass': type})",
        "import logging; logging.Formatter('{msg.__class__}', style='{').format(logging.makeLogRecord({}))",
        "import typing; typing.ForwardRef('int.__mro__').evaluate()",
        "import typing; typing.ForwardRef('getattr').evaluate()",
        "import typing; typing.ForwardRef('print(1)').evaluate()",
        "import typing; typing.ForwardRef('[print][0] (1)').evaluate()",
        "import typing; typing.ForwardRef(\"''' ' ''', print(1), ' ' '\").evaluate()",
        "import logging; logging.basicConfig(filename='app.log')",
        "import contextlib; contextlib.chdir('.')",
    ],
)
def test_refusals_point_into_the_manual(code):
    result = Interpreter().execute(code)
    assert "CONFORMANCE.md#" in str(result.error)
    assert result.stdout == ""


@pytest.mark.parametrize("wrapped", ["type", "functools", "type(lambda: 1)"])
def test_update_wrapper_copies_nothing_hidden(wrapped):
    code = f"""
import functools, types
copied = functools.update_wrapper(types.SimpleNamespace(), {wrapped}).__reduce__()[2]
sorted(copied.keys() & {{'__subclasses__', '__mro__', '__bases__', '__globals__', '_sandbox'}})
"""
    assert Interpreter().execute(code).check().value == []


def test_assigning_a_standard_stream_redirects_it():
    code = """
    import io, sys, warnings
    saved, sys.stdout, sys.stderr = sys.stdout, io.StringIO(), io.StringIO()
    print("caught")
    warnings.warn("careful")
    caught = sys.stdout.getvalue(), "careful" in sys.stderr.getvalue()
    sys.stdout = None
    print("dropped")
    sys.stdout, sys.stderr = saved, sys.__stderr__
    print("shown")
    print("noted", file=sys.stderr)
    caught
    """
    result = Interpreter(config=Config(strict=False)).execute(code).check()
    assert (result.value, result.stdout, result.stderr) == (("caught\n", True), "shown\n", "noted\n")


def test_a_task_failure_that_nothing_retrieves_is_reported():
    code = """
    import asyncio
    async def fail(message):
        raise ValueError(message)
    async def main():
        asyncio.create_task(fail("ignored"))
        await asyncio.gather(fail("gathered"), asyncio.shield(fail("shielded")), return_exceptions=True)
        done, _ = await asyncio.wait([asyncio.create_task(fail("inspected"))])
        done.pop().exception()
        try:
            await asyncio.create_task(fail("awaited"))
        except ValueError:
            pass
    asyncio.run(main())
    """
    lines = Interpreter().execute(code).check().stderr.splitlines()
    assert lines.count("Task exception was never retrieved") == 1
    assert lines[-1] == "ValueError: ignored"


def test_logging_writes_to_a_file_of_the_workspace(project):
    code = """
    import contextlib, logging, os
    with contextlib.chdir("logs"):
        logging.basicConfig(filename="app.log", format="%(message)s")
        logging.root.addHandler(logging.FileHandler("new.log", "w", delay=True))
    before = os.listdir("logs")
    logging.warning("second")
    logging.shutdown()
    logging.warning("third")
    before, open("logs/app.log").read(), open("logs/new.log").read()
    """
    result = project({"logs/app.log": "first\n"}).preview(code).result.check()
    assert result.value == (["app.log"], "first\nsecond\nthird\n", "second\n")


def test_diagnostics_go_to_stderr():
    code = """import logging, traceback, warnings
logging.warning("%d left", 3)
warnings.warn("careful")
traceback.print_exception(KeyError("k"))
"""
    result = Interpreter().execute(code).check()
    assert result.stdout == ""
    assert result.stderr == (
        "WARNING:root:3 left\n<script>:3: UserWarning: careful\n  warnings.warn(\"careful\")\nKeyError: 'k'\n"
    )


def test_changes_to_a_module_stay_in_their_interpreter():
    Interpreter().execute("from collections.abc import Sequence; Sequence.register(int)").check()
    assert Interpreter().execute("from collections.abc import Sequence; isinstance(1, Sequence)").value is False


def test_a_stream_that_is_set_to_none_reads_as_none():
    code = """
    import contextlib, logging, sys
    with contextlib.redirect_stdout(None):
        print("dropped")
        seen = sys.stdout
    seen, logging.StreamHandler().stream is sys.stderr, sys.stderr.name
    """
    result = Interpreter(config=Config(strict=False)).execute(code).check()
    assert (result.value, result.stdout) == ((None, True, "<stderr>"), "")


def test_sys_exit_spreads_a_tuple():
    code = "import sys\ntry:\n    sys.exit((1, 2))\nexcept SystemExit as error:\n    found = error.args\nfound"
    assert Interpreter(config=Config(strict=False)).execute(code).check().value == (1, 2)
