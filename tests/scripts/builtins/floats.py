"""Printing, parsing, rounding and dividing floats."""

from math import inf, nan


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


show(
    lambda: [
        562949953421312.25,
        1e16,
        9999999999999998.0,
        1e-4,
        1e-5,
        1.25e-5,
        1e-7,
        5e-324,
        1e22,
        1e23,
        -0.0,
        inf,
        -inf,
        nan,
    ],
    lambda: [round(x, 2) for x in (2.675, 0.125, 0.375, 1.005, -0.001, 1e300, nan)],
    lambda: [round(x) for x in (0.5, 1.5, 2.5, -0.5, 1e20)],
    lambda: [round(x, -2) for x in (50.0, 50.5, 150.0, 250.0, 49.0, -3.0, 1e22)],
    lambda: round(1.2345e-20, 22),
    lambda: round(1.5, 400),
    lambda: round(1.5, -400),
    lambda: round(inf),
    lambda: round(nan),
    lambda: round(1.7e308, -308),
    lambda: round(1.5, 1.0),
)

show(
    lambda: [divmod(a, b) for a in (7.5, -7.5, 0.0) for b in (2, -2, inf)],
    lambda: 1.0 / 0,
    lambda: 1.0 % 0,
    lambda: 0.0**-1,
    lambda: 10.0**400,
    lambda: (-8) ** 0.5,
    lambda: (-8.0) ** 3,
    lambda: [hash(x) for x in (0.5, -1.0, 1e100, 5e-324, inf, -inf)],
    lambda: hash(2.0**70) == hash(2**70),
)

show(
    lambda: float(" 1_0.5e1\n"),
    lambda: float("-Infinity"),
    lambda: float("١.٥"),
    lambda: float(b".5"),
    lambda: float("1e999"),
    lambda: float("1_"),
    lambda: float(""),
    lambda: float("$5"),
    lambda: float(None),
    lambda: [x.hex() for x in (0.1, -0.0, 5e-324, inf)],
    lambda: float.fromhex("0x1.8p1"),
    lambda: float.fromhex("1.00000000000008001"),
    lambda: float.fromhex("3p-1076"),
    lambda: float.fromhex("1p9999"),
    lambda: float.fromhex("0x"),
    lambda: (0.75).as_integer_ratio(),
    lambda: inf.as_integer_ratio(),
    lambda: inf.is_integer(),
    lambda: float.from_number("1"),
)

show(
    lambda: float("nan") in [float("nan")],
    lambda: nan in [nan],
    lambda: len({float("nan"), float("nan")}),
    lambda: nan == nan,
    lambda: float(nan) is nan,
)
