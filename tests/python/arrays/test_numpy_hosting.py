"""Arrays cross to and from the host, and last through checkpoints, forks and pauses."""

import pytest

from interpretthis import Config, Interpreter, LimitExceededError, Tool

np = pytest.importorskip("numpy")

KEY = b"a key for these tests"
ARRAYS = [
    np.arange(6).reshape(2, 3),
    np.arange(6.5).astype("f4")[::-2],
    np.ones((2, 3), bool).T,
    np.array([1 + 2j, np.nan]),
    np.array(["é😀", ""]),
    np.array([b"ab"]),
    np.array(["2020-01-02", "NaT"], "M8[ns]"),
    np.array([1, "a", None, (1, 2)], object),
    np.empty((0, 4), "u2"),
    np.array(2.5),
]


def run(code, **variables):
    return Interpreter().execute("import numpy as np\n" + code, variables=variables).check()


@pytest.mark.parametrize("array", ARRAYS, ids=repr)
def test_an_array_enters_and_leaves_as_itself(array):
    shown, back = run("repr(x), x", x=array).value
    assert shown == repr(array) == repr(back)
    assert type(back) is np.ndarray and back.flags.writeable and not np.shares_memory(back, array)


def test_what_the_sandbox_lacks_enters_without_loss():
    values = [np.array([1.5], "f2"), np.array([258], ">i4"), np.ma.array([1, 2], mask=[0, 1]), np.zeros(1, "i4,f8")]
    assert run("repr(x)", x=values).value == (
        "[array([1.5], dtype=float32), array([258], dtype=int32), [1, None], [(0, 0.0)]]"
    )


def test_scalars_leave_as_plain_values_and_times_as_numpys():
    values = run("[np.int8(1), np.float64(0.5), np.True_, np.str_('a'), np.datetime64(1, 'ns')]").value
    assert repr(values) == repr([1, 0.5, True, "a", np.datetime64(1, "ns")])


def test_an_array_enters_in_one_copy():
    interpreter = Interpreter(config=Config(max_memory_bytes=10 << 20))
    assert interpreter.execute("x.sum()", variables={"x": np.ones(1 << 20)}).check().value == 1 << 20


def test_a_parameter_gets_what_it_is_annotated_with():
    def kinds(listed: list[float], pair: tuple[int, int], array: np.ndarray, anything) -> list[str]:
        return [type(each).__name__ for each in (listed, listed[0], pair, array, anything)]

    code = "import numpy as np; a = np.arange(2); kinds(a / 2, a, a, a)"
    assert Interpreter(tools={"kinds": kinds}).execute(code).value == ["list", "float", "tuple", "ndarray", "ndarray"]


def test_a_host_without_numpy_gets_lists(fresh_python):
    printed = fresh_python("""
        import sys
        sys.modules["numpy"] = None
        from interpretthis import Interpreter
        print(Interpreter().execute("import numpy as np; np.eye(2, dtype=int), np.array([1], 'M8[D]')").value)
    """)
    assert printed == "([[1, 0], [0, 1]], ['1970-01-02'])\n"


def test_a_vast_empty_array_cannot_leave():
    result = Interpreter(tools={"take": lambda value: 1}).execute("import numpy as np; take(np.empty((10**12, 0)))")
    assert "cannot leave" in result.error.message


SETUP = """
import numpy as np
table = np.arange(400.0).reshape(20, 20)
column, bits, objects = table[::-2, 3], table.view('u8'), np.array([None, [1]], object)
objects[0] = objects
kept = [np.float64(1.5), np.int8(-3), np.True_, np.str_('a'), np.complex128(1j), np.datetime64('2020-01'), table.dtype]
functions = [np.add, np.mean, np.abs, table.sum, np.float32, np.linalg.det, np.add.reduce, np.linspace]
rows, flat, flags, limits = iter(table), column.flat, table.flags, np.iinfo('i1')
next(rows), next(flat)
np.seterr(under='raise')
"""
USE = """
column[0] = -1
print(table[19, 3], bits[19, 3] >> 63, column.base is table.base, objects[0] is objects, kept, kept[2] is np.True_)
print(functions[0] is np.add, functions[1]([1, 2]), functions[3](), next(rows)[0], next(flat), flags.owndata, limits)
try: np.exp(-table * 10)
except FloatingPointError as error: print(error)
"""


def test_a_checkpoint_keeps_views_as_views():
    first, second = Interpreter(), Interpreter()
    first.execute(SETUP).check()
    second.import_state(first.export_state(key=KEY), key=KEY)
    printed = second.execute(USE).check().stdout
    assert printed == first.execute(USE).check().stdout
    assert printed.startswith("-1.0 1 True True") and printed.endswith("underflow encountered in exp\n")


def test_a_fork_does_not_see_later_writes():
    first = Interpreter()
    first.execute("import numpy as np; a = np.zeros(1000); view = a[1:]").check()
    second = first.fork()
    first.execute("view += 1").check()
    assert [each.execute("a.sum(), view.sum()").value for each in (first, second)] == [(999, 999), (0, 0)]


def test_a_paused_run_has_the_arrays_that_tools_gave():
    tools = {
        "load": lambda: np.arange(200).reshape(2, 100),
        "save": Tool(lambda rows: rows.shape, requires_approval=True),
    }
    first, second = Interpreter(tools=tools), Interpreter(tools=tools)
    pending = first.execute("a = load(); a[0] *= 2; save(a[:, 1:3]), a.sum()").pending
    assert pending.arguments["rows"].tolist() == [[2, 4], [101, 102]]
    second.import_state(first.export_state(key=KEY), key=KEY)
    assert second.resume(pending.id).check().value == ((2, 2), 24850)


VAST = "v = np.broadcast_to(np.arange(10.0), (10**6, 10**5, 10))\n"


@pytest.mark.parametrize(
    "code",
    [
        "v.sum()",
        "v.max(2)",
        "v + 1",
        "v.tolist()",
        "v.argmax(1)",
        "v[v > 1]",
        "np.sort(v)",
        "v.astype(str)",
        "v.cumsum(0)",
    ]
    + ["np.count_nonzero(v)", "np.zeros(10**10)", "np.arange(10**12)", "np.repeat(1, 10**11)", "np.bincount([10**12])"]
    + ["np.array([[0] * 10**5] * 10**5)", "np.empty((10**12, 0)).tolist()", "np.zeros(10**4, 'U1000000')"],
)
def test_vast_work_is_stopped(code):
    result = Interpreter(config=Config(max_operations=300_000)).execute("import numpy as np\n" + VAST + code)
    assert isinstance(result.error, LimitExceededError)


@pytest.mark.parametrize(
    "code",
    [
        "np.ones(1, 'f2')",
        "np.sqrt(np.int8(2))",
        "np.dtype([('a', int)])",
        "import numpy.ma",
        "class A(np.ndarray): pass",
    ],
)
def test_what_is_missing_is_named(code):
    assert Interpreter().execute("import numpy as np\n" + code).error.type_name == "NotImplementedError"
