"""Each line of fixtures/pandas_cases.txt gives the same in the sandbox as with the host's pandas."""

import ast
import contextlib
import io
import warnings
from pathlib import Path

import pytest

from interpretthis import Interpreter

pytest.importorskip("pandas", minversion="3.1")

CASES = (Path(__file__).resolve().parents[2] / "fixtures" / "pandas_cases.txt").read_text(encoding="utf-8").splitlines()
SHARES = 4
TABLES = """
import numpy as np
import pandas as pd

df = pd.DataFrame({
    "k": ["b", "a", "b", None, "c", "a"],
    "i": [3, 1, 4, 1, 5, 9],
    "f": [1.5, np.nan, -2.25, 4.0, np.nan, 4.0],
    "b": [True, False, True, True, False, False],
    "g": ["x", "y", "x", "x", "y", "x"],
})
n, i, f, k = df[["i", "f"]], df["i"], df["f"], df["k"]
s = pd.Series([10, 20, 30, 40], index=list("wxyz"), name="s")
c = pd.Series(pd.Categorical(["lo", "hi", "lo", None, "hi", "lo"], ["lo", "mid", "hi"], ordered=True), name="c")
na = pd.Series([1, None, 3, 3, None, 7], dtype="Int64", name="na")
o = pd.Series([1, "a", None, 2.5, np.nan, (1, 2)])
t = pd.Series(pd.date_range("2024-01-30", periods=6, freq="2D"), name="t")
pairs = pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1), ("b", 3), ("c", 2)], names=["p", "q"])
m = pd.DataFrame({"u": [1, 2, 3, 4, 5], "v": [0.5, 1.5, 2.5, 3.5, 4.5]}, index=pairs)
w = df.groupby("g").agg({"i": ["sum", "max"], "f": ["mean"]})
r = pd.DataFrame({"k": ["a", "b", "d", "a"], "z": [1, 2, 3, 4], "f": [0.1, 0.2, 0.3, 0.4]})
originals = [df, n, i, f, k, s, c, na, o, t, m, w, r]

def show(value):
    print(repr(value))
    if isinstance(value, pd.DataFrame):
        print([str(dtype) for dtype in value.dtypes], value.index.dtype, value.columns.dtype)
"""
PROGRAM = """
df, n, i, f, k, s, c, na, o, t, m, w, r = [table.copy() for table in originals]
try:
    {}
except Exception as error:
    print("raises", type(error).__name__)
"""


def program(case):
    *statements, last = ast.parse(case).body
    return PROGRAM.format("; ".join([*map(ast.unparse, statements), f"show(({ast.unparse(last)}))"]))


@pytest.mark.parametrize("share", range(SHARES))
def test_the_cases_give_what_pandas_gives(share):
    interpreter, variables, differences = Interpreter(), {}, []
    interpreter.execute(TABLES).check()
    exec(TABLES, variables)
    for case in CASES[share::SHARES]:
        with contextlib.redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings(action="ignore"):
            exec(program(case), variables)
        ours = interpreter.execute(program(case)).check().stdout
        if ours != printed.getvalue():
            differences.append(f"{case}\nours:\n{ours}pandas:\n{printed.getvalue()}")
    assert not differences, "\n".join(differences)


@pytest.mark.parametrize(
    ("source", "error", "advice"),
    [
        ("df.append(df)", "AttributeError", "pd.concat"),
        ("df.applymap(str)", "AttributeError", "DataFrame.map"),
        ("df.fillna(method='ffill')", "TypeError", "ffill()"),
        ("df.groupby('a', axis=1)", "TypeError", "frame.T.groupby"),
        ("pd.value_counts(df['a'])", "AttributeError", ".value_counts()"),
        ("df.plot(kind='bar')", "NotImplementedError", "code_exec"),
        ("df.groupby('a').plot()", "NotImplementedError", "code_exec"),
        ("df.to_parquet('x')", "NotImplementedError", "DataFrame.to_parquet"),
        ("pd.read_sql", "NotImplementedError", "pandas.read_sql"),
        ("df.rolling(2, win_type='triang')", "NotImplementedError", "win_type"),
        ("df.agg({'a': 'sum'}, skipna=False)", "NotImplementedError", "lambda"),
        ("df.apply([round], ndigits=1)", "NotImplementedError", "lambda"),
        ("df[['a', 'a']].agg({'a': 'sum'})", "NotImplementedError", "several columns"),
        ("repr(df.ewm(1))", "NotImplementedError", "mean()"),
        ("df.pivot_table('a', df.a.array, margins=True)", "NotImplementedError", "in a list"),
        ("df.iloc[[0, 0]].groupby([1, 1]).transform(lambda x: x[:1])", "NotImplementedError", "duplicate labels"),
        ("pd.to_datetime(pd.Series([None, 1])).groupby([1, None]).rank()", "NotImplementedError", "dropna=False"),
        ("pd.crosstab(df.a[:0], df.a.astype('category'), dropna=False)", "NotImplementedError", "no rows"),
    ],
)
def test_what_is_dropped_or_lacking_says_what_to_do(source, error, advice):
    message = str(Interpreter().execute(f"import pandas as pd\ndf = pd.DataFrame({{'a': [1]}})\n{source}").error)
    assert message.startswith(error) and advice in message


@pytest.mark.parametrize("expression", ["a.__class__", "@pd.DataFrame.__init__.__globals__"])
def test_a_query_obeys_the_policy_on_attributes(expression):
    result = Interpreter().execute(f"import pandas as pd\npd.DataFrame({{'a': [1]}}).eval({expression!r})")
    assert str(result.error).startswith("SecurityError")


def test_a_join_that_is_too_large_stops_at_the_memory_limit():
    source = "import pandas as pd\ndf = pd.DataFrame({'a': [1] * 100_000})\ndf.merge(df, on='a')"
    assert "max_memory_bytes" in str(Interpreter().execute(source).error)


@pytest.mark.parametrize("validate", ["1:1", "1:m", "m:1", "one"])
def test_a_merge_that_fails_its_check_shows_the_keys(validate):
    source = f"df.merge(r, on='k', validate={validate!r})"
    with pytest.raises(ValueError) as expected:
        exec(TABLES + source, {})
    assert Interpreter().execute(TABLES + source).error.message == str(expected.value)
