def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


for text in [
    "hello wORLD",
    "they're 1st",
    "Straße",
    "ΟΔΟΣ ΟΔΟΣ.Σ Σ",
    "ǆungla ǅ",
    "İﬁ",
    "ŉ ᾳ",
    "Ꭰꭰ",
    "\ua7ce\ua7cf",
    "",
]:
    print(text.lower(), text.upper(), text.title(), text.capitalize(), text.swapcase(), text.casefold(), sep="|")

kinds = [str.isalpha, str.isalnum, str.isdecimal, str.isdigit, str.isnumeric, str.isspace, str.islower, str.isupper]
kinds += [str.istitle, str.isprintable, str.isidentifier, str.isascii]
for text in [
    "",
    "abc",
    "A1",
    "Ab Cd",
    "12",
    "٣",
    "²",
    "½",
    "五",
    " \x1c",
    "\u200b",
    "_é",
    "ǅ",
    "ª",
    "ⓐ",
    "\ua7ce",
    "a-b",
]:
    print(ascii(text), "".join("x" if kind(text) else "." for kind in kinds))

show(
    lambda: "it's",
    lambda: 'say "hi"',
    lambda: "'\"",
    lambda: "\\\t\n\r\0\x7f\xa0\xad",
    lambda: "é\u200b🐍\U000e0001",
    lambda: ascii(["é", "€", "🐍"]),
)
show(
    lambda: chr(97),
    lambda: chr(0x1F40D),
    lambda: ord("é"),
    lambda: ord(b"a"),
    lambda: chr(-1),
    lambda: chr(2**70),
    lambda: chr("a"),
    lambda: ord("ab"),
    lambda: ord(1),
    lambda: ord(b""),
)
