"""`decimal` against the host's, in results and in flags."""

import decimal
import sys

from hypothesis import given, settings
from hypothesis import strategies as st

from interpretthis import Interpreter

SCRIPT = """
from decimal import Context, Decimal, localcontext
results = []
for operation in [%s]:
    with localcontext(Context(traps=[], **options)) as c:
        try:
            result = repr(operation(c, Decimal(x), Decimal(y)))
        except (ArithmeticError, TypeError, ValueError) as error:
            result = repr(error)
        results.append(f"{result} {c}")
"""

SPECIAL = ["0", "-0", "0E-7", "1", "1.00", "-1", "10", "0.5", "Infinity", "-Infinity", "NaN", "-NaN123", "sNaN"]
COEFFICIENTS = st.integers(-999, 999) | st.integers(-(10**45), 10**45) | st.sampled_from([10**20, 10**28 - 1, 5**30])
NUMBERS = st.sampled_from(SPECIAL) | st.builds("{}E{}".format, COEFFICIENTS, st.integers(-4, 2) | st.integers(-60, 60))
OPTIONS = st.fixed_dictionaries(
    {
        "prec": st.sampled_from([1, 3, 9, 28, 60]),
        "rounding": st.sampled_from([name for name in dir(decimal) if name.startswith("ROUND_")]),
        "Emin": st.sampled_from([-20, -999999]),
        "Emax": st.sampled_from([70, 999999]),
        "clamp": st.integers(0, 1),
        "capitals": st.integers(0, 1),
    }
)
SPEC_PARTS = [
    ["", "<", "*^", "0=", ">"],
    ["", "+", " "],
    ["", "z"],
    ["", "9", "014"],
    ["", ","],
    ["", ".0", ".2", ".12"],
    ["", *"eEfFgG%"],
]
SPECS = st.tuples(*map(st.sampled_from, SPEC_PARTS)).map("".join)
if sys.version_info < (3, 13):
    # These hosts keep the sign of a zero that directed rounding has made.
    SPECS = SPECS.filter(lambda spec: "z" not in spec)

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)


def assert_same(expressions, **variables):
    script = SCRIPT % ", ".join(f"lambda c, x, y: {expression}" for expression in expressions)
    expected = dict(variables)
    exec(script, expected)
    result = Interpreter().execute(script + "results", variables)
    assert result.ok, result.error
    assert dict(zip(expressions, result.value, strict=True)) == dict(zip(expressions, expected["results"], strict=True))


@seeded
@given(NUMBERS, NUMBERS, OPTIONS)
def test_operators(x, y, options):
    expressions = [f"x {symbol} y" for symbol in "+ - * / // % < <= == !=".split()]
    assert_same([*expressions, "divmod(x, y)", "-x", "+x", "abs(x)", "x.fma(y, x)"], x=x, y=y, options=options)


@seeded
@given(NUMBERS, NUMBERS, OPTIONS)
def test_methods(x, y, options):
    unary = "normalize logb next_plus next_minus to_integral_exact to_integral_value number_class to_eng_string"
    binary = "quantize remainder_near compare compare_total max min_mag next_toward scaleb rotate shift same_quantum"
    expressions = [f"c.{name}(x)" for name in unary.split()] + [f"c.{name}(x, y)" for name in binary.split()]
    assert_same(expressions, x=x, y=y, options=options)


@seeded
@given(NUMBERS, st.integers(-400, 400), OPTIONS)
def test_roots_logarithms_and_powers(x, y, options):
    expressions = ["x.sqrt()", "x.ln()", "x.log10()", "x.exp()", "Context(traps=[]).power(x, y)"]
    assert_same([*expressions, "Context(traps=[]).power(x, y.scaleb(-2))"], x=x, y=y, options=options)


@seeded
@given(NUMBERS, st.floats(allow_nan=False), SPECS, OPTIONS)
def test_conversions(x, y, spec, options):
    expressions = ["int(x)", "round(x)", "round(x, 2)", "float(x)", "x.is_nan() or hash(x)", "x.as_integer_ratio()"]
    expressions += ["x.as_tuple()", "y", "c.create_decimal(x)", f"format(x, {spec!r})"]
    assert_same(expressions, x=x, y=y, options=options)
