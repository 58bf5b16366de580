"""A layout, and bytes to unpack by it. Packing them again must give the same values."""

import struct


def check(first: bytes, rest: bytes) -> None:
    try:
        layout = struct.Struct(first)
    except struct.error:
        return
    if layout.size > 4096:
        return
    padded = rest.ljust(layout.size, b"\x7f")
    values = layout.unpack_from(padded)
    packed = layout.pack(*values)
    assert len(packed) == layout.size == struct.calcsize(first)
    assert repr(layout.unpack(packed)) == repr(values)
    buffer = bytearray(layout.size + 3)
    layout.pack_into(buffer, 3, *values)
    assert buffer[3:] == packed
    for attempt in (lambda: list(layout.iter_unpack(rest)), lambda: layout.pack(*reversed(values))):
        try:
            attempt()
        except (struct.error, OverflowError):
            pass
