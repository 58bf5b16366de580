"""Assignment changes what it changes in pandas and nothing else, and costs the same in a table of any length.

Set PANDAS_CHAINS to a larger number of examples for a longer run.
"""

import contextlib
import io
import os
import warnings

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from interpretthis import Interpreter

pytest.importorskip("pandas", minversion="3.1")

KEY = b"a key for these tests"
PRELUDE = """
import numpy as np
import pandas as pd

def table(columns):
    return pd.DataFrame({
        "i": [3, 1, 4], "f": [0.5, np.nan, 2.0], "t": ["a", None, "a"], "b": [True, False, True], "o": [1, "a", None],
        "n": pd.array([1, None, 1]), "c": pd.Categorical(["a", "b", None]), "d": pd.date_range("2024", periods=3),
    })[list(columns)]

def show(values):
    for value in values:
        if isinstance(value, pd.DataFrame):
            print(value.to_string(), [str(dtype) for dtype in value.dtypes])
        else:
            print(repr(value))
"""
# Two values that each column holds as it is.
VALUES = {
    "i": ["7", "-2.0"],
    "f": ["1.25", "None"],
    "t": ["f'new {len(kept)}'", "np.nan"],
    "b": ["False", "True"],
    "o": ["'z'", "2.5"],
    "n": ["5", "pd.NA"],
    "c": ["'b'", "np.nan"],
    "d": ["pd.Timestamp('2030-05-06')", "pd.NaT"],
}
# R is the position of a row, C the name of a column and V a value for it. `s` began as one of the columns.
WRITES = """
df.loc[df.index[R], C] = V
df.at[df.index[R], C] = V
df.iloc[R, df.columns.get_loc(C)] = V
df.iat[R, df.columns.get_loc(C)] = V
df.iloc[R] = df.iloc[R - 1]
df.loc[len(df)] = [VALUE[name] for name in df]
df.loc[len(df), C] = V
df.loc[df.index[R:], C] = V
df[C] = df[C].iloc[::-1].array
s.iloc[R] = VALUE[s.name]
s[s.index[R]] = VALUE[s.name]
""".strip().splitlines()
READS = """
s = df[C]; kept.append(s.copy())
kept.append(df[C])
kept.append(df.copy())
kept.append(df[1:])
kept.append(df.iloc[R])
kept.append(df.iloc[:, df.columns.get_loc(C)])
kept.append(str(df.at[df.index[R], C]))
kept.append(df.set_index(C).index)
kept.append(df[[C]])
kept.append(s[:2])
kept.append(s.to_frame())
kept.append(df.shape)
df = df.reset_index(drop=True)
SAVE
""".strip().splitlines()
STEPS = st.tuples(st.sampled_from(WRITES) | st.sampled_from(READS), st.integers(0, 2), st.integers(0, 7), st.booleans())


@settings(
    max_examples=int(os.environ.get("PANDAS_CHAINS", "40")),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.sampled_from(["if", "it", "iftbo", "nt", "cd", "iftboncd"]), st.lists(STEPS, min_size=6, max_size=14))
def test_a_write_reaches_no_table_that_was_taken_before_it(both, columns, steps):
    interpreter, variables = both
    values = ", ".join(f"{name!r}: {VALUES[name][0]}" for name in columns)
    parts = [f"df, kept = table({columns!r}), []; s = df.iloc[:, 0]\n"]
    for step, row, column, is_second in steps:
        name = columns[column % len(columns)]
        if step == "SAVE":
            parts.append("")
        else:
            parts[-1] += f"R, C, V, VALUE = {row}, {name!r}, {VALUES[name][is_second]}, {{{values}}}\n{step}\n"
    parts[-1] += "show([df, s, *kept])"
    with contextlib.redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings(action="ignore"):
        exec("".join(parts), variables)
    for part in parts[:-1]:
        interpreter.execute(part).check()
        interpreter.import_state(interpreter.export_state(key=KEY), key=KEY)
    assert interpreter.execute(parts[-1]).check().stdout == printed.getvalue()


@pytest.mark.parametrize(
    "statement",
    [
        "df.loc[i + 1, 'f'] = df.loc[i, 'f'] + df['i'][i] + df.iloc[i]['i']",
        "df.at[i, 't'] = f'text {i}'",
        "df.iloc[i] = [i, 0.5, 'a']",
        "df.loc[len(df)] = [i, 0.5, f'text {i}']",
        "s[i] += 1",
    ],
)
def test_a_loop_of_writes_does_not_copy_the_columns(statement):
    def cost(rows):
        interpreter = Interpreter()
        table = f"pd.DataFrame({{'i': range({rows}), 'f': 0.5, 't': 'a'}})"
        interpreter.execute(f"import pandas as pd\ndf = {table}\ns, i = df['f'], 0\n{statement}").check()
        return interpreter.execute(f"for i in range(200): {statement}").check().usage.operations

    assert cost(100_000) < 1.1 * cost(1000)


@pytest.mark.parametrize(
    ("statement", "warns"),
    [
        ("df['a'][0] = 1", True),
        ("df.a.iloc[0] += 1", True),
        ("df[df['a'] > 0]['a'] = 1", True),
        ("df['a'].fillna(0, inplace=True)", True),
        ("df.loc[df['a'].isna(), 'a'] = 1", False),
        ("df.fillna({'a': df['a'].mean()}, inplace=True)", False),
        ("parts = {'k': df[df['a'] > 0]}; parts['k']['a'] = 1", False),
        ("column = df['a']; column[0] = 1", False),
    ],
)
def test_an_assignment_that_is_lost_gives_a_warning(statement, warns):
    result = Interpreter().execute(f"import pandas as pd\ndf = pd.DataFrame({{'a': [5.0, None]}})\n{statement}").check()
    assert ("ChainedAssignmentError" in result.stderr) == warns


@pytest.mark.parametrize("maker", ["Series", "DataFrame"])
def test_sharing_an_array_is_refused(maker):
    result = Interpreter().execute(f"import numpy as np, pandas as pd\npd.{maker}(np.zeros(2), copy=False)")
    assert result.error.type_name == "NotImplementedError" and "copy=False" in str(result.error)


def test_flags_attrs_and_records_last_through_a_checkpoint():
    interpreter = Interpreter()
    interpreter.execute("""
import pandas as pd
df = pd.DataFrame({"a": [1, 2]}).set_flags(allows_duplicate_labels=False)
df.attrs["unit"] = "kg"
flags, records = df.flags, df.to_records()
first, dtype = records[0], records.dtype
""").check()
    interpreter.import_state(interpreter.export_state(key=KEY), key=KEY)
    source = "flags.allows_duplicate_labels, df.head(1).attrs, records.tolist(), first.item(), dtype.names"
    assert interpreter.execute(source).value == (False, {"unit": "kg"}, [(0, 1), (1, 2)], (0, 1), ("index", "a"))
    assert interpreter.execute("df.iloc[[0, 0]]").error.type_name == "DuplicateLabelError"
