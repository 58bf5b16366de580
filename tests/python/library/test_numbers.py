"""Arithmetic, conversions, `math` and `struct` agree with the host's CPython."""

import math
import struct
import sys

import pytest
from agreement import agree, seeded
from hypothesis import given
from hypothesis import strategies as st

near_words = st.builds(
    lambda bits, offset, sign: sign * (2**bits + offset),
    st.sampled_from([31, 53, 61, 63, 64, 127, 128, 1023]),
    st.integers(-2, 2),
    st.sampled_from([1, -1]),
)
integers = st.integers(-20, 20) | st.integers() | near_words | st.integers(-(2**300), 2**300)
decimals = st.builds(lambda digits, places: digits / 10**places, st.integers(-(10**7), 10**7), st.integers(0, 7))
floats = st.floats() | decimals
reals = integers | floats | st.booleans()


@seeded
@given(reals, reals)
def test_operators(a, b):
    symbols = ["+", "-", "*", "/", "//", "%", "&", "|", "^", "<", "<=", "==", "!=", ">"]
    agree([f"a {symbol} b" for symbol in symbols] + ["divmod(a, b)", "-a", "abs(a)", "a == a and hash(a)"], a=a, b=b)


@seeded
@given(integers, st.integers(-3, 140), integers)
def test_powers_and_shifts(a, n, m):
    agree(
        ["a << n", "a >> n", "hex(a ** abs(n))", "a ** -1", "pow(a, n, m)", "pow(a, m, n)", "round(a, -n)"],
        a=a,
        n=n,
        m=m,
    )


@seeded
@given(integers, st.integers(0, 20), st.booleans())
def test_integer_conversions(a, length, signed):
    expressions = ["float(a)", "int(str(a))", "int(hex(a), 0)", "bin(a)", "a.bit_length()", "a.bit_count()"]
    expressions.append("int.from_bytes(a.to_bytes(length + 1, 'little', signed=signed), 'big', signed=signed)")
    agree(expressions, a=a, length=length, signed=signed)


@seeded
@given(floats, st.integers(-20, 25))
def test_float_printing_and_rounding(x, n):
    conversions = ["x", "float(repr(x))", "x.hex()", "float.fromhex(x.hex())", "x.as_integer_ratio()", "int(x)"]
    agree([*conversions, "round(x)", "round(x, n)", "round(x, 2)", "math.floor(x)", "math.ceil(x)", "x ** n"], x=x, n=n)


@seeded
@given(st.text("0123456789_+-.eExbjp( )", max_size=7), st.sampled_from([0, 2, 10, 16, 36]))
def test_parsing(text, base):
    agree(["int(text, base)", "float(text)", "complex(text)", "float.fromhex(text)"], text=text, base=base)


@pytest.mark.skipif(sys.version_info < (3, 14), reason="mixed real and complex arithmetic changed in 3.14")
@seeded
@given(floats, floats, floats, floats)
def test_complex_arithmetic(a, b, c, d):
    pairs = [("complex(a, b)", "complex(c, d)"), ("complex(a, b)", "c"), ("a", "complex(c, d)")]
    agree([f"{left} {symbol} {right}" for left, right in pairs for symbol in "+-*/"], a=a, b=b, c=c, d=d)


@seeded
@given(floats, floats)
def test_math_of_floats(x, y):
    unary = "sqrt exp expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh frexp modf ulp degrees"
    binary = "atan2 pow fmod remainder nextafter isclose"
    agree([f"math.{name}(x)" for name in unary.split()] + [f"math.{name}(x, y)" for name in binary.split()], x=x, y=y)


@seeded
@given(st.lists(floats, max_size=8))
def test_exact_sums(numbers):
    agree(["math.fsum(numbers)", "math.prod(numbers)"], numbers=numbers)


@seeded
@given(integers, integers, st.integers(-1, 12))
def test_math_of_integers(a, b, k):
    calls = ["gcd(a, b)", "lcm(a, b)", "isqrt(a)", "comb(a, k)", "perm(a, k)", "factorial(k * k)", "log(a)"]
    agree([f"math.{call}" for call in calls], a=a, b=b, k=k)


@seeded
@given(st.sampled_from("<>=!"), st.lists(st.sampled_from("bBhHiIlLqQefd?x"), max_size=5), st.data())
def test_struct_round_trip(order, codes, data):
    layout = order + "".join(codes)
    packed = data.draw(st.binary(min_size=struct.calcsize(layout), max_size=struct.calcsize(layout)))
    expressions = ["struct.unpack(layout, packed)"]
    if not any(map(math.isnan, struct.unpack(layout, packed))):
        expressions.append("struct.pack(layout, *struct.unpack(layout, packed))")
    agree(expressions, layout=layout, packed=packed)
