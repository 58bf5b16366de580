"""A codec, chosen by the first line, and data. Decoding it in two pieces must give what decoding it at once does."""

import codecs

NAMES = "gb2312 gbk gb18030 big5 cp950 shift_jis cp932 euc_jp euc_kr cp949 iso2022_jp idna punycode".split()


def check(first: bytes, rest: bytes) -> None:
    name, cut = NAMES[sum(first[:1]) % len(NAMES)], len(first)
    errors = "replace" if name in NAMES[:-3] else "strict"
    try:
        text = rest.decode(name, errors)
        text.encode(name, errors)
    except UnicodeError:
        return
    if name != "punycode":
        assert "".join(codecs.iterdecode([rest[:cut], rest[cut:]], name, errors)) == text
