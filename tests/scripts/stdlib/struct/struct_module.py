"""Packing and unpacking with struct."""

import struct


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


for layout, values in [
    ("<bHiQ", (-1, 258, -2, 2**64 - 1)),
    (">2h x ?c", (1, -2, "yes", b"a")),
    ("bi0q", (1, 2)),
    ("!efd", (0.1, 0.1, float("nan"))),
    ("<3e", (65504, 6e-8, -0.0)),
    ("3s4p0s", (b"abcd", b"x", b"")),
    ("<FD", (1j, 2 - 3j)),
]:
    packed = struct.pack(layout, *values)
    print(packed.hex(), struct.calcsize(layout), struct.unpack(layout, packed))

pair = struct.Struct("<hh")
buffer = bytearray(8)
pair.pack_into(buffer, -4, 1, 2)
print(pair, pair.size, buffer, pair.unpack_from(buffer, offset=4), list(pair.iter_unpack(buffer)))

show(
    lambda: struct.pack("y"),
    lambda: struct.pack("3"),
    lambda: struct.pack("i"),
    lambda: struct.pack("i", "a"),
    lambda: struct.pack("<H", -1),
    lambda: struct.pack("f", "a"),
    lambda: struct.pack("<e", 65520),
    lambda: struct.pack("s", "a"),
    lambda: struct.pack("<n", 1),
    lambda: struct.unpack("i", b""),
    lambda: struct.unpack_from("i", b"aaaaa", -1),
    lambda: struct.unpack_from("i", b"a"),
    lambda: struct.pack_into("i", b"aaaa", 0, 1),
    lambda: struct.iter_unpack("i", b"a"),
    lambda: struct.calcsize("9" * 30 + "i"),
    lambda: struct.pack(1),
)
