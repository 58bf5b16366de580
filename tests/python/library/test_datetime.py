"""`datetime` agrees with the host's CPython, and local time follows the configured zone."""

import sys
from datetime import datetime, timedelta

import pytest
from agreement import agree, seeded
from hypothesis import given
from hypothesis import strategies as st

from interpretthis import Config, Interpreter

moments = st.datetimes().map(lambda moment: (*moment.timetuple()[:6], moment.microsecond))
modern_moments = st.datetimes(datetime(1000, 1, 1)).map(lambda moment: (*moment.timetuple()[:6], moment.microsecond))
spans = (st.timedeltas() | st.timedeltas(timedelta(-999), timedelta(999))).map(
    lambda span: (span.days, span.seconds, span.microseconds)
)
offsets = st.integers(-1439, 1439)
amounts = st.integers(-1000, 1000) | st.floats(-1e6, 1e6)


@seeded
@given(moments, moments, spans)
def test_calendar_arithmetic(a, b, span):
    expressions = ["datetime(*a) - datetime(*b)", "datetime(*a) < datetime(*b)", "date(*a[:3]) - date(*b[:3])"]
    expressions += [f"{start} {sign} timedelta(*span)" for start in ("datetime(*a)", "date(*a[:3])") for sign in "+-"]
    expressions += [f"datetime(*a).{method}()" for method in ("toordinal", "isocalendar", "timetuple", "ctime")]
    agree([*expressions, "date.fromisocalendar(*date(*a[:3]).isocalendar())"], a=a, b=b, span=span)


@seeded
@given(spans, spans, amounts, amounts)
def test_timedelta_arithmetic(a, b, x, y):
    expressions = [f"timedelta(*a) {symbol} timedelta(*b)" for symbol in ("+", "-", "/", "//", "%", "<")]
    expressions += [f"timedelta(*a) {symbol} x" for symbol in ("*", "/", "//")]
    expressions += ["timedelta(hours=x, milliseconds=y)", "str(timedelta(*a))", "timedelta(*a).total_seconds()"]
    agree([*expressions, "hash(timedelta(*a))"], a=a, b=b, x=x, y=y)


@seeded
@given(moments, offsets, offsets, st.floats(0, 4e9))
def test_fixed_zones(a, here, there, stamp):
    aware = "datetime(*a, timezone(timedelta(minutes=here)))"
    expressions = [f"{aware}.{call}" for call in ("timestamp()", "isoformat()", "utctimetuple()")]
    expressions += [f"{aware}.astimezone(timezone(timedelta(minutes=there)))", f"datetime.fromisoformat(str({aware}))"]
    agree(
        [*expressions, f"hash({aware})", "datetime.fromtimestamp(stamp, timezone.utc)"],
        a=a,
        here=here,
        there=there,
        stamp=stamp,
    )


@pytest.mark.skipif(sys.platform != "linux", reason="the reference is the GNU C library")
@seeded
@given(modern_moments, st.sampled_from(["", "-", "_", "0", "^", "5"]))
def test_strftime(a, flag):
    agree([f"datetime(*a).strftime('%{flag}{letter}')" for letter in "aAbBcCdDeFgGHIjklmMpSTuUVwWyY"], a=a)


@seeded
@given(
    modern_moments,
    st.sampled_from(["%Y%m%d%H%M%S", "%d %B %y %I:%M %p", "%G-%V-%u", "%Y %U %a", "%Y %W %w", "%Y%j.%f", "%c"]),
    st.integers(0, 25),
    st.sampled_from(["", "0", "1", "7", "x"]),
)
def test_strptime(a, layout, position, replacement):
    text = datetime(*a).strftime(layout)
    texts = [text] if "%V" in layout else [text, text[:position] + replacement + text[position + 1 :]]
    agree([f"datetime.strptime({text!r}, layout)" for text in texts], layout=layout)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("repr(datetime.fromtimestamp(1730615400))", "datetime.datetime(2024, 11, 3, 1, 30, fold=1)"),
        ("datetime(2024, 11, 3, 1, 30).timestamp()", 1730611800),
        ("datetime(2024, 3, 10, 2, 30).timestamp()", 1710055800),
        ("datetime(2024, 7, 1).astimezone().strftime('%H %Z %z')", "00 EDT -0400"),
        ("time.localtime(1720000000)[3:]", (5, 46, 40, 2, 185, 1)),
        ("time.mktime((2024, 11, 3, 1, 30, 0, 0, 0, 0))", 1730615400),
        ("time.mktime((2024, 1, 1, 0, 0, 0, 0, 0, 1))", 1704081600),
        ("(time.timezone, time.altzone, time.daylight, time.tzname)", (18000, 14400, 1, ("EST", "EDT"))),
    ],
)
def test_local_time_is_the_configured_zone(expression, expected):
    interpreter = Interpreter(config=Config(timezone="America/New_York"))
    result = interpreter.execute(f"import time\nfrom datetime import datetime\n{expression}")
    assert result.value == expected, result.error


def test_values_survive_a_checkpoint():
    first = Interpreter()
    shown = first.execute(
        "import struct, time as clock\n"
        "from datetime import UTC, date, datetime, time, timedelta, timezone\n"
        "from zoneinfo import ZoneInfo\n"
        "moment = datetime(2020, 1, 1, fold=1, tzinfo=ZoneInfo('Asia/Tokyo'))\n"
        "values = [moment, date.max, time(1, tzinfo=UTC), timedelta(1), timezone.max, moment.isocalendar()]\n"
        "values += [clock.gmtime(0), struct.Struct('<i'), 1j, 2**100]\n"
        "missing = [float('nan')]\n"
        "repr(values)"
    ).value
    second = Interpreter()
    second.import_state(first.export_state())
    result = second.execute("repr(values), values[6].tm_zone")
    assert result.value == (shown, "GMT"), result.error
    assert second.execute("float('nan') in missing").value is False


def test_shared_zones_stay_shared_after_a_checkpoint():
    first = Interpreter()
    first.execute(
        "from datetime import datetime, timezone\n"
        "from zoneinfo import ZoneInfo\n"
        "before = datetime(2024, 3, 10, tzinfo=ZoneInfo('America/New_York'))\n"
        "parsed = datetime.fromisoformat('2024-01-01T00:00Z')"
    ).check()
    second = Interpreter()
    second.import_state(first.export_state())
    result = second.execute(
        "after = datetime(2024, 3, 11, tzinfo=ZoneInfo('America/New_York'))\n"
        "(after - before).total_seconds(), parsed.tzinfo is timezone.utc"
    )
    assert result.value == (86400, True), result.error
