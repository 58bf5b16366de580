"""The results and errors of math."""

import math
from math import inf, nan


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


show(
    lambda: math.sqrt(2),
    lambda: math.log(8, 2),
    lambda: math.log10(10**400),
    lambda: math.log2(2**2000),
    lambda: math.cbrt(-8),
    lambda: math.degrees(math.pi),
    lambda: math.gamma(6),
    lambda: [(math.floor(x), math.ceil(x), math.trunc(x)) for x in (-2.5, 2.5, 3, True, 1e20)],
    lambda: math.modf(-inf),
    lambda: math.frexp(8),
    lambda: math.ldexp(1, -1074),
    lambda: math.fmod(-7, 2),
    lambda: math.remainder(7, 2),
    lambda: math.nextafter(1, 2, steps=3),
    lambda: math.nextafter(-5e-324, 1),
    lambda: math.ulp(1),
    lambda: math.fma(0.1, 10, -1),
    lambda: math.isclose(1, 1 + 1e-10),
    lambda: math.isclose(0, 1e-10),
    lambda: math.isclose(0, 1e-10, abs_tol=1e-9),
    lambda: math.isclose(inf, inf),
)

show(
    lambda: math.fsum([0.1] * 10),
    lambda: math.fsum([1e100, 1, -1e100]),
    lambda: math.fsum([2.0**53, 1, 2.0**-100]),
    lambda: math.fsum([]),
    lambda: math.fsum([nan, inf]),
    lambda: math.sumprod([0.1] * 10, [1] * 10),
    lambda: math.sumprod([1, 2], [2**70, 4]),
    lambda: math.prod(range(1, 30)),
    lambda: math.prod([2, 3], start="a"),
    lambda: math.hypot(3, 4),
    lambda: math.hypot(),
    lambda: math.hypot(1e300, 1e300),
    lambda: math.hypot(nan, inf),
    lambda: math.dist((1, 2, 3), [4, 6, 15]),
)

show(
    lambda: math.factorial(25),
    lambda: math.comb(100, 50),
    lambda: math.comb(2**70, 2),
    lambda: math.comb(9000, 4000) % 10**40,
    lambda: math.comb(2**70, 99) % (10**40 + 1),
    lambda: math.comb(3, 5),
    lambda: math.perm(10, 3),
    lambda: math.perm(5),
    lambda: math.isqrt(10**41),
    lambda: math.gcd(),
    lambda: math.gcd(-(2**63), 0),
    lambda: math.gcd(6**40, 10**30, 48),
    lambda: math.lcm(4, -6, 2**70),
    lambda: math.lcm(0, 3),
)

show(
    lambda: math.sqrt(-1),
    lambda: math.log(0),
    lambda: math.log(-1.5),
    lambda: math.log(2, 1),
    lambda: math.log1p(-1),
    lambda: math.acos(2),
    lambda: math.acosh(0),
    lambda: math.atanh(1),
    lambda: math.sin(inf),
    lambda: math.gamma(-1),
    lambda: math.exp(1000),
    lambda: math.pow(0, -1),
    lambda: math.fmod(1, 0),
    lambda: math.ldexp(1, 1.0),
    lambda: math.sqrt("a"),
    lambda: math.floor(nan),
    lambda: math.trunc("a"),
    lambda: math.factorial(-1),
    lambda: math.factorial(1.0),
    lambda: math.isqrt(-1),
    lambda: math.comb(1, -1),
    lambda: math.fsum([inf, -inf]),
    lambda: math.fsum([1e308, 1e308]),
    lambda: math.dist([1], [1, 2]),
    lambda: math.sumprod([1], [1, 2]),
    lambda: math.isclose(1, 1, rel_tol=-1),
    lambda: math.fma(inf, 0, 1),
    lambda: math.sqrt(),
)
