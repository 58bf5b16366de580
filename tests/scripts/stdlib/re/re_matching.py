import re

CASES = [
    (r"a$", "a\n"), (r"a\Z", "a\n"), (r"a\z", "ba"), (r"(?m)^\w+$", "one\ntwo three\nfour"), (r"x*", "abxd"),
    (r"\b|\w+", "a::bc"), (r"\B", ""), (r"(a|ab)(c|bcd)(d*)", "abcd"), (r"(a*)*", "aab"), (r"(a*)+?b", "aab"),
    (r"(?:(a)|b)*", "ab"), (r"((a)|(b))+", "ab"), (r"(a)(b)?", "a"), (r"(?:a{2}){2,3}", "a" * 7), (r"a{,2}", "aaa"),
    (r"a{}|b{1|c{,}", "a{} b{1 cc"), (r"<.*?>", "<a><é>"), (r"<.{1,2}?>", "<abc><ab>"), (r"a*+a", "aaa"),
    (r"(?>a|ab)c", "abc ac"), (r"(?:ab?){2}+b", "abab"), (r"(?<=\$)\d+(?!\.)", "$12. $7"), (r"(?<!é)x", "éx ax"),
    (r"(?=(\w+))\1:", "abc:"), (r"(?!(a)b)(\w)", "ab ac"), (r"(\w)\1", "aa éé ab"), (r"(?i)(é)\1", "éÉ"),
    (r"(<)?\w+(?(1)>|$)", "<a> b"), (r"(?P<q>['\"]).*?(?P=q)", "'a\"b' \"c\""), (r"(?s).+", "a\nb"),
    (r"(?x) a \  b  # note" "\n" r" [ #]", "a b#"), (r"(?i:a)b(?#note)", "Ab AB"), (r"(?i)a(?-i:b)", "Ab AB"),
    (r"[]a-]+", "]a-b"), (r"[^]\d]+", "a]1b"), (r"[\w.+-]+@\w+", "x é.b+c@d e@"), (r"\w+", "naïve ١٢ a_b"),
    (r"(?a)\w+", "naïve"), (r"\d+", "12 ١٢ ²"), (r"\s+", "a\x1c\xa0b"), (r"(?a)\s+", "a\x1c\xa0 b"),
    (r"(?i)[a-z]+", "Kſİı É"), (r"(?ia)k", "KK"), (r"(?i)σ+", "Σσς"), (r"(?i)ß", "ẞ ss"), (r"(?i)[^É]", "éa"),
    (r"\x41\u00e9\U0001F600\N{SNAKE}\101\0[\b]", "Aé😀🐍A\0\b"), (r"[\ud800-\udfff]|\udc00", "a😀"),
    (rb"\w+\xff", b"ab\xff \xe9\xff"), (rb"(?i)[\x80-\xff]A", b"\xe9a"), (rb"(?L)\bx", b"\xe9x"),
]
for pattern, text in CASES:
    print(ascii(pattern), [(found.regs, found.lastindex) for found in re.finditer(pattern, text)])

print(re.fullmatch("a|ab", "ab"), re.fullmatch("a*?", "aa"), re.fullmatch("a", "a\n"), re.match("b", "ab"))
word = re.compile(r"\b\w+$|^.")
for text in ("ab cd ef", "éb çd èf"):
    for bounds in [(1,), (3, 5), (-4, 99), (4, 5), (6, 2)]:
        print(word.search(text, *bounds), word.match(text, *bounds), word.findall(text, *bounds))
print(re.match("(?:a|b)*c", "ab" * 20_000 + "c").end(), re.search(r"\w+@", "a" * 50_000))
