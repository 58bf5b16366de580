"""`re`, `json`, `csv` and `io` give what the host's CPython gives."""

import sys
import warnings

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from interpretthis import Interpreter

quick = settings(derandomize=True, max_examples=100, deadline=None, suppress_health_check=list(HealthCheck))

ATTEMPT = """
def attempt(action, *arguments, **options):
    try:
        return repr(action(*arguments, **options))
    except Exception as error:
        return f"error: {error}"
"""


def newer_host(*version):
    return pytest.mark.skipif(sys.version_info < version, reason="the host's CPython behaves differently")


def assert_same(code, **variables):
    """The script leaves the same `outcome` in the sandbox and in the host."""
    result = Interpreter().execute(f"{ATTEMPT}\n{code}\noutcome", variables)
    with warnings.catch_warnings(action="ignore"):
        exec(f"{ATTEMPT}\n{code}", variables)
    assert result.ok, result.error
    assert result.value == variables["outcome"]


def joined(fragments, max_size):
    return st.lists(st.sampled_from(fragments), max_size=max_size).map("".join)


ATOMS = ["a", "b", "ab", "é", "É", ".", "[ab]", "[^a]", "[A-Z]", r"\w", r"\W", r"\s", r"\b", "^", "$", r"\1", ""]
OPENERS = ["(", "(", "(?:", "(?=", "(?!", "(?<=", "(?<!", "(?(1)", "(?i:", "(?m:", "(?s:"]
QUANTIFIERS = ["", "", "*", "+", "?", "{2}", "{1,2}", "*?", "+?", "??", "{2,}?"]
if sys.version_info >= (3, 13):
    OPENERS += ["(?>"]
    QUANTIFIERS += ["*+", "?+"]

patterns = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: (
        st.tuples(inner, st.sampled_from(["", "", "|"]), inner)
        | st.tuples(st.sampled_from(OPENERS), inner, st.just(")"), st.sampled_from(QUANTIFIERS))
    ).map("".join),
    max_leaves=8,
)


@quick
@given(patterns, st.lists(st.text("aab é\n", max_size=7), min_size=3, max_size=3))
def test_regular_expressions_match(pattern, texts):
    code = r"""
import re
def uses(text):
    compiled = re.compile(pattern)
    found = [compiled.fullmatch(text), compiled.match(text, 1), *compiled.finditer(text)]
    spans = [each and (each.regs, each.lastindex) for each in found]
    return spans, compiled.split(text), compiled.findall(text, 1, 5), compiled.subn(r"<\g<0>>", text)
outcome = [attempt(uses, text) for text in texts]
"""
    assert_same(code, pattern=pattern, texts=texts)


@newer_host(3, 12)
@quick
@given(joined([*"()[]{}?*+|^$\\-,:<>=!#Paix012é", "(?", "(?P<", "(?(", r"\g<"], 7))
def test_malformed_patterns_and_templates(source):
    code = "import re\noutcome = attempt(re.compile, source), attempt(re.sub, '(?P<a>.)', source, 'x')"
    assert_same(code, source=source)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text('ab"é', max_size=2), inner, max_size=4),
    max_leaves=12,
)
json_options = st.fixed_dictionaries(
    {},
    optional={
        "indent": st.sampled_from([0, 2, "\t"]),
        "sort_keys": st.booleans(),
        "ensure_ascii": st.booleans(),
        "separators": st.just([",", " : "]),
    },
)


@quick
@given(json_values, json_options)
def test_json_round_trip(value, options):
    code = """
import json
text = json.dumps([value] * 3, **options)
outcome = text, attempt(json.loads, text), attempt(json.loads, text, object_pairs_hook=list, parse_float=str)
"""
    assert_same(code, value=value, options=options)


@newer_host(3, 13)
@quick
@given(joined([*'[]{},:" \n\\-01.eé', '"a"', '"a":', "null", "NaN", r"\u00e9 ", r"\n"], 8))
def test_malformed_json(text):
    assert_same("import json\noutcome = attempt(json.loads, text)", text=text)


csv_options = st.fixed_dictionaries(
    {},
    optional={
        "delimiter": st.sampled_from(",§"),
        "escapechar": st.just("\\"),
        "doublequote": st.booleans(),
        "skipinitialspace": st.booleans(),
        "strict": st.booleans(),
        "quoting": st.integers(0, 5 if sys.version_info >= (3, 13) else 1),
    },
)
csv_text = st.text('a1é§©,," \\\r\n', max_size=12)


@quick
@given(csv_text, csv_options)
def test_csv_reading(text, options):
    code = "import csv\noutcome = attempt(list, csv.reader(text.splitlines(True), **options))"
    assert_same(code, text=text, options=options)


@quick
@given(st.lists(st.lists(csv_text | st.none() | st.integers() | st.floats(), max_size=3), max_size=3), csv_options)
def test_csv_writing(rows, options):
    code = """
import csv, io
stream = io.StringIO()
outcome = attempt(csv.writer(stream, **options).writerows, rows), stream.getvalue()
"""
    assert_same(code, rows=rows, options=options)


stream_text = st.text("aé😀\r\n", max_size=6)
stream_steps = st.lists(
    st.tuples(st.just("write"), stream_text)
    | st.tuples(st.sampled_from(["read", "readline", "readlines", "seek", "truncate"]), st.integers(-1, 9)),
    max_size=8,
)


@quick
@given(stream_text, st.sampled_from([None, "", "\n", "\r", "\r\n"]), stream_steps)
def test_streams(initial, newline, steps):
    code = """
import io
outcome = []
for stream, convert in [(io.StringIO(initial, newline), str), (io.BytesIO(initial.encode()), str.encode)]:
    actions = dict(read=stream.read, readline=stream.readline, readlines=stream.readlines, seek=stream.seek)
    actions.update(truncate=stream.truncate, write=lambda text: stream.write(convert(text)))
    outcome += [(attempt(actions[name], argument), stream.tell(), stream.getvalue()) for name, argument in steps]
"""
    assert_same(code, initial=initial, newline=newline, steps=steps)
