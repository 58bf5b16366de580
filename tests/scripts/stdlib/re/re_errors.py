import re

PATTERNS = r"""
( ) (a|b)) [ [^ [a- [b-a] [\w-b] [\x42-\x41] * a** a{2,1} a{4294967295} ^* \ a\ \q [\9] \1 (a\1) \567 \x1 \u12
\U00110000 \N \N{ \N{NOPE} (? (?z) (?P (?Px (?P< (?P<a (?P<1>) (?P<a>)(?P<a>) (?P=a) (?P<a>(?P=a)) (?#a (?< (?<a>)
(?<=a*) (?<=(a)\1) (?(0)a) (?(2)a)() ()(?(1)a|b|c) (?(a)) a(?i) (?i (?iz) (?-i) (?- (?i-i:a) (?au) (?L) (?-a:b)
"""
for pattern in [*PATTERNS.split(), "a\nb(", b"(?P<\xe9>a)", rb"\u00e9", b"(?u)"]:
    try:
        re.compile(pattern)
    except (re.error, OverflowError) as error:
        print(repr(pattern), type(error).__name__, error)

for template in r"\ \q \2 \18 \g \g< \g<a \g<2> \g<-1> \g<b> \400".split():
    try:
        re.sub("(?P<a>x)", template, "")
    except (re.PatternError, IndexError) as error:
        print(template, type(error).__name__, error)

try:
    re.compile("é\n (")
except re.error as error:
    print(repr(error), error.msg, repr(error.pattern), error.pos, error.lineno, error.colno)
print(repr(re.error("plain")), re.error("plain").lineno, re.error)
