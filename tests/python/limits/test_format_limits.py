"""`re`, `json`, `csv` and `io` stay within the limits, and their objects survive a checkpoint."""

import pytest

from interpretthis import Config, Interpreter, LimitExceededError

IMPORTS = "import csv, io, itertools, json, re\n"


def run(code):
    return Interpreter(config=Config(max_operations=300_000, max_memory_bytes=4 << 20)).execute(IMPORTS + code)


@pytest.mark.parametrize(
    ("code", "limit"),
    [
        ('re.match("(a+)+$", "a" * 50 + "b")', "max_operations"),
        (r're.search(r"(a*)(a*)\2\1[bc]", "a" * 5000)', "max_operations"),
        (r're.findall(r"\w+;|\w", "a" * 30000)', "max_operations"),
        ('re.match("(?:){4294967294}", "")', "max_operations"),
        ('re.compile("(?i)" + "".join(f"[{chr(n)}-\\U0010ffff]" for n in range(200, 900)))', "max_operations"),
        ('re.match("(?:(a)|ab)*c", "a" * 1000000)', "max_memory_bytes"),
        ('re.compile("a" * 50000)', "max_memory_bytes"),
        ('re.sub("", "x" * 10000, "a" * 10000)', "max_memory_bytes"),
        ('re.findall("(?=(.*))", "a" * 100000)', "max_memory_bytes"),
        ('json.loads("[" + "[0],{}," * 100000 + "0]")', "max_memory_bytes"),
        ("json.dumps([[1]], indent=10**12)", "max_memory_bytes"),
        ("d = []\nfor _ in range(60): d = [d, d]\njson.dumps(d)", "max_operations"),
        ("next(csv.reader(itertools.chain(['\"'], itertools.repeat(''))))", "max_operations"),
        ("csv.writer(io.StringIO()).writerow(itertools.repeat('x' * 1000))", "max_memory_bytes"),
        ("s = io.StringIO(); s.seek(2**62); s.write('a')", "max_memory_bytes"),
        ("s = io.BytesIO(); s.seek(2**63 - 1); s.write(b'a')", "max_memory_bytes"),
    ],
)
def test_runaway_is_stopped(code, limit):
    error = run(code).error
    assert isinstance(error, LimitExceededError)
    assert error.limit_name == limit


@pytest.mark.parametrize(
    "code",
    [
        're.compile("(" * 5000 + ")" * 5000)',
        'json.loads("[" * 50000)',
        "json.dumps(1j, default=lambda number: [number + 1])",
    ],
)
def test_depth_is_a_recursion_error(code):
    result = Interpreter().execute(f"{IMPORTS}try:\n    {code}\nexcept RecursionError:\n    print('caught')")
    assert result.stdout == "caught\n"


@pytest.mark.parametrize(
    "code",
    [
        r're.search(r"\w+@", "a" * 300000) is None',
        'sum(found.end() > 0 for found in re.finditer("é", "é " * 20000)) == 20000',
        "all(re.match(f'a{n}', f'a{n}') for n in range(5000))",
        "all(json.loads(f'{{\"key {n}\": 1}}') for n in range(10000))",
    ],
)
def test_ordinary_work_is_linear_and_caches_are_bounded(code):
    assert run(code).value is True


@pytest.mark.parametrize("code", ["re.compile('a', re.DEBUG)", "io.FileIO('a')"])
def test_unsupported_features_say_so(code):
    assert "CONFORMANCE.md#" in str(run(code).error)


def test_objects_survive_a_checkpoint():
    setup = """
flags = re.I | re.M
pattern = re.compile(r"(?P<word>\\w+)(!)?", flags)
matches = pattern.finditer("é öl ça", 1)
found = next(matches)
rows = csv.DictReader(io.StringIO("a;b\\n1;2\\n3;4\\n"), delimiter=";")
first = next(rows)
out = io.StringIO()
writer = csv.DictWriter(out, ["a", "b"], dialect="unix")
writer.writeheader()
with io.BytesIO(b"x") as closed:
    pass
lines = io.TextIOWrapper(io.BytesIO(b"a\\nb\\n"), "utf-8")
lines.readline()
decoder, encoder = json.JSONDecoder(parse_int=str), json.JSONEncoder(indent=1)
"""
    use = """
writer.writerows(rows)
print(flags, pattern, found, found.regs, found.lastgroup, found.pos, list(matches), rows.line_num, out.getvalue())
print(closed.closed, lines.read(), encoder.encode(decoder.decode("[1]")))
"""
    original, restored = Interpreter(), Interpreter()
    assert original.execute(IMPORTS + setup).ok
    restored.import_state(original.export_state())
    expected, result = original.execute(use), restored.execute(use)
    assert result.ok, result.error
    assert result.stdout == expected.stdout


def test_scanstring_places_an_unterminated_string_that_follows_a_wide_character():
    error = Interpreter().execute("import json.decoder\njson.decoder.scanstring('é€😀', 2)").error
    assert error.message == "Unterminated string starting at: line 1 column 2 (char 1)"
