import copy
import re


def show(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


pattern = re.compile(r"(?P<key>\w+)=(?P<value>\d+)?(;)?")
found = pattern.search("é key= x", 1, 7)
print(pattern, pattern.pattern, pattern.flags, pattern.groups, pattern.groupindex, re.compile("a").groupindex)
print(found, found.group(), found.group(1, "value", 0), found["key"], found[True], found.groups(), found.groups("-"))
print(found.groupdict(), found.groupdict(0), found.span("key"), found.start(2), found.end(), found.regs)
print(found.pos, found.endpos, found.string, found.re is pattern, found.lastindex, found.lastgroup)
print(found.expand(r"\g<key>:\2\n\g<0>"), copy.deepcopy(found) is found, copy.copy(pattern) is pattern)
print(re.compile(pattern) is pattern, re.compile(pattern.pattern) is pattern, re.Pattern[str], re.Match[bytes])
re.purge()
print(re.compile(pattern.pattern) == pattern, {pattern: 1}[re.compile(pattern.pattern)], pattern != re.compile("a"))
print(re.match(".*", "a" * 80), len(repr(re.compile("a" * 300))), re.compile(b"a", re.I | re.S | 4096))

print(pattern.findall("a=1;b="), re.findall("(a)|b", "ab"), re.findall(b"a.", bytearray(b"abac")))
print(re.split(r"\W+", ",a, b,"), re.split(r"(,)|(;)", "a,b;c"), re.split(",", "a,b,c", maxsplit=1))
print(re.split(r"\b", "a bc"), re.split("x*", "axb"), re.split(b",", b"a,b"), re.split(",", "a,b", maxsplit=-1))
print(re.sub("x*", "-", "abxd"), re.subn("a", "é", "banana", count=2), re.sub("(a)|b", r"[\1]", "ab"))
print(re.sub("(a)", r"\g<1>0\\\-\101\0", "a").encode(), re.sub(b"(\xff)", b"\\1\xfe", b"a\xff"))
print(re.sub(r"\w", lambda found: f"{found.start()}{found[0]}", "é à b"), re.sub("a", lambda found: None, "bab"))
print(re.sub(r"\w+", lambda word: re.sub("a", "o", word[0]), "banana bar"))
print(re.escape("a-b_c é.*\n#&~/:"), re.escape(b"a.\xff"))
scanner = re.compile(r"\d+|\s").scanner("12 3x4")
print([found[0] for found in iter(scanner.match, None)], scanner.search())
print(re.Scanner([(r"\d+", lambda _, text: int(text)), (r"\+", "plus"), (r"\s+", None)]).scan("1 + 22 ?"))

flags = re.M | re.I
print(flags, int(flags), flags.name, flags.value, list(flags), len(flags), re.I in flags, flags & re.S, 8 | re.A)
print(re.I is re.IGNORECASE, re.RegexFlag(2) is re.I, re.RegexFlag["S"], re.RegexFlag.X, ~re.I, flags ^ re.M)
print(list(re.RegexFlag), re.RegexFlag(4096), re.RegexFlag(4098), f"{re.I} {re.I:d}", bool(re.NOFLAG), re.I + 1)

show(lambda: found.group(4))
show(lambda: found.start("other"))
show(lambda: re.match("a", None))
show(lambda: re.match("a", b"a"))
show(lambda: re.match(b"a", "a"))
show(lambda: re.compile(1))
show(lambda: re.compile("a", "i"))
show(lambda: re.compile(pattern, re.I))
show(lambda: re.sub("a", "b"))
show(lambda: re.sub("a", 1, "a"))
show(lambda: re.sub("a", lambda found: 1, "bab"))
show(lambda: re.sub(b"a", "x", b"bab"))
show(lambda: pattern.match("a", None))
show(lambda: re.compile("a", re.L))
show(lambda: re.compile(b"a", re.U))

matches = re.finditer(".", "abcd")
twin = copy.copy(matches)
print(next(matches)[0], next(twin)[0], [found[0] for found in matches], list(twin))
