from array import array
from operator import eq, ge, gt, le, lt, ne


class Lender:
    def __buffer__(self, flags):
        return memoryview(b"ac")


def outcome(test, left, right):
    try:
        return str(test(left, right))[0]
    except TypeError:
        return "-"


values = {
    "bytes": b"ac",
    "bytearray": bytearray(b"ac"),
    "shorter": bytearray(b"a"),
    "view": memoryview(b"ac"),
    "view with gaps": memoryview(b"abc")[::2],
    "array": array("B", b"ac"),
    "later array": array("B", b"b"),
    "lender": Lender(),
    "str": "ac",
}
for name, left in values.items():
    rows = ["".join(outcome(test, left, right) for test in (eq, ne, lt, le, gt, ge)) for right in values.values()]
    print(name, *rows)

# A bytearray sees the bytes of wider items.
wide = array("H", [0x6361])
print(bytearray(b"ac") == wide, wide == bytearray(b"ac"), bytearray(b"ab") < wide, b"ac" == wide)
print(wide in [bytearray(b"ac")], [wide] == [bytearray(b"ac")])
