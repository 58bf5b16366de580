def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


class Name(str):
    def shout(self):
        return self.upper() + "!"


class Loud(str):
    def __str__(self):
        return "LOUD"

    def __rmod__(self, other):
        return "reflected"


class Packet(bytes):
    pass


class Buffer(bytearray):
    def __init__(self, size):
        super().__init__(size)
        self.size = size


class Wire:
    def __bytes__(self):
        return b"wire"


name = Name("ada")
show(
    lambda: name.shout(),
    lambda: [type(v).__name__ for v in (name, name[:], name.strip(), name * 1, name + "", str(name), "".join([name]))],
    lambda: {name: 1}["ada"],
    lambda: name == "ada",
    lambda: "b" > name,
    lambda: f"{name:>5}",
    lambda: Name(12),
    lambda: Name(b"a", "ascii"),
)
show(
    lambda: str(Loud("a")),
    lambda: f"{Loud('a')}|{Loud('a'):2}",
    lambda: "%s" % (Loud("a"),),
    lambda: "%s" % Loud("a"),
    lambda: "-".join([Loud("a"), "b"]),
)
show(
    lambda: Packet(b"ab"),
    lambda: type(Packet.fromhex("00")).__name__,
    lambda: type(Packet(b"a")[:]).__name__,
    lambda: Buffer(2),
    lambda: Buffer(2) + b"a",
    lambda: bytes(Wire()),
    lambda: b"%s" % Wire(),
)
show(
    lambda: str(),
    lambda: str(b"a"),
    lambda: str(b"\xc3\xa9", "utf-8"),
    lambda: str(object=b"\xff", errors="replace"),
    lambda: str(1, "a"),
    lambda: str("a", "utf8"),
    lambda: str(b"a", 1),
)
