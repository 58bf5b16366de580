import json, re, unicodedata
from urllib.parse import quote

half = json.loads('"cut \\ud83d"')
print(repr(half), len(half), ord(half[-1]), half[-1] == chr(0xD83D), unicodedata.category(half[-1]), half.isprintable())
print(json.dumps(half), ascii(half.upper()), ascii(f"{half:>6}|{0xDC00:c}"), quote(half, errors="surrogatepass"))
print(ascii(sorted(["\U0001f600", "\ue000", "\udfff", "\ud800", "z"])), re.sub("[\ud800-\udfff]", "?", half))
print((half + "\ude00").encode("utf-16", "surrogatepass").decode("utf-16"))
for errors in ("ignore", "replace", "backslashreplace", "xmlcharrefreplace", "surrogatepass"):
    print(half.encode(errors=errors))
print(ascii(name := b"caf\xe9".decode("utf-8", "surrogateescape")), name.encode("utf-8", "surrogateescape"))
def encoded(text):
    return text.encode()
try:
    encoded(half)
except UnicodeEncodeError as error:
    print(error)
