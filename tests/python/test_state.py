"""Checkpoints."""

import pytest

from interpretthis import STATE_FORMAT_VERSION, Config, Interpreter, StateFormatError

CASES = {
    "scalars": (
        "x = [None, True, -3, 2**100, -(2**70), 1.5, float('inf'), -0.0, 2j, 'é', b'\\0', bytearray(b'a'), ...]",
        "print(x)",
    ),
    "containers": (
        "x = {1: (2, [3]), (4, 5): {6}, 'a': frozenset({7})}\n"
        "y = range(1, 9, 2), slice(1)\nrows = [{'a': n} for n in 'xy']",
        "rows[0]['b'] = 1\nprint(x, y, x[4, 5], rows)",
    ),
    "aliases and cycles": ("a = []\nb = (a, a)\na.append(b)", "print(b[0] is a is b[1], a[0] is b, a)"),
    "functions": (
        "def f(a: int, b=[], *, c=3) -> str:\n    'doc'\n    b.append(a)\n    return b, c\n"
        "f(1)\nf.tag = 1\ng = lambda: f",
        "print(f(2), f.__doc__, f.tag, g() is f, f.__annotations__)",
    ),
    "closures": (
        "def make():\n    n = 0\n    def up():\n        nonlocal n\n        n += 1\n"
        "    return up, lambda: n\nup, get = make()\nup()",
        "up()\nprint(get())",
    ),
    "classes": (
        """
class A:
    __slots__ = ('x',)
    def __init__(self, x): self.x = x
    def __hash__(self): return hash(self.x)
    def __eq__(self, other): return self.x == other.x
    @property
    def double(self): return 2 * self.x
    @classmethod
    def make(cls): return cls(5)
    @staticmethod
    def one(): return 1
class B(A):
    def __init__(self, x):
        super().__init__(x)
        self.me = self
b = B(2)
table, method = {b: 'found'}, b.make
""",
        "print(b.double, b.me is b, table[A(2)], method().x, B.one(), isinstance(b, A), B(7).x)",
    ),
    "subclasses of built-ins": (
        "class L(list): pass\nclass E(KeyError): pass\nx = L([1])\nx.note = 'n'\n"
        "try:\n    raise E('k') from OSError(2, 'gone')\n"
        "except E as error:\n    kept = error",
        "print(x, x.note, repr(kept), kept.__cause__, kept.__cause__.errno)",
    ),
    "builtins and modules": (
        "import math\nfrom math import sqrt\nitems = []\nthings = [len, int, str.upper, ValueError, items.append]",
        "things[4](1)\nprint(math.pi, sqrt(4), things[:4], items)",
    ),
    "module state": (
        "import decimal, random\nrandom.seed(1)\nrandom.random()\ndecimal.getcontext().prec = 5",
        "print(random.random(), decimal.Decimal(1) / 3)",
    ),
    "library values": (
        """
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass, field
from datetime import date, datetime, timezone
from decimal import Decimal
from enum import Enum
from fractions import Fraction
@dataclass(order=True)
class Row:
    n: int
    tags: list = field(default_factory=list)
class Color(Enum):
    RED = 1
Point = namedtuple('Point', 'x y')
groups = defaultdict(list, a=[1])
x = [Row(1), Color.RED, Point(1, 2), Counter('aab'), deque([1], 3), date(2026, 1, 2), Decimal('1.10'), Fraction(1, 3)]
when = {datetime(2026, 1, 2, tzinfo=timezone.utc): 1}
""",
        "print(x, x[0] < Row(2), x[1] is Color(1), x[2].y, groups['b'], groups, when)",
    ),
}


def moved(interpreter):
    later = Interpreter()
    later.import_state(interpreter.export_state())
    return later


@pytest.mark.parametrize(("setup", "use"), CASES.values(), ids=CASES)
def test_a_moved_interpreter_goes_on_as_the_original_does(setup, use):
    original = Interpreter()
    original.execute(setup).check()
    later = moved(moved(original))
    assert later.state_keys() == original.state_keys()
    assert later.execute(use).check().stdout == original.execute(use).check().stdout


def test_deep_data_needs_no_recursion():
    original = Interpreter()
    original.execute("x = ()\nfor _ in range(50_000):\n    x = ({1: x},)").check()
    code = "n = 0\nwhile x:\n    x, n = x[0][1], n + 1\nn"
    assert moved(original).execute(code).check().value == 50_000


def test_tools_are_bound_again_by_name():
    original = Interpreter(tools={"ask": lambda: "old"})
    original.execute("alias = ask").check()
    assert moved(original).execute("alias()", tools={"ask": lambda: "new"}).check().value == "new"


def test_what_cannot_be_saved_is_named():
    interpreter = Interpreter()
    interpreter.execute("rows = [(n for n in 'ab')]").check()
    with pytest.raises(StateFormatError, match="'rows' holds a 'generator'"):
        interpreter.export_state()


def test_a_damaged_checkpoint_is_refused_and_changes_nothing():
    interpreter = Interpreter()
    interpreter.execute("x = [1, 'two']").check()
    blob = interpreter.export_state()
    interpreter.execute("x = 'kept'").check()
    flipped = [blob[:at] + bytes([blob[at] ^ 1]) + blob[at + 1 :] for at in range(len(blob))]
    for damaged in [*flipped, *(blob[:length] for length in range(len(blob))), blob + b"\0"]:
        with pytest.raises(StateFormatError):
            interpreter.import_state(damaged)
    assert interpreter.get_variable("x") == "kept"


def test_an_unknown_version_is_reported():
    blob = Interpreter().export_state()
    with pytest.raises(StateFormatError) as caught:
        Interpreter().import_state(blob[:8] + (99).to_bytes(4, "little") + blob[12:])
    assert (caught.value.found, caught.value.expected) == (99, STATE_FORMAT_VERSION)


def test_the_importer_applies_its_own_limits_and_policy():
    large, lax = Interpreter(), Interpreter(config=Config(strict=False))
    large.execute("x = list(range(200_000))").check()
    lax.execute("def peek(x):\n    return x.__dict__").check()
    with pytest.raises(StateFormatError, match="max_memory_bytes"):
        Interpreter(config=Config(max_memory_bytes=1 << 20)).import_state(large.export_state())
    with pytest.raises(StateFormatError, match="__dict__"):
        moved(lax)
