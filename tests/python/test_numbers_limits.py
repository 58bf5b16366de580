"""Work on numbers and dates that would be huge is refused, or stopped, quickly."""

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
