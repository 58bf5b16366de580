def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


import unicodedata as database

print(database.unidata_version)
for character in "a5é½²٣Ⅻ五(\u0301ﬁ각🐍\0\ua7ce":
    print(
        ascii(character),
        database.name(character, None),
        database.category(character),
        database.bidirectional(character),
        database.east_asian_width(character),
        database.mirrored(character),
        database.combining(character),
        database.decomposition(character),
        [value(character, None) for value in (database.decimal, database.digit, database.numeric)],
    )
for form in "NFC", "NFD", "NFKC", "NFKD":
    print(ascii(database.normalize(form, "é e\u0301 ﬁ² 각 q\u0307\u0323 \ua7f1")), database.is_normalized(form, "é"))

show(
    lambda: database.lookup("em dash"),
    lambda: database.lookup("LINE FEED"),
    lambda: database.lookup("HANGUL SYLLABLE GAG"),
    lambda: database.lookup("EMDASH"),
    lambda: database.lookup("-"),
    lambda: database.name("\0"),
    lambda: database.digit("a"),
    lambda: database.category("ab"),
    lambda: database.category(1),
    lambda: database.name(""),
    lambda: database.normalize("X", "a"),
)
