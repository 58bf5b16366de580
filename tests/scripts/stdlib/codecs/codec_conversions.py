def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


import codecs

names = [
    "utf-8",
    "UTF8",
    "utf-8-sig",
    "utf-16",
    "utf-16-be",
    "UTF_32",
    "utf-32le",
    "ascii",
    "iso-8859-1",
    "windows-1252",
]
for name in names + ["cp437", "koi8-r", "mac-roman", "unicode_escape", "raw_unicode_escape"]:
    data = "a\\é€я🐍\n".encode(name, "replace")
    print(codecs.lookup(name).name, data, ascii(data.decode(name)))

for errors in "strict", "ignore", "replace", "backslashreplace", "xmlcharrefreplace", "namereplace", "other":
    show(lambda: "a€\x80é".encode("ascii", errors), lambda: b"a\xff\xe2\x82b\xf0\x9f".decode("utf-8", errors))

try:
    b"ab\x81".decode("cp1252")
except UnicodeDecodeError as error:
    print(error.encoding, error.object, error.start, error.end, error.reason, error.__notes__)

show(
    lambda: b"\xe2\x82".decode(),
    lambda: b"\xed\xa0\x80".decode(),
    lambda: b"\xfe\xff\0a\0".decode("utf-16"),
    lambda: b"\0\xd8aa".decode("utf-16-le"),
    lambda: b"\0\xdc".decode("utf-16"),
    lambda: b"aaaa".decode("utf-32-be"),
    lambda: "a€€b".encode("latin1"),
    lambda: "Ā".encode("cp1252"),
    lambda: "a".encode("nope"),
    lambda: "a".encode("hex"),
    lambda: "a".encode(None),
    lambda: b"".decode("nope"),
)
show(
    lambda: rb"\x41\101\u20ac\N{em dash}\t".decode("unicode_escape"),
    lambda: rb"\x1g".decode("unicode_escape"),
    lambda: rb"\N{zz}".decode("unicode_escape"),
    lambda: rb"\U00110000".decode("raw_unicode_escape"),
)
show(
    lambda: codecs.encode("Hello", "rot13"),
    lambda: codecs.encode(b"a", "hex"),
    lambda: codecs.decode(b"YQ==\n", "base64"),
    lambda: codecs.decode("a\\n", "unicode_escape"),
    lambda: codecs.BOM_UTF8,
    lambda: codecs.getencoder("utf-8")("é"),
    lambda: codecs.encode(1),
    lambda: codecs.decode("a"),
)
for name in "utf-8", "utf-8-sig", "utf-16", "utf-32-be":
    pieces = list(codecs.iterencode(["aé", "🐍"], name))
    print(pieces, list(codecs.iterdecode((bytes([byte]) for byte in b"".join(pieces)), name)))
