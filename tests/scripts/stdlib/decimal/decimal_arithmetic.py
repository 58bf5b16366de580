import decimal
import math
from decimal import Decimal as D
from fractions import Fraction


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


values = [D(text) for text in ("0", "-0.00", "1.10", "-2.5", "3E+2", "7e-9", "123456789012345678901234567.89", "inf")]
for x in values:
    print(x, repr(-x), abs(x), bool(x), x.normalize(), x.to_eng_string(), x.adjusted(), float(x), hash(x), x.as_tuple())
for x in values[2:]:
    for y in values[1:5]:
        show(lambda: (x + y, x - y, x < y, x == y), lambda: x * y, lambda: x / y, lambda: divmod(x, y))
print(sum([D("0.1")] * 3), 1 - D("0.9"), 10**30 * D("1.5"), 7 // D(2), -7 % D(2), D(True), D(0.1), D(2**70))
for mode in "UP DOWN CEILING FLOOR HALF_UP HALF_DOWN HALF_EVEN 05UP".split():
    print(mode, [str(D(x).quantize(D("0.1"), rounding="ROUND_" + mode)) for x in "0.25 -0.25 0.35 0.51 -0.001".split()])
print(round(D("2.5")), round(D("2.675"), 2), round(D(125), -1), int(D("-3.9")), math.floor(D("-3.1")), math.ceil(D("3.1")))
print(D(2).sqrt(), D("1.00").sqrt(), D(1).exp(), D("-700.5").exp(), D(10).ln(), D("0.999999").ln(), D(2).log10())
print(D("1.05") ** 30, D(2) ** -3, D(4) ** D("0.5"), D("1.07") ** (D(1) / 12), 2 ** D(100), pow(D(7), 222, 1000))
print(D(1).next_plus(), D(0).next_minus(), D(10).remainder_near(6), D(2).fma(3, 5), D(250).logb(), D(1).scaleb(-3))
print(D(1100).logical_xor(1010), D(12345).rotate(-2), D(12345).shift(2), D("1.0").compare_total(1), D(-3).max_mag(2))
print(D("0.5") == 0.5, D("0.1") == 0.1, D("0.5") == Fraction(1, 2), D(1) < Fraction(4, 3), D(1) == 1 + 0j, D(1) == "1")
print({D("1.50"): "a"}[1.5], {2: "b"}[D("2.0")], D("-1.25").as_integer_ratio(), D((1, (3, 1, 4), -2)), D(" 1_000 "), D("١.٢"))
show(
    lambda: D("1,000"),
    lambda: D(None),
    lambda: D((0, (10,), 0)),
    lambda: D(1) + 0.5,
    lambda: D(1).quantize(0.01),
    lambda: D(1).quantize(D("0.1"), "up"),
    lambda: D("1e30").quantize(D("0.01")),
    lambda: D("1e50") // 1,
    lambda: D("1e999999") * 10,
    lambda: D("nan") < 1,
    lambda: (D("nan") == D("nan"), D("-nan12") + 1),
    lambda: hash(D("snan")),
    lambda: int(D("inf")),
    lambda: D(-1).sqrt(),
    lambda: D(0) ** 0,
    lambda: (D("1e999999999") > 1, hash(D("1e999999999")), int(D("1e-999999999")), D("1e-999999999") + 1),
)


class Money(D):
    def cents(self):
        return int(self * 100)


price = Money("4.20")
print(price, price.cents(), type(price + 1).__name__, type(Money.from_float(0.5)).__name__, decimal.MAX_PREC)
