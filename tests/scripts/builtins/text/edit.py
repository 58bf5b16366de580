def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


show(
    lambda: " \t a b\u00a0\n".strip(),
    lambda: "xxaéxé".strip("éx"),
    lambda: "xax".lstrip("x"),
    lambda: "xax".rstrip("x"),
    lambda: "xx".strip("x"),
    lambda: " a ".strip(""),
    lambda: "test_a".removeprefix("test_"),
    lambda: "a.py".removesuffix(".py"),
    lambda: "a".removesuffix(""),
)
show(
    lambda: "é".center(4, "—"),
    lambda: "ab".center(5),
    lambda: "a".ljust(3, "."),
    lambda: "a".rjust(-1),
    lambda: "-42".zfill(6),
    lambda: "+".zfill(3),
    lambda: "é\tb\n\tc".expandtabs(4),
    lambda: "a\tb".expandtabs(0),
    lambda: "ab" * 3,
    lambda: 2 * "é",
    lambda: "a" * -1,
    lambda: "" * 2**62,
    lambda: "a" * True,
)
show(
    lambda: "banana".replace("an", "ÄN"),
    lambda: "banana".replace("a", "o"),
    lambda: "banana".replace("a", "o", 2),
    lambda: "banana".replace("a", "", count=1),
    lambda: "aé".replace("", "-"),
    lambda: "aé".replace("", "-", 2),
    lambda: "".replace("", "x"),
)
show(
    lambda: ", ".join(["a", "é"]),
    lambda: "-".join("abc"),
    lambda: "".join(str(n) for n in range(3)),
    lambda: "-".join({"k": 1}),
    lambda: "-".join([]),
)
show(
    lambda: "abcé".translate(str.maketrans("ab", "xy", "c")),
    lambda: "abca".translate({97: "<>", 98: None, 99: 0x1F40D}),
    lambda: "\0\1\2".translate(["a", "b"]),
    lambda: str.maketrans({"a": 1, 98: "c"}),
)
show(
    lambda: "a".strip(1),
    lambda: "a".replace(1, 2),
    lambda: "a".replace("a"),
    lambda: "a".center(3, "ab"),
    lambda: "a".center(3, 1),
    lambda: "a".removeprefix(1),
    lambda: "".join(1),
    lambda: "".join(["a", 1]),
    lambda: "a" + 1,
    lambda: "a" * "a",
    lambda: "a" * 2**63,
    lambda: "ab" * 2**62,
    lambda: "a".expandtabs(2**40),
    lambda: "a" < 1,
)
show(
    lambda: str.maketrans(1),
    lambda: str.maketrans("a", ""),
    lambda: str.maketrans(1, ""),
    lambda: "a".translate({97: 1.0}),
    lambda: "a".translate({97: -1}),
    lambda: "a".translate(1),
)
