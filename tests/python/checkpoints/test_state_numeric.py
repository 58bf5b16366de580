"""Numbers, generators and digests in progress carry on alike after a checkpoint."""

import pytest

from interpretthis import Interpreter

IMPORTS = "import decimal, fractions, hashlib, hmac, random, statistics\n"

CASES = [
    ("x = random.Random(1); x.gauss()", "x.gauss(), x.random()"),
    ("x = random.Random(1).randint", "x(1, 10**9)"),
    ("x = decimal.Decimal('1.50')", "x, x.as_tuple()"),
    ("x = decimal.Decimal('1.50').as_tuple()", "x"),
    ("x = decimal.Context(prec=3); x.divide(1, 3); flags = x.flags", "x, flags"),
    ("x = fractions.Fraction(1, 3)", "x + 1"),
    ("x = statistics.NormalDist(1, 2), statistics.linear_regression([1, 2], [3, 5])", "x"),
    ("x = hashlib.sha256(b'a' * 70)", "x.update(b'b'), x.hexdigest()"),
    ("x = hashlib.shake_128(b'a')", "x.hexdigest(4)"),
    (
        "x = [hashlib.new(name, b'a' * n) for name in sorted(hashlib.algorithms_available) for n in (0, 64, 128, 300)]",
        "[(h.update(b'b'), h.hexdigest() if h.digest_size else h.hexdigest(9)) for h in x]",
    ),
    ("x = hashlib.blake2s(key=b'k', salt=b's', digest_size=9)", "type(x), x.hexdigest()"),
    ("x = decimal.Context(traps=[]); x.divide(0, 0), x.divide(1, 0), x.divide(1, 3)", "x"),
    ("x = hmac.new(b'key', b'a', 'md5')", "x.update(b'b'), x.hexdigest()"),
]


@pytest.mark.parametrize(("setup", "probe"), CASES)
def test_value_survives(setup, probe):
    original, restored = Interpreter(), Interpreter()
    original.execute(IMPORTS + setup).check()
    restored.import_state(original.export_state())
    expected, actual = (each.execute(f"repr(({probe}))") for each in (original, restored))
    assert actual.ok, actual.error
    assert actual.value == expected.value
