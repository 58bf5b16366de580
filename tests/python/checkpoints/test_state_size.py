"""Whatever fits in an interpreter exports, and loads under the same limits without growing."""

import os
import random

import pytest

from interpretthis import Config, Interpreter, LimitExceededError

SETUP = """
import asyncio, collections, copy, csv, dataclasses, datetime, decimal, enum, fractions, functools, hashlib, io
import ipaddress, itertools, json, pathlib, random, re, struct, types, uuid, zoneinfo
D = decimal.Decimal
class Plain:
    def __init__(self, count):
        self.a = count
        if count > 1:
            self.b = self.c = self.d = self.e = count
    def method(self): pass
class Slotted:
    __slots__ = ("a", "b")
    def __init__(self, a): self.a = self.b = a
class Keyed:
    def __init__(self, a): self.a = a
    def __hash__(self): return self.a
@dataclasses.dataclass
class Row:
    a: object
    b: object = None
Pair = collections.namedtuple("Pair", "a b")
Day = enum.Enum("Day", "MON TUE WED THU FRI")
def counting(n):
    while True: yield n
def closure(n): return lambda: n
def started(generator):
    next(generator)
    return generator
def caught(n):
    try: raise ValueError(n)
    except ValueError as error: return error
def changed(table, key):
    table[key] = None
    return table
def filled(stream, content):
    stream.write(content)
    return stream
def cached(n):
    function = functools.cache(abs)
    for each in range(20): function(each)
    return function
KEYS = {
    "ints": range(12), "texts": [f"key {n}" for n in range(12)], "many": [f"key {n}" for n in range(90)],
    "floats": [n / 2 for n in range(12)], "pairs": [(n, n) for n in range(12)], "members": list(Day),
    "dates": [datetime.date(2026, n, 1) for n in range(1, 13)], "objects": [Keyed(n) for n in range(12)],
}
TABLES = {name: dict.fromkeys(keys, 0) for name, keys in KEYS.items()}
WIDE, PATH, TEXT = Plain(2), pathlib.PurePath("a/b/c/d/e/f/g.txt"), "some words of a longer text " * 40
HEADER = [f"column {n}" for n in range(100)]
RECORDS = json.dumps([dict.fromkeys(HEADER, 1)] * 10)
"""

# Expressions of `n`.
MAKERS = [
    *(f"TABLES[{name!r}].copy()" for name in "ints texts many floats pairs members dates objects".split()),
    *(f"dict.fromkeys(KEYS[{name!r}])" for name in ("ints", "many", "objects")),
    "{n: n}",
    "{'a': n, 'b': n}",
    "{1: n, 2: n}",
    "changed({'a': n}, 'b')",
    "changed(TABLES['many'].copy(), n).copy()",
    "{f'{n} {m}': m for m in range(22)}.copy()",
    "json.loads(RECORDS)",
    "list(csv.DictReader([','.join('1' * 100)] * 3, HEADER))",
    "collections.Counter(TABLES['ints'])",
    "collections.OrderedDict(TABLES['texts'])",
    "collections.defaultdict(int, TABLES['ints']).copy()",
    "collections.deque(range(n % 40))",
    "collections.deque([n]).copy()",
    "D(n)",
    "D(n) / 7",
    "D('7' * 3000).copy_negate()",
    "decimal.Context(prec=5)",
    "fractions.Fraction(n, 7)",
    "n / 3",
    "complex(n, 1)",
    "7**90 + n",
    "str(n)",
    "TEXT + str(n)",
    "'é' * 5000 + str(n)",
    "TEXT.encode() + b'.'",
    "bytearray(n % 300)",
    "[]",
    "[n] * (n % 9)",
    "(n,) * (n % 9)",
    "{n}",
    "frozenset(range(n % 30))",
    "set(KEYS['objects'])",
    "range(n)",
    "slice(n)",
    "object()",
    "Plain(n % 3)",
    "copy.copy(WIDE)",
    "Slotted(n)",
    "Row(n)",
    "Pair(n, n)",
    "types.SimpleNamespace(a=n, b=n)",
    "type('Made', (Plain,), {})",
    "WIDE.method",
    "closure(n)",
    "functools.partial(max, n, key=abs)",
    "cached(n)",
    "counting(n)",
    "started(counting(n))",
    "(m for m in TEXT)",
    "enumerate(TEXT)",
    "itertools.count(n)",
    "itertools.tee(TEXT)",
    "itertools.product(HEADER, repeat=5)",
    "TABLES['ints'].items()",
    "caught(n)",
    "datetime.date.fromordinal(n + 1)",
    "datetime.datetime.fromtimestamp(n, zoneinfo.ZoneInfo('Europe/Paris'))",
    "datetime.timezone(datetime.timedelta(seconds=n % 999))",
    "uuid.UUID(int=n)",
    "ipaddress.ip_address(n)",
    "ipaddress.ip_network(n)",
    "PATH / str(n)",
    "PATH.parent",
    "re.search(r'(\\w+) (\\w+)', TEXT)",
    "re.compile(f'a+{n}[b-d]*')",
    "re.finditer('o', TEXT)",
    "struct.Struct('<4i')",
    "hashlib.sha256(b'a')",
    "random.Random(n)",
    "io.StringIO(TEXT)",
    "filled(io.StringIO(), TEXT)",
    "io.BytesIO(TEXT.encode())",
    "asyncio.Queue()",
]


def filled_with(makers, limit):
    """An interpreter that holds as many of these as fit, in turns."""
    interpreter = Interpreter(config=Config(max_memory_bytes=limit, max_operations=10**10, max_while_iterations=None))
    interpreter.execute(SETUP).check()
    appends = "".join(f"\n    held.append({maker})" for maker in makers)
    result = interpreter.execute(f"held = []\nfor n in range(10**9):{appends}")
    assert isinstance(result.error, LimitExceededError) and result.error.limit_name == "max_memory_bytes"
    return interpreter


def assert_loads_within_the_bound(interpreter):
    size, later = interpreter.accounted_bytes(), Interpreter(config=interpreter.config)
    later.import_state(interpreter.export_state())
    assert later.accounted_bytes() <= 1.2 * size
    # The last item may have left no room at all, so each first lets go of the others.
    for look in (
        "len(held)",
        "held.reverse()\nwhile len(held) > 5: held.pop()",
        "[type(each).__name__ for each in held]",
    ):
        assert later.execute(look).check().value == interpreter.execute(look).check().value


@pytest.mark.parametrize("maker", MAKERS)
def test_an_interpreter_that_is_full_of_one_thing_loads(maker):
    """Set STATE_MIB for a larger one."""
    assert_loads_within_the_bound(filled_with([maker], int(os.environ.get("STATE_MIB", 3)) << 20))


@pytest.mark.parametrize("seed", range(int(os.environ.get("STATES", 25))))
def test_a_random_state_loads(seed):
    """Set STATES for a longer search."""
    choices = random.Random(seed)

    def expression(depth):
        if depth == 0 or choices.random() < 0.3:
            return f"({choices.choice(MAKERS)})"
        shape = choices.choice(
            ["[{}, {}]", "({}, {})", "Row({}, {})", "{{'x': {}, n: {}}}.copy()", "[{}] * 3 + [{}]", "closure([{}, {}])"]
        )
        return shape.format(expression(depth - 1), expression(depth - 1))

    makers = [expression(2) for _ in range(choices.randint(1, 4))]
    assert_loads_within_the_bound(filled_with(makers, choices.randint(2 << 20, 4 << 20)))


def test_decimals_need_no_room_for_their_texts():
    # Large enough that the fixed allowance for the library does not cover them.
    assert_loads_within_the_bound(filled_with(["D('7' * 3000).copy_negate()"], 24 << 20))


def test_dicts_that_share_their_keys_after_loading_stay_apart():
    first, later = Interpreter(), Interpreter()
    first.execute("tables = [dict.fromkeys(keys, n) for keys in (range(100), [(1,), 2.5]) for n in range(3)]").check()
    later.import_state(first.export_state())
    change = "for n in (0, 4):\n    tables[n]['new'] = 1\n    del tables[n + 1][next(iter(tables[n]))]\ntables"
    assert later.execute(change).check().value == first.execute(change).check().value
