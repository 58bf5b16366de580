"""Complex numbers and cmath."""

import cmath
from math import inf, nan


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


show(
    lambda: [1j, -1j, 1.5 - 2j, complex(-0.0, 0), complex(nan, -inf), complex(1e16, 100), complex(), complex(imag=2)],
    lambda: (1 + 2j) * (3 - 4j),
    lambda: (1 + 2j) / (3 - 4j),
    lambda: 2 / (1 + 1j),
    lambda: (1 + 1j) ** 8,
    lambda: (1 + 1j) ** -2,
    lambda: 2**1j,
    lambda: abs(3 + 4j),
    lambda: hash(1.5 + 2j),
    lambda: complex(inf, 1) * 2,
    lambda: 1 - 0j,
    lambda: complex(inf, nan) * 1j,
    lambda: 1j / complex(inf, inf),
    lambda: 2 + 0j == 2,
    lambda: complex(2**53) == 2**53 + 1,
    lambda: 1j / 0,
    lambda: 0j**-1,
    lambda: (1e200 + 1j) ** 2,
    lambda: 1j < 2j,
    lambda: 1j // 1,
    lambda: pow(2j, 1, 3),
    lambda: abs(1.7e308 + 1.7e308j),
    lambda: [complex(text) for text in ("1", "j", "-j", " ( 1e3-2.5J ) ", "1+j", "inf+nanj", "1_0j")],
    lambda: complex("1 + 2j"),
    lambda: complex("1__1"),
    lambda: complex([]),
    lambda: complex("1", 1),
)

show(
    lambda: cmath.sqrt(-4),
    lambda: cmath.sqrt(complex(-4, -0.0)),
    lambda: cmath.exp(0),
    lambda: cmath.log(-1),
    lambda: cmath.log(8, 2),
    lambda: cmath.polar(2j),
    lambda: cmath.rect(2, 0),
    lambda: [
        f"{f(0.5 - 2j):.12f}"
        for f in (cmath.sin, cmath.cos, cmath.tan, cmath.asin, cmath.acos, cmath.atan, cmath.acosh, cmath.log10)
    ],
    lambda: cmath.log(0),
    lambda: cmath.exp(1000),
    lambda: cmath.atanh(1),
    lambda: cmath.exp(complex(-inf, nan)),
    lambda: cmath.isclose(1j, 1.0000000001j),
    lambda: cmath.phase("a"),
)
