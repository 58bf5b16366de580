def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


for kind in bytes, bytearray:
    data = kind(b" Hello,\twORLD\xff\n")
    show(lambda: kind(), lambda: kind(2), lambda: kind(range(3)), lambda: kind("é", "utf-16-be"), lambda: kind(b"'"))
    show(lambda: (data[1], data[-2], data[1:6], data[::-3], len(data), list(data[:2]), 255 in data, b"wOR" in data))
    show(lambda: (data.lower(), data.upper(), data.title(), data.swapcase(), data.strip().capitalize()))
    show(lambda: (data.split(), data.rsplit(b"l", 1), data.splitlines(), data.partition(b","), data.strip(b" \n\xff")))
    show(
        lambda: (
            data.find(108),
            data.rfind(b"l"),
            data.count(b""),
            data.startswith((b"x", b" H")),
            data.endswith(b"\n"),
        )
    )
    show(lambda: (data.replace(b"l", b"LL"), data.expandtabs(3), data[:3].center(6, b"\xff"), kind(b"-1").zfill(4)))
    show(lambda: (data.translate(kind.maketrans(b"lo", b"01"), b" \xff"), kind(b"-").join([b"a", bytearray(b"b")])))
    show(lambda: (data.hex(), data[:5].hex(":", 2), data[:5].hex(b"-", -2), kind.fromhex(" 0a FF"), kind(b"ab") * 2))
    show(lambda: (kind(b"Ab").istitle(), kind(b"a\xc9").islower(), kind(b"\xe9").isalpha(), kind(b"\x1c").isspace()))
    show(lambda: (data == bytes(data), data < b"a", data == "a", kind(b"a") + memoryview(b"b")))
    show(
        lambda: kind("a"),
        lambda: kind(1, "a"),
        lambda: kind(-1),
        lambda: kind(1.0),
        lambda: kind([256]),
        lambda: kind(["a"]),
    )
    show(lambda: data[99], lambda: data["a"], lambda: data + "a", lambda: "a" in data, lambda: 300 in data)
    show(lambda: data.find("a"), lambda: data.index(b"z"), lambda: data.startswith("a"), lambda: data.split("a"))
    show(lambda: data.center(30, b"ab"), lambda: data.join(["a"]), lambda: data.translate(b"a"), lambda: data.hex("ab"))
    show(lambda: kind.fromhex("a"), lambda: kind.fromhex("ag"), lambda: kind.fromhex(1), lambda: {data: 1}[bytes(data)])
