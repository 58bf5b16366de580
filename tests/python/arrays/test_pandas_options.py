"""Grouping, joining, reshaping and windows, with random options, print the same as with the host's pandas.

Set PANDAS_CHAINS to a larger number of examples for a longer run.
"""

import contextlib
import io
import os
import re
import warnings

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

pytest.importorskip("pandas", minversion="3.1")

PRELUDE = """
import numpy as np
import pandas as pd

def frame(rows):
    df = pd.DataFrame(rows, columns=list("kgifbcnt"))
    df["t"] = pd.Timestamp("2024-01-30") + pd.to_timedelta(df["t"].astype("int64") * 11, unit="h")
    levels = pd.CategoricalDtype(["lo", "mid", "hi"], ordered=True)
    df = df.astype({"k": "str", "g": "str", "i": "int64", "f": "float64", "b": "bool", "c": levels, "n": "Int64"})
    return df.assign(v=np.arange(len(df)) * 3 % 7, w=df["f"] / 2 + 1)

def show(compute):
    try:
        result = compute()
    except (ValueError, TypeError, KeyError, IndexError):
        print("fails")
        return
    if isinstance(result, pd.DataFrame):
        print(result.to_string(), [str(dtype) for dtype in result.dtypes])
    else:
        print(repr(result))
"""

ROWS = st.lists(
    st.tuples(
        st.sampled_from(["a", "b", "c", None]),
        st.sampled_from(["x", "y"]),
        st.integers(-1, 3),
        st.sampled_from([None, -1.25, 0.0, 0.5, 2.0, 10.75]),
        st.booleans(),
        st.sampled_from(["lo", "hi", None]),
        st.sampled_from([None, 1, 2, 7]),
        st.integers(0, 12),
    ),
    min_size=1,
    max_size=8,
)

# One of the alternatives between « and » is drawn, and a word in capitals stands for its entry here.
WORDS = {
    "KEY": "«'k'|'g'|'i'|'f'|'b'|'c'|'n'|'t'»",
    "KEYS": "«KEY|KEY|['k', 'g']|['c', 'b']|['g', 'f']|['i', 'c']»",
    "FLAG": "«True|False»",
    "NUMBER": "«'v'|'w'»",
    "GROUPS": "df.groupby(KEYS«||, sort=False»«||, dropna=False»«|||, observed=False»«|||, as_index=False»)",
    "STATISTIC": "«'sum'|'mean'|'min'|'max'|'count'|'median'|'std'|'first'|'nunique'»",
    "HOW": "«'inner'|'left'|'right'|'outer'»",
    "WINDOW": "«rolling(«2|3|4»«|, min_periods=1»«||, center=True»«||, closed=SIDE»)|expanding(«|2»)»",
    "SIDE": "«'left'|'right'|'both'|'neither'»",
    "ASOF": "«|, direction='forward'|, direction='nearest'»«|, tolerance=1»«|, allow_exact_matches=False»",
    "MOVING": "«sum|mean|min|max|count|median|std|var|first|last|rank|nunique»()",
    "TIMED": "df.set_index('t').sort_index(kind='stable')",
    "SPAN": "«'D'|'2D'|'12h'|'W'|'MS'|'ME'»",
}
FORMS = {
    "groupby": """
        GROUPS[«NUMBER|['v', 'w']»].«sum|mean|min|max|count|median|std|sem|prod|first|last|nunique|any|all|size»()
        GROUPS[NUMBER].«idxmax()|quantile(0.4)|quantile([0.25, 0.5])|sum(min_count=2)|max(skipna=False)|describe()»
        GROUPS[«NUMBER|['v', 'w']»].«cumsum()|cummax()|shift(-1)|diff()|rank(method='min')|bfill()|pct_change()»
        GROUPS[«NUMBER|['v', 'w']»].agg(«[STATISTIC, 'size']|lambda s: s.max() - s.min()|STATISTIC»)
        GROUPS[«NUMBER|['v', 'w']»].transform(«STATISTIC|lambda s: s - s.mean()|lambda s: s.sum()»)
        GROUPS[«NUMBER|['v', 'w']»].apply(lambda part: «part.sum()|part.head(1)|part * 2»)
        GROUPS.agg(«{'v': STATISTIC, 'w': ['min', 'sum']}|a=('v', STATISTIC), z=('w', STATISTIC)»)
        GROUPS.«head(1)|tail(2)|nth(1)|ngroup()|cumcount()|filter(lambda part: part.v.sum() > 3)|first()|count()»
        GROUPS['v'].«nlargest(2)|unique()»
        df.groupby(KEYS«|, sort=False»)['v'].value_counts(«|normalize=True»).sort_index()
    """,
    "merge": """
        df[['k', 'g', 'i', 'v']].merge(other, on=«'k'|'i'|['k', 'g']», how=HOW«|, sort=True»«|, indicator=True»)
        df[['f', 'c', 'n', 't', 'b']].merge(other[['f', 'c', 'n', 't', 'v']], on=«'f'|'c'|'n'|'t'|['c', 'n']», how=HOW)
        df[['i', 'k']].merge(other[['f', 'n', 'v']], left_on='i', right_on=«'f'|'n'|'v'», how=HOW)
        df[['i', 'w']].merge(other.set_index('i')[['v']], left_on='i', right_index=True, how=HOW)
        df.set_index(«'k'|'i'»)[['v']].join(other.set_index(«'k'|'i'»)[['w']].head(«0|8|8»), how='left')
        df.set_index('i')[['v', 'b']].join(other.set_index('i')[['w']], how=HOW«|, sort=True»)
        df[['k', 'v']].merge(other[['k', 'w']], how=«'left_anti'|'right_anti'|'cross'»)
        pd.concat([df[[KEY, 'v']], other[[KEY, 'w']]]«|, join='inner'|, sort=True»«|, ignore_index=True|, keys=[1, 2]»)
        pd.concat([df.groupby('k').v.sum(), other.groupby('k', sort=False).w.max()], axis=1, sort=FLAG)
        pd.merge_asof(df.sort_values('v')[['v', 'g']], other.sort_values('v')[['v', 'g', 'i']], on='v'«|, by='g'»ASOF)
    """,
    "pivot": """
        df.pivot_table(«NUMBER|['v', 'w']», «'k'|'c'|['g', 'i']», «'b'|'f'|'n'|None», STATISTIC«|, fill_value=0»)
        df.pivot_table(NUMBER, «'k'|['g', 'i']», «'b'|'c'», «STATISTIC|['sum', 'max']», sort=False)
        df.pivot_table('v', «'i'|['g', 't']», 'b', «'sum'|'mean'|'count'|['sum', 'max']», margins=True)
        df.pivot_table(NUMBER, «'k'|'c'», «'b'|'g'», STATISTIC, «dropna=False|observed=False»)
        df.drop_duplicates(['k', 'i']).pivot(index='k', columns='i', values=«NUMBER|['v', 'w']|'g'|'b'|'t'»)
        pd.crosstab(df[KEY], df[«'g'|'b'|'c'»].rename('z')«|, normalize=«True|'index'|'columns'»»)
        pd.crosstab(df[«'i'|'t'»], df[«'g'|'b'»], margins=True«|, normalize=«True|'index'|'columns'»»)
        pd.crosstab(df.i, df.g, df.v, aggfunc=«'mean'|'sum'», margins=True, normalize=«True|'index'|'columns'»)
        df.groupby(['g', «'k'|'i'|'c'»])[«NUMBER|['v', 'w']»].max().unstack(«|0|fill_value=0»)«|.stack()»
        df.melt(KEY, «['v', 'w']|['v']|['w', 'g']»«|, ignore_index=False»)
        pd.get_dummies(df[[KEY, 'v']]«|, dummy_na=True»«|, drop_first=True»)
        pd.cut(df[NUMBER], «2|3|[0, 1, 4]»«|, right=False|, include_lowest=True»)
        pd.qcut(pd.concat([df.v, other.v + 1]), «2|3», duplicates='drop'«|, labels=False»)
    """,
    "windows": """
        df[«NUMBER|'n'|'b'|['v', 'w']»].WINDOW.MOVING
        df[NUMBER].WINDOW.«quantile(0.3)|apply(np.nansum)|cov(df.i)|agg(['sum', 'max'])|skew()|kurt()».round(6) + 0
        df.groupby(KEYS«|, sort=False»)[«NUMBER|['v', 'w']»].WINDOW.MOVING
        TIMED[NUMBER].rolling(«'1D'|'30h'»«|, closed=SIDE»«||, center=True»).MOVING
        df[NUMBER].ewm(«span=3|alpha=0.3|halflife=2»«|, adjust=False»«|, ignore_na=True»).«mean|std|var»().round(9)
        TIMED[«NUMBER|['v', 'w']»].resample(SPAN«|, closed='right'»«|, label='right'»).«agg(STATISTIC)|size()|ohlc()»
        TIMED.groupby('g')[NUMBER].resample(SPAN).agg(STATISTIC)
        df.groupby([pd.Grouper(key='t', freq=SPAN)«|, 'g'|, 'k'»])[NUMBER].agg(STATISTIC)
    """,
}


def expression(family, choose):
    text = choose(FORMS[family].strip().splitlines()).strip()
    while True:
        text, words = re.subn(rf"(?<![A-Z])({'|'.join(WORDS)})(?![A-Z])", lambda word: WORDS[word[0]], text)
        text, choices = re.subn("«([^«»]*)»", lambda options: choose(options[1].split("|")), text)
        if not words and not choices:
            return text


@pytest.mark.parametrize("family", FORMS)
@settings(
    max_examples=int(os.environ.get("PANDAS_CHAINS", "15")),
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(rows=ROWS, other_rows=ROWS, random=st.randoms(use_true_random=True))
def test_an_operation_prints_what_pandas_prints(both, family, rows, other_rows, random):
    interpreter, variables = both
    source = f"df, other = frame({rows!r}), frame({other_rows!r})\n"
    source += "".join(f"show(lambda: {expression(family, random.choice)})\n" for _ in range(4))
    with contextlib.redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings(action="ignore"):
        exec(source, variables)
    result = interpreter.execute(source)
    assert result.ok, (source, result.error)
    assert result.stdout == printed.getvalue(), source
