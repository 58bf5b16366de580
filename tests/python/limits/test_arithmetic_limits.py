"""Work on numbers and dates that would be huge is refused, or stopped, quickly."""

import math
import random
import time

import pytest

from interpretthis import Config, Interpreter


def run(code):
    started = time.process_time()
    result = Interpreter(config=Config(max_operations=1_000_000)).execute(f"import datetime, math, struct\n{code}")
    assert time.process_time() - started < 5
    return result


@pytest.mark.parametrize(
    ("code", "limit"),
    [
        ("10**10**9", "max_int_bits"),
        ("7 ** (2**100)", "max_int_bits"),
        ("1 << 2**40", "max_int_bits"),
        ("n = 3\nwhile True: n *= n", "max_int_bits"),
        ("math.factorial(10**18)", "max_int_bits"),
        ("math.comb(2 * 10**7, 10**7)", "max_int_bits"),
        ("math.perm(2**62, 2**61)", "max_int_bits"),
        ("int('f' * 10**6, 16)", "max_int_bits"),
        ("int.from_bytes(b'a' * 10**6)", "max_int_bits"),
        ("m = (1 << 200_000) - 12345\npow(3, m - 2, m)", "max_operations"),
        ("a, b = 3**60_000, 5**40_000\nwhile True: math.gcd(a, b)", "max_operations"),
        ("(1).to_bytes(10**12)", "max_memory_bytes"),
        ("struct.pack('1000000000000x')", "max_memory_bytes"),
        ("datetime.date.min.strftime('%99999999999999999999d')", "max_memory_bytes"),
    ],
)
def test_refused(code, limit):
    assert run(code).error.limit_name == limit


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("round(12345, -10**9)", 0),
        ("(-1) ** 10**100", 1),
        ("0 << 10**100", 0),
        ("math.comb(10**100, 10**100 - 1) == 10**100", True),
        ("int.from_bytes(bytes(10**6))", 0),
        ("(1 << 2**20 - 1).bit_length()", 2**20),
    ],
)
def test_large_arguments_with_small_results(code, value):
    assert run(code).value == value


def large_pairs():
    draw = random.Random(6).getrandbits
    low, high = 0, 1
    for _ in range(200_000):
        low, high = high, low + high
    shared = draw(50_000)
    yield high, low
    yield draw(140_000) | 1 << 140_000, draw(135_000)
    yield -shared * draw(90_000), shared * draw(200_000)
    yield (1 << 140_007) - 1, (1 << 140_000) - 1
    yield (high << 3000) + 1, high
    yield high, high


@pytest.mark.parametrize(("modulus", "number"), list(large_pairs()), ids=lambda number: str(number.bit_length()))
def test_divisors_and_inverses_that_are_worked_out_in_pieces(modulus, number):
    interpreter = Interpreter()
    divisor = interpreter.execute("import math\nmath.gcd(m, n)", {"m": modulus, "n": number}).check().value
    assert divisor == math.gcd(modulus, number)
    inverse = interpreter.execute("pow(n, -1, m)")
    if divisor == 1:
        assert 0 < inverse.check().value < modulus and inverse.value * number % modulus == 1
    else:
        assert inverse.error.message == "base is not invertible for the given modulus"


@pytest.mark.parametrize("code", ["math.gcd(a, b)", "pow(a, -1, b)"])
def test_euclid_at_the_integer_cap_pays_as_it_goes(code):
    interpreter = Interpreter()
    interpreter.execute("import math, random\nrandom.seed(1)\na, b = map(random.getrandbits, [2**20] * 2)").check()
    result = interpreter.execute(code, config=Config(max_operations=100_000))
    assert result.error.limit_name == "max_operations" and result.usage.operations < 200_000
