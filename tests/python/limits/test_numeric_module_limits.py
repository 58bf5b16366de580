"""Numbers and digests whose size or cost a script chooses end in a limit error, and leave the interpreter working."""

import pytest

from interpretthis import Config, Interpreter, LimitExceededError

IMPORTS = """
import binascii, decimal, hashlib, random, statistics
from decimal import Context, Decimal
from fractions import Fraction
widest = Context(prec=decimal.MAX_PREC, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX)
huge, tiny = Decimal("1e999999999"), Decimal("1e-999999999")
"""

RUNAWAYS = [
    "int(huge)",
    "tiny.as_integer_ratio()",
    "format(huge, 'f')",
    "format(Decimal(1), '.999999999f')",
    "format(Decimal(1), '0999999999,')",
    "Decimal('9' * 5_000_000)",
    "widest.add(huge, tiny)",
    "widest.divide(1, 3)",
    "widest.remainder(huge, 7)",
    "widest.quantize(1, tiny)",
    "widest.sqrt(2)",
    "widest.exp(1)",
    "widest.power(3, 10**12)",
    "widest.power(1, Decimal('0.5'))",
    "widest.next_plus(1)",
    "widest.logical_invert(1)",
    "widest.rotate(12, -1)",
    "Context(prec=250_000).ln(2)",
    "pow(Decimal(3), huge, 7)",
    "Fraction('1e999999999')",
    "Fraction(3, 2) ** 10**12",
    "statistics.mean([huge, tiny])",
    "random.getrandbits(10**15)",
    "random.randbytes(10**12)",
    "random.sample(range(10**12), 10**11)",
    "random.setstate((3, (0,) * 625, None)); random.gammavariate(2, 1)",
    "hashlib.pbkdf2_hmac('sha512', b'', b'', 2**31 - 1)",
    "hashlib.pbkdf2_hmac('md5', b'', b'', 1, 2**31 - 1)",
    "hashlib.shake_128().digest(10**12)",
    "data = bytes(10**5)\nwhile True: hashlib.md5(data)",
    "data = bytes(10**5)\nwhile True: binascii.crc32(data)",
]


@pytest.mark.parametrize("code", RUNAWAYS)
def test_runaway_is_stopped(code):
    interpreter = Interpreter(config=Config(max_operations=100_000))
    assert isinstance(interpreter.execute(IMPORTS + code).error, LimitExceededError)
    assert interpreter.execute("str(Decimal(1) / 8)").value == "0.125"


def test_contexts_and_seeds_stay_in_their_interpreter():
    first, second = Interpreter(), Interpreter()
    assert first.execute(IMPORTS + "decimal.getcontext().prec = decimal.DefaultContext.prec = 3; random.seed(1)").ok
    probe = IMPORTS + "[decimal.getcontext().prec, Context().prec, random.random() == random.Random(1).random()]"
    assert second.execute(probe).value == [28, 28, False]
    assert first.execute(probe).value == [3, 3, True]


def test_a_limit_undoes_open_local_contexts():
    interpreter = Interpreter()
    code = """
    import decimal
    with decimal.localcontext(prec=2):
        pass
    decimal.setcontext(decimal.Context(prec=5))
    with decimal.localcontext(prec=4), decimal.localcontext(prec=3):
        while True:
            pass
    """
    assert isinstance(interpreter.execute(code).error, LimitExceededError)
    assert interpreter.execute("str(decimal.Decimal(1) / 3)").check().value == "0.33333"
