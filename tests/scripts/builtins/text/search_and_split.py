def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


text = "naïve café, naïve 🐍"
show(
    lambda: text.find("café"),
    lambda: text.rfind("naïve"),
    lambda: text.find("naïve", 1),
    lambda: text.find("🐍", -1),
    lambda: text.index("é", 0, 10),
    lambda: text.rindex("x"),
    lambda: text.count("naïve"),
    lambda: text.count(""),
    lambda: text.count("", 3, 6),
    lambda: "aaaa".count("aa"),
    lambda: "abc".find("", 3),
    lambda: "abc".find("", 4),
    lambda: "abc".rfind("", None, -1),
    lambda: "abc".find("c", -(10**30), 10**30),
    lambda: ("a" * 40 + "ab").find("aab"),
)
show(
    lambda: text.startswith(("x", "naï")),
    lambda: text.endswith("café", 0, 10),
    lambda: "abc".startswith("", 3),
    lambda: "abc".startswith("", 4),
    lambda: "abc".endswith(()),
    lambda: "é" in text,
    lambda: "" in "",
)
show(
    lambda: " a\u2003b\x1fc\n".split(),
    lambda: " a b  c ".split(None, 1),
    lambda: " a b  c ".rsplit(None, 1),
    lambda: "a,b,,c".split(","),
    lambda: "a::b:::c".rsplit("::"),
    lambda: "a,b,c".split(sep=",", maxsplit=1),
    lambda: "".split(),
    lambda: "".split(","),
    lambda: "  a ".split(maxsplit=0),
)
show(
    lambda: "a\nb\r\nc\rd\x0be\x85f\u2028g—h\t©\n".splitlines(),
    lambda: "a\r\n\nb".splitlines(keepends=True),
    lambda: "".splitlines(),
    lambda: "k=v=w".partition("="),
    lambda: "k=v=w".rpartition("="),
    lambda: "k".partition("="),
    lambda: "k".rpartition("="),
)
show(
    lambda: "a".find(1),
    lambda: "a".find(None),
    lambda: "a".find("a", "b"),
    lambda: "a".find(),
    lambda: "a".startswith(1),
    lambda: "a".endswith((1,)),
    lambda: "a".split(1),
    lambda: "a".split(""),
    lambda: "a".split(",", None),
    lambda: "a".partition(1),
    lambda: 1 in "a",
)
