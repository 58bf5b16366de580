import copy
import math
import numbers
from decimal import Decimal
from fractions import Fraction as F


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


print([F(), F(6, -8), F(" -3 / 9 "), F("1_0.5e-2"), F(0.1), F(Decimal("1.25")), F(F(1, 2), F(3, 4)), F.from_number(True)])
x = F(-7, 3)
for y in (F(5, 6), 2, 0.5):
    print([x + y, y - x, x * y, y / x, x // y, y % x, divmod(x, y), x < y, y >= x, x == y])
print(x**2, x**-3, F(4) ** F(1, 2), 2 ** F(-2), 2 ** F(3), x + 1j, abs(x), -x, sum([F(1, n) for n in range(1, 12)]))
print(int(x), float(x), math.floor(x), math.ceil(x), round(x), round(F(5, 2)), round(x, 2), round(F(1250), -2))
print(hash(F(1, 2)) == hash(0.5), hash(x), hash(F(-1)), F(1, 3) < math.inf, F(0) == math.nan, F(3).is_integer())
print(F(math.pi).limit_denominator(1000), F(0.333).limit_denominator(10), copy.deepcopy(x) is x, x.as_integer_ratio())
for spec in ("", "#", ">10,", ".3f", "+012,.2f", "e", ".3g", ".1%", "z.0f"):
    print([format(number, spec) for number in (x, F(0), F(12345), F(-1, 70000))])
show(lambda: F(1, 0), lambda: F("1/2/3"), lambda: F([]), lambda: F(1.5, 2), lambda: x / 0, lambda: F(0) ** -1)
show(lambda: F(math.inf), lambda: x + Decimal(1), lambda: format(x, "d"), lambda: F.from_float("1"), lambda: x < 1j)

tower = numbers.Number, numbers.Complex, numbers.Real, numbers.Rational, numbers.Integral
for value in (True, 1, x, 1.0, 1j, Decimal(1), "1"):
    print(type(value).__name__, [isinstance(value, level) for level in tower])
show(numbers.Rational)
