"""Integers of every size, around the edges of the machine word."""


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


edges = [-(2**127), -(2**64), -(2**63), -7, -1, 3, 2**63 - 1, 2**63, 2**127 - 1, 3**90]
for a in edges:
    print(a, -a, ~a, abs(a), hash(a), a.bit_length(), a.bit_count(), hex(a), a >> 70, a << 65)
    for b in edges[1::2]:
        print(a + b, a - b, a * b, divmod(a, b), a / b, a & b, a | b, a ^ b, a < b)

show(
    lambda: 1 / 0,
    lambda: 1 // 0,
    lambda: 2**70 % 0,
    lambda: divmod(1, 0),
    lambda: 0**-1,
    lambda: 1 << -1,
    lambda: 1 << 2**70,
    lambda: 0 << 2**70,
    lambda: -5 >> 2**70,
    lambda: 10**400 / 1,
    lambda: 10**400 / 10**399,
    lambda: 1 / 10**323,
    lambda: 0 / -(10**30),
    lambda: 10**400 * 1.0,
    lambda: (-1) ** (2**70 + 1),
    lambda: 2**-2,
    lambda: 2**53 + 1 == 2.0**53,
    lambda: 2**53 + 1 > 2.0**53,
    lambda: 10**400 < float("inf"),
    lambda: float(2**1024 - 2**970 - 1),
    lambda: float(2**1024 - 2**970),
)

show(
    lambda: pow(3, 200, 1009),
    lambda: pow(3, -1, 7),
    lambda: pow(-3, 5, -7),
    lambda: pow(2, 2**100, 10**30 + 57),
    lambda: pow(2, -1, 4),
    lambda: pow(1, 2, 0),
    lambda: pow(0, 0, 5),
    lambda: pow(2.0, 1, 3),
    lambda: pow(2, 1, 3.0),
    lambda: pow("a", 1, 3),
    lambda: divmod("a", 1),
    lambda: abs("a"),
    lambda: round("a"),
    lambda: bin(1.0),
    lambda: oct(-8),
    lambda: [round(n, -1) for n in (5, 15, 25, -25, 26)],
    lambda: round(10**30 + 5 * 10**9, -10),
    lambda: round(12345, -1000),
    lambda: round(True),
)

show(
    lambda: int(" -1_000 "),
    lambda: int("0x_ff", 0),
    lambda: int("0b1", 16),
    lambda: int("z", 36),
    lambda: int("١٢"),
    lambda: int(b"12"),
    lambda: int("0_0", 0),
    lambda: int(-2.9),
    lambda: int(1e22),
    lambda: int(""),
    lambda: int("1__0"),
    lambda: int("01", 0),
    lambda: int("1.5"),
    lambda: int(b"x"),
    lambda: int("1", 1),
    lambda: int(1, 2),
    lambda: int([]),
    lambda: int(base=2),
    lambda: int(float("nan")),
    lambda: len(str(10**4299)),
    lambda: str(10**4300),
    lambda: int("1" * 4301),
    lambda: int("f" * 5000, 16).bit_length(),
)

show(
    lambda: (258).to_bytes(3, "little"),
    lambda: (-128).to_bytes(signed=True),
    lambda: (128).to_bytes(signed=True),
    lambda: (-1).to_bytes(),
    lambda: (0).to_bytes(0),
    lambda: (2**64).to_bytes(9),
    lambda: int.from_bytes(b"\xff\x00", signed=True),
    lambda: int.from_bytes([1, 2], "little"),
    lambda: int.from_bytes("a"),
    lambda: True & False,
    lambda: True | 2,
    lambda: True + True,
    lambda: -True,
    lambda: bool.from_bytes(b"\1"),
    lambda: True.real,
    lambda: (6).as_integer_ratio(),
)


class Count(int):
    pass


class Position:
    def __index__(self):
        return 3


show(
    lambda: type(Count(3) + 1).__name__,
    lambda: Count("12") * Count(2),
    lambda: type(Count.from_bytes(b"a")).__name__,
    lambda: 2.5 * Count(2),
    lambda: {Count(1): 2}[1],
    lambda: int(Position()),
    lambda: hex(Position()),
    lambda: float(Position()),
    lambda: round(1234.5678, Position()),
    lambda: (1).__add__(1.0),
    lambda: (2).__rsub__(5),
)
