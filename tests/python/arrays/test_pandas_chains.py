"""Chains of operations on small, awkward frames print the same in the sandbox as with the host's pandas.

Set PANDAS_CHAINS to a larger number of examples for a longer run.
"""

import contextlib
import io
import os
import warnings

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

pytest.importorskip("pandas", minversion="3.1")

PRELUDE = """
import numpy as np
import pandas as pd

def frame(rows):
    df = pd.DataFrame(rows, columns=list("kgifbcnt"))
    df["t"] = pd.Timestamp("2024-01-30") + pd.to_timedelta(df["t"].astype("int64"), unit="D")
    levels = pd.CategoricalDtype(["lo", "mid", "hi"], ordered=True)
    return df.astype({"k": "str", "g": "str", "i": "int64", "f": "float64", "b": "bool", "c": levels, "n": "Int64"})

other = pd.DataFrame({"k": ["a", "b", "b", "z", None], "i": [1, 2, 3, 1, 0], "w": [0.5, 1.5, 2.5, 3.5, 4.5]})

def show(compute):
    try:
        result = compute()
    except (ValueError, TypeError, KeyError, IndexError):
        print("fails")
        return
    print(result.to_string() if isinstance(result, pd.DataFrame) else repr(result))
    if isinstance(result, pd.DataFrame):
        print([str(dtype) for dtype in result.dtypes])
"""

ROWS = st.lists(
    st.tuples(
        st.sampled_from(["a", "b", "c", None]),
        st.sampled_from(["x", "y"]),
        st.integers(-2, 4),
        st.sampled_from([None, -1.25, 0.0, 0.5, 2.0, 1000.75]),
        st.booleans(),
        st.sampled_from(["lo", "hi", None]),
        st.sampled_from([None, 1, 2, 7]),
        st.integers(0, 40),
    ),
    min_size=1,
    max_size=8,
)
COLUMNS = st.sampled_from("kgifbcnt")
NUMBERS = st.sampled_from("ifn")

# In these, A and B stand for any two columns, and X for one of numbers. A step keeps the columns.
STEPS = """
df.sort_values(A, kind="stable")
df.sort_values([A, B], ascending=[False, True], na_position="first")
df.drop_duplicates(A, keep="last")
df.dropna(subset=[A])
df[df[X] > 0]
df.query("i >= 1 or b")
df.iloc[::-1]
df.ffill()
df.fillna({"k": "?", "f": 0, "n": 0})
df.set_index(A, drop=False).rename_axis("row")
df.reset_index(drop=True)
pd.concat([df, df.head(2)])
df.groupby(A).head(2)
df.assign(f=df[X].shift().astype(float))
df.assign(f=df.groupby(A)["f"].transform("sum"))
df.assign(i=df.groupby(A, dropna=False).cumcount())
df.assign(f=df["f"].where(df["b"], df["i"]))
df.replace({"k": {"a": "b"}, "i": {1: 3}})
df.nlargest(3, X, keep="all")
df.sort_index(ascending=False, kind="stable")
df.sample(frac=1, random_state=1)
df[df[A].duplicated(keep=False)]
df[df[A] != df[A].shift()]
df.loc[df.index[:2]]
df.assign(f=df["f"].interpolate())
df.assign(k=df["k"].mask(df["b"], df["g"]))
df.assign(i=df[A].rank(method="dense").fillna(0).astype(int))
""".strip().splitlines()

ENDINGS = """
df
df[A]
df[[A, B]].T
df[A].value_counts(dropna=False)
df[A].unique()
df[A].describe()
df[X].describe()
df[A].mode()
df[A].rank(method="min")
df[A].shift(-1)
df[A].astype(str)
df[A].isin([1, "a", "lo"])
df[A].duplicated(keep=False)
df[A].tolist()
df[A].max()
df[A].idxmax()
df[A].map(df[A].value_counts())
df[A].astype(object).where(df["b"], None)
df[A].reset_index(name="value")
df[A].is_monotonic_increasing
df[A].fillna(df[A].bfill())
df.set_index(A)[X].sort_index(kind="stable")
df.set_index([A, "g"], drop=False)[X]
df.set_index(A).index.unique()
df[X].add(df["f"].iloc[1:], fill_value=0)
df[X].corr(df["f"])
df[X].pct_change()
df[X].nsmallest(2)
df[[A, X]].iloc[-1]
df[[A, X]].max()
df[[A, X]].apply(lambda row: row.count(), axis=1)
df[[A, X]].to_numpy()
df[["i", "f"]].apply(lambda column: column.value_counts())
df[["i", "f"]].idxmin(axis=1)
df[["i", "f"]].rank(axis=1)
df.describe(include="all")
df.isna().mean()
df[X].quantile([0.1, 0.5])
df[X].cumsum()
df[X].diff()
df[X].clip(0, 2)
df[X] / df["i"]
df[X] // 2 - df["f"]
df[X].rolling(2, min_periods=1).mean()
df[X].rolling(3).std()
df[X].expanding().median()
df[X].ewm(span=3).mean()
df[["i", "f"]].corr()
df[["i", "f"]].agg(["sum", "mean", "max"])
df[["i", "f", "b"]].sum(axis=1)
df.nunique()
df.value_counts([X, "g"])
df.groupby(A)[X].sum()
df.groupby(A, dropna=False, sort=False)[X].mean()
df.groupby(A, observed=False)[X].agg(["count", "min", "std", "median"])
df.groupby([A, "g"], dropna=False).size()
df.groupby([A, "g"], as_index=False).agg(low=(X, "min"), one=(B, "first"), many=(B, "nunique"))
df.groupby(A)[X].quantile(0.3)
df.groupby(A)[X].cumsum()
df.groupby(A)[X].rank(ascending=False)
df.groupby(A)[B].shift()
df.groupby(A)[B].ffill()
df[A].groupby(df["g"].rename("key")).value_counts()
df.groupby(A)[X].apply(list)
df.groupby(A)["i"].rolling(2).sum()
df.groupby([A, "g"])[X].sum().unstack()
df.assign(key=df[A]).pivot_table(index="key", columns="g", values="f", aggfunc="sum", fill_value=0)
df.pivot_table(index="g", columns="b", values="i", aggfunc="max", margins=True)
df[["g", "i"]].assign(more=df[A]).melt("g")
df[["i", "f"]].stack()
df.merge(other, on="k", how="outer")
df.merge(other, on=["k", "i"], how="left")
df.merge(other, on="i", how="right")
df[["f"]].join(other.set_index("i"), how="left")
pd.concat([df[[A]], other])
pd.get_dummies(df[A])
pd.cut(df["f"], [-5, 0, 1, 2000])
df[[A, "g"]].to_dict("records")
""".strip().splitlines()


def program(rows, steps, endings, first, second, number):
    lines = [f"df, A, B, X = frame({rows!r}), {first!r}, {second!r}, {number!r}"]
    lines += [f"df = {step}" for step in steps] + [f"show(lambda: {ending})" for ending in endings]
    return "\n".join(lines)


@settings(
    max_examples=int(os.environ.get("PANDAS_CHAINS", "60")),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(
    ROWS,
    st.lists(st.sampled_from(STEPS), max_size=3),
    st.lists(st.sampled_from(ENDINGS), min_size=4, max_size=4),
    COLUMNS,
    COLUMNS,
    NUMBERS,
)
def test_a_chain_prints_what_pandas_prints(both, rows, steps, endings, first, second, number):
    interpreter, variables = both
    source = program(rows, steps, endings, first, second, number)
    with contextlib.redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings(action="ignore"):
        exec(source, variables)
    result = interpreter.execute(source)
    assert result.ok, result.error
    assert result.stdout == printed.getvalue()
