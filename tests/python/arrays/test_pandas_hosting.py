"""Tables cross to and from the host."""

import runpy
from pathlib import Path

import pytest

from interpretthis import Interpreter, Tool

pd = pytest.importorskip("pandas")

KEY = b"a key for these tests"
DAYS = pd.date_range("2024-03-09", periods=3, name="day")
FRAME = pd.DataFrame(
    {
        "count": pd.Series([1, 2, 3], dtype="int16"),
        "price": [1.5, None, 3.0],
        "name": ["é", None, "é"],
        "note": pd.array(["a", None, ""], "string"),
        "mixed": [1, "a", (2, 3)],
        "words": pd.Series(["a", "b", "c"], dtype=object),
        "stock": pd.array([1, None, 3], "UInt8"),
        "open": pd.array([True, None, False]),
        "size": pd.Categorical(["s", None, "l"], ["s", "m", "l"], ordered=True),
        "day": DAYS,
        "local": DAYS.tz_localize("America/New_York"),
        "wait": pd.to_timedelta([1, None, 3]),
        "month": DAYS.to_period("Q-MAR"),
        "band": pd.cut([1, 5, 9], [0, 4, 10]),
        7: pd.interval_range(0, 3),
    }
)
TABLES = [FRAME, FRAME[:0], FRAME[[]], FRAME.set_index(["name", "local"]), FRAME[["price", "price"]].set_axis(DAYS)]
TABLES += [FRAME["name"], FRAME["size"].set_axis(FRAME["month"]), DAYS, pd.RangeIndex(3, 9, 2), FRAME["stock"].array]
TABLES += [pd.Period("2024-03"), pd.Interval(0, 1)]
TABLES += [pd.MultiIndex.from_arrays([["b", "a"]], names=["only"]), FRAME.set_index(["size", "band", "mixed", "stock"])]
TABLES += [FRAME.groupby(["name", "price"], dropna=False).size(), FRAME.set_index([DAYS, 7])[:0]]


def run(code, **variables):
    return Interpreter().execute("import pandas as pd\n" + code, variables=variables).check()


@pytest.mark.parametrize("table", TABLES, ids=range(len(TABLES)))
def test_a_table_enters_and_leaves_as_itself(table):
    shown, back = run("repr(x), x", x=table).value
    assert shown == repr(table) == repr(back)
    assert type(back) is type(table)
    if isinstance(table, pd.DataFrame):
        pd.testing.assert_frame_equal(back, table, check_index_type=True)


def test_the_levels_of_an_index_keep_their_order_and_their_unused_labels():
    index = pd.MultiIndex([["z", "unused", "a"], DAYS], [[2, 0, -1], [1, 0, 0]], names=["key", None])
    shown, back = run("repr((x.levels, [list(map(int, codes)) for codes in x.codes])), x", x=index).value
    for each in (index, back):
        assert repr((each.levels, [codes.tolist() for codes in each.codes])) == shown


@pytest.mark.parametrize("table", [FRAME, FRAME["name"]], ids=["frame", "series"])
def test_attrs_and_flags_cross(table):
    table = table.set_flags(allows_duplicate_labels=False)
    table.attrs["units"] = {"price": "EUR"}
    back = run("x.attrs['checked'] = not x.flags.allows_duplicate_labels\nx", x=table).value
    assert back.attrs == {"units": {"price": "EUR"}, "checked": True}
    assert not back.flags.allows_duplicate_labels


def test_attrs_that_cannot_enter_are_named():
    table = FRAME.copy()
    table.attrs["source"] = object()
    with pytest.raises(TypeError, match=r"x\.attrs\['source'\]"):
        run("x", x=table)


def test_scalars_leave_as_pythons_own_unless_that_would_lose_something():
    values = run("[pd.Timestamp('2024'), pd.Timedelta('1h'), pd.NaT, pd.NA, pd.Timestamp(1), pd.Timedelta(1)]").value
    plain = [pd.Timestamp("2024").to_pydatetime(), pd.Timedelta("1h").to_pytimedelta(), None, None]
    assert repr(values) == repr([*plain, pd.Timestamp(1), pd.Timedelta(1)])


def test_a_dtype_that_the_sandbox_lacks_is_refused():
    with pytest.raises(TypeError, match="dtype 'Sparse"):
        run("x", x=pd.Series([1], dtype="Sparse[int]"))


def test_a_parameter_gets_what_it_is_annotated_with():
    def kinds(listed: list[int], frame: pd.DataFrame, anything) -> list[str]:
        return [type(each).__name__ for each in (listed, listed[0], frame, anything)]

    code = "import pandas as pd; f = pd.DataFrame({'a': [1]}); kinds(f.a, f, f.a)"
    assert Interpreter(tools={"kinds": kinds}).execute(code).value == ["list", "int", "DataFrame", "Series"]


def test_a_host_without_pandas_gets_columns(fresh_python):
    printed = fresh_python("""
        import sys
        sys.modules["pandas"] = None
        from interpretthis import Interpreter
        code = "import pandas as pd; f = pd.DataFrame({'a': [1.5, None], 'd': pd.date_range('2024', periods=2)})"
        print(Interpreter().execute(code + "; f, f.set_index('d').a").value)
    """)
    days = "'d': ['2024-01-01', '2024-01-02']"
    assert printed == f"({{'a': [1.5, None], {days}}}, {{{days}, 'a': [1.5, None]}})\n"


@pytest.mark.parametrize(
    "table", ["pd.DataFrame(index=range(10**12))", "pd.Series(['a' * 10**6]).repeat(10**4).astype({})"]
)
@pytest.mark.parametrize("dtype", ["'str'", "'category'"])
def test_a_table_that_is_vast_when_written_out_cannot_leave(table, dtype):
    result = Interpreter(tools={"take": lambda value: 1}).execute(f"import pandas as pd; take({table.format(dtype)})")
    assert result.error.type_name == "ValueError" and not result.tool_calls


def test_a_paused_run_resumes_elsewhere_with_the_table_that_a_tool_gave():
    sent = []
    tools = {"load": lambda: FRAME, "send": Tool(lambda rows: sent.append(rows), requires_approval=True)}
    interpreter = Interpreter(tools=tools)
    paused = interpreter.execute("table = load()\nsend(table[table['count'] > 1])\nlen(table)")
    pd.testing.assert_frame_equal(*paused.pending.arguments.values(), FRAME[1:])
    other = Interpreter(tools=tools | {"load": lambda: None})
    other.import_state(interpreter.export_state(key=KEY), key=KEY)
    assert other.resume(paused.pending.id).check().value == 3
    pd.testing.assert_frame_equal(sent[0], FRAME[1:])


def test_the_example_of_an_analyst(capsys):
    runpy.run_path(str(Path(__file__).parents[3] / "examples" / "analyst.py"), run_name="__main__")
    assert capsys.readouterr().out.endswith("31.02}})\nApproved in a new interpreter: sent 2 offers\n")
