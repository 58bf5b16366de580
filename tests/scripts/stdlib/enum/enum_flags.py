import enum
from enum import Flag, IntFlag, auto


def show(thunk):
    try:
        print(repr(thunk()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Perm(Flag):
    R = 4
    W = 2
    X = 1
    RW = 6


class Bits(IntFlag):
    A = auto()
    B = auto()


class Lax(Flag, boundary=enum.CONFORM):
    A = 1


show(
    lambda: (
        Perm.R | Perm.X,
        Perm.R | Perm.W,
        str(Perm(5)),
        Perm(0),
        str(Perm(0)),
        ~Perm.R,
        Perm(-1),
        Perm.RW ^ Perm.W,
        Perm,
    )
)
show(
    lambda: (
        list(Perm),
        list(Perm(7)),
        len(Perm.RW),
        Perm.R in Perm.RW,
        bool(Perm.R & Perm.W),
        Perm(3).name,
        Perm(0).name,
    )
)
show(lambda: (5 in Perm, 8 in Perm, Perm(5) is Perm.X | Perm.R))
show(lambda: Perm(8))
show(lambda: Perm.R | 1)
show(lambda: 1 in Perm.R)
show(lambda: (Bits.A | 8, Bits(8), 2 | Bits.A, ~Bits.A, Bits.A + Bits.B, str(Bits(3)), Bits(3) & 1, Bits(-4)))
show(lambda: (Lax(3), enum.KEEP))
