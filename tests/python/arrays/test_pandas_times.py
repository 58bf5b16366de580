"""pandas' times, offsets and resampling agree with the real ones."""

from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy_beside import differences

pytest.importorskip("pandas")

ANCHORED = "B W W-WED ME MS BME BMS QE QS-FEB BQE YE YS-JUL BYE SME SMS-9 WOM-2TUE".split()
FORMATS = ["%Y-%m-%d", "%Y-%m-%dT%H:%M:%S", "%m/%d/%Y %H:%M", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y %I:%M %p", "%Y%m%d"]
ZONES = [None, "UTC", "America/New_York", "Australia/Lord_Howe"]


def minutes(first_year, last_year):
    moments = st.datetimes(datetime(first_year, 1, 1), datetime(last_year, 12, 31))
    return st.lists(moments.map(lambda moment: moment.replace(second=0, microsecond=0)), min_size=1, max_size=6)


def agree(expressions, moments):
    setup = f"import pandas as pd\ntimes = pd.DatetimeIndex({[str(moment) for moment in moments]})"
    assert not differences(expressions, setup)


@settings(derandomize=True, deadline=None, database=None, max_examples=8)
@given(minutes(1700, 2200), st.sampled_from(ANCHORED), st.integers(-14, 14))
def test_offsets_and_fields(moments, code, count):
    offset = f"pd.tseries.frequencies.to_offset({code!r}) * {count}"
    fields = ["day_of_year", "quarter", "days_in_month", "is_month_end", "is_leap_year", "date", "isocalendar().values"]
    expressions = [f"times.{field}.tolist()" for field in fields]
    expressions += [f"list(times + {offset})", f"[time - {offset} for time in times]"]
    expressions += [f"list(times + pd.DateOffset(months={count}))", f"list(times.round('{abs(count) + 1}h'))"]
    expressions += [f"pd.date_range(times[0], periods=5, freq={code!r})"]
    expressions += [f"list(times.to_period({span!r}).end_time)" for span in ("W-TUE", "M", "Q-MAR", "Y")]
    agree(expressions, moments)


@settings(derandomize=True, deadline=None, database=None, max_examples=8)
@given(
    minutes(2021, 2021),
    st.sampled_from(["ME", "2MS", "QE", "W", "2W-MON", "10D", "500h"]),
    st.sampled_from([None, "left", "right"]),
    st.sampled_from(ZONES),
)
def test_resampling(moments, rule, closed, zone):
    index = "times" if zone is None else f"times.tz_localize('UTC').tz_convert({zone!r})"
    series = f"pd.Series(range(len(times)), {index})"
    resampled = f"{series}.resample({rule!r}, closed={closed!r})"
    expressions = [f"{resampled}.sum()", f"{resampled}.last()", f"{series}.sort_index().loc['2021-03':'2021-09-05']"]
    agree([*expressions, f"{index}.tz_localize(None)", f"{index}.normalize()"], moments)


@settings(derandomize=True, deadline=None, database=None, max_examples=8)
@given(minutes(1900, 2100), st.sampled_from(FORMATS), st.booleans())
def test_inferred_formats(moments, format, dayfirst):
    texts = [moment.strftime(format) for moment in moments]
    calls = [f"dayfirst={dayfirst}", "errors='coerce'", "format='mixed'", f"format={format!r}"]
    agree([f"pd.to_datetime({texts}, {arguments})" for arguments in calls], moments)
