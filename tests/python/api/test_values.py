"""Values on their way into and out of the sandbox."""

import collections
import dataclasses
import enum
import struct
import types
import uuid
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple
from zoneinfo import ZoneInfo

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from interpretthis import Config, Interpreter, SandboxTypeError, ToolError

PARIS = ZoneInfo("Europe/Paris")

EXACT = [
    *(None, True, 0, -(2**63), 2**63, -(7**200), 1.5, -0.0, float("inf"), 1 - 2j, "", "é\0\U0001f600" * 30),
    *(b"\xff", bytearray(b"a"), (), (1, [2]), {1}, frozenset({(1, 2)}), {}, {"a": 1, 2: None}, range(1, 9, 2)),
    *(Decimal("1.10"), Decimal("-0E+3"), Decimal("NaN"), Fraction(-1, 3), uuid.UUID(int=7)),
    *(date(2026, 2, 28), time(1, 2, 3, 4), time(1, tzinfo=UTC), timedelta(-1, 2, 3), datetime(2026, 1, 2, 3)),
    datetime(2026, 1, 2, tzinfo=timezone(timedelta(hours=-5))),
    datetime(2026, 1, 2, tzinfo=timezone(timedelta(hours=1), "CET")),
    datetime(2026, 10, 25, 2, 30, fold=1, tzinfo=PARIS),
]


def inside(code, value):
    interpreter = Interpreter()
    interpreter._stress_collector()
    return interpreter.execute(code, {"value": value}).check().value


@pytest.mark.parametrize("value", EXACT, ids=lambda value: ascii(value)[:40])
def test_a_value_is_the_same_on_both_sides(value):
    shown, returned = inside("repr(value), value", value)
    assert shown == repr(returned) == repr(value)
    assert type(returned) is type(value)


hashables = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text() | st.binary()
nested = st.recursive(
    hashables | st.frozensets(hashables),
    lambda inner: (
        st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.sampled_from("abc") | hashables, inner)
    ),
    max_leaves=15,
)


@settings(derandomize=True, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck))
@given(nested)
def test_a_round_trip_through_a_tool_changes_nothing(value):
    interpreter = Interpreter(tools={"echo": lambda value: value})
    interpreter._stress_collector()
    interpreter.execute("copy = echo(value)", {"value": value}).check()
    assert interpreter.get_variable("copy") == value


def test_records_that_share_their_keys_are_independent():
    records = [{"a": 1, "b": 2}, {"a": 3, "b": 4}, {"b": 5, "a": 6}, {"a": 7, "b": 8}]
    changed = inside("value[0]['c'] = 0\ndel value[1]['a']\nvalue", records)
    assert repr(changed) == repr([{"a": 1, "b": 2, "c": 0}, {"b": 4}, *records[2:]])
    assert records[0] == {"a": 1, "b": 2}


def test_shared_references_and_cycles_are_kept():
    shared = {"items": []}
    loop = (shared, shared)
    shared["items"].append(loop)
    result = Interpreter().execute("a[0] is a[1] is b, b['items'][0] is a, a", {"a": loop, "b": shared})
    is_shared, is_cyclic, copy = result.value
    assert is_shared and is_cyclic
    assert copy is not loop and copy[0] is copy[1] and copy[0]["items"][0] is copy
    assert Interpreter(tools={"same": lambda a, b: a is b}).execute("x = []\nsame(x, x)").value


def test_a_nan_keeps_its_identity_and_its_bits():
    one, other = float("nan"), float("nan")
    count, copy = inside("len(set(value)), value", [one, one, other])
    assert count == 2 and copy[0] is copy[1] is not copy[2]
    assert struct.pack("d", copy[2]) == struct.pack("d", other)


class Colour(enum.Enum):
    RED = 1
    GREEN = 2


class Level(enum.IntEnum):
    HIGH = 3


class Status(str, enum.Enum):  # noqa: UP042
    OPEN = "open"


class Access(enum.Flag):
    READ = 1
    WRITE = 2


class Point(NamedTuple):
    x: int
    y: int


@dataclasses.dataclass(frozen=True)
class Shape:
    corner: Point
    colour: object

    def secret(self):
        raise AssertionError("a script reached the host")


def test_dataclasses_and_named_tuples_arrive_as_data():
    shape = Shape(Point(1, 2), Colour.RED)
    code = """
import dataclasses
a, b = value
x, y = a.corner
repr(a), a.corner.y + x, a == b, len({a, b}), list(dataclasses.asdict(a)), hasattr(a, "secret"), a
"""
    expected = (repr(shape), 3, True, 1, ["corner", "colour"], False, {"corner": (1, 2), "colour": 1})
    assert inside(code, [shape, dataclasses.replace(shape)]) == expected


def test_enums_arrive_as_members():
    code = """
red, green, level, status, access = value
red.name, green.value, red == green, red is type(green).RED, level + 1, status == "open", repr(access)
"""
    members = [Colour.RED, Colour.GREEN, Level.HIGH, Status.OPEN, Access.READ | Access.WRITE]
    assert inside(code, members) == ("RED", 2, False, True, 4, True, "<Access.READ|WRITE: 3>")


def test_the_host_s_classes_keep_their_identity_in_a_checkpoint():
    first, later = Interpreter(), Interpreter()
    first.execute("pass", {"old": Shape(Point(1, 2), Colour.RED)}).check()
    later.import_state(first.export_state())
    code = "old == new, old.colour is new.colour, type(old.corner) is type(new.corner)"
    assert later.execute(code, {"new": Shape(Point(1, 2), Colour.RED)}).check().value == (True, True, True)


def test_pydantic_models_arrive_as_data():
    pydantic = pytest.importorskip("pydantic")

    class User(pydantic.BaseModel):
        name: str
        joined: datetime
        password: str = pydantic.Field(exclude=True)

    user = User(name="Ada", joined="2026-01-02T03:00:00+01:00", password="hunter2")
    assert inside("value.name, hasattr(value, 'password'), value.model_dump()", user) == (
        "Ada",
        False,
        user.model_dump(),
    )


def test_numpy_scalars_arrive_as_plain_values():
    numpy = pytest.importorskip("numpy")
    values = [numpy.int8(1), numpy.float64(0.5), numpy.bool_(True), numpy.str_("a")]
    assert inside("repr(value)", values) == "[1, 0.5, True, 'a']"
    assert inside("repr(value)", numpy.datetime64(1, "ns")) == "np.datetime64('1970-01-01T00:00:00.000000001')"


def test_collections_and_subclasses_arrive():
    class Text(str):
        def __str__(self):
            return "something else"

    values = [collections.Counter("aab"), collections.deque([1], 2), types.MappingProxyType({1: 2}), Text("a")]
    assert inside("repr(value)", values) == "[Counter({'a': 2, 'b': 1}), deque([1], maxlen=2), {1: 2}, 'a']"


def test_library_values_leave_in_plain_forms():
    code = """
import collections, dataclasses, enum
@dataclasses.dataclass
class Node:
    links: list
class Colour(enum.Enum):
    RED = "red"
class Number(int): pass
node = Node([])
node.links.append(node)
[collections.Counter("aa"), collections.defaultdict(list, a=[]), collections.OrderedDict(a=1), collections.deque([1]),
 collections.namedtuple("Point", "x y")(1, 2), Colour.RED, Number(4), node]
"""
    plain = "[{'a': 2}, {'a': []}, {'a': 1}, [1], (1, 2), 'red', 4, {'links': [{...}]}]"
    assert repr(inside(code, None)) == plain


class Seasonal(tzinfo):
    def utcoffset(self, moment):
        return moment and timedelta(hours=moment.month)


@pytest.mark.parametrize(
    ("value", "error", "message"),
    [
        ({"rows": [1, (object(),)]}, TypeError, r"type 'object' cannot enter the sandbox, at v\['rows'\]\[1\]\[0\] "),
        (Shape(Point(1, print), 0), TypeError, r"'builtin_function_or_method' .* at v\.corner\.y "),
        (Shape, TypeError, "type 'type' cannot enter"),
        (datetime(2026, 1, 1, tzinfo=Seasonal()), TypeError, r"'Seasonal' .* at v\.tzinfo "),
    ],
)
def test_what_cannot_enter_is_named_and_placed(value, error, message):
    interpreter = Interpreter()
    with pytest.raises(error, match=message):
        interpreter.execute("pass", {"first": 1, "v": value})
    assert interpreter.state_keys() == []


def test_a_result_that_cannot_enter_ends_the_run():
    interpreter = Interpreter(tools={"fetch": lambda: {"socket": object()}})
    result = interpreter.execute("try: fetch()\nexcept BaseException: print('caught')")
    assert isinstance(result.error, ToolError) and result.stdout == ""
    assert all(part in result.error.message for part in ("did run", "fetch(...)['socket']", "converters="))


def test_what_cannot_leave_is_named_and_placed():
    interpreter = Interpreter(tools={"send": lambda data: None})
    result = interpreter.execute("class Own:\n    def __repr__(self): return 'own'\ndata = {'rows': [Own()]}\ndata")
    assert result.value == {"rows": ["own"]}
    with pytest.raises(TypeError, match=r"type 'Own' cannot leave the sandbox, at data\['rows'\]\[0\] "):
        interpreter.get_variable("data")
    error = interpreter.execute("send(data)").error
    assert isinstance(error, SandboxTypeError) and "at send() argument data['rows'][0] " in error.message


def test_only_the_part_of_a_script_s_value_that_cannot_leave_becomes_its_repr():
    code = """
import dataclasses, enum
Key, member = dataclasses.make_dataclass("Key", ["n"], frozen=True), enum.Enum("E", "A").A
{"names": {"a": 1}.keys(), "pairs": {"a": 1}.items(), "call": [1, len], 1: {Key(1)}, member: 2, Key(2): 3}
"""
    expected = {"names": ["a"], "pairs": [("a", 1)], "call": [1, "<built-in function len>"], 1: {"Key(n=1)"}}
    assert inside(code, None) == expected | {"<E.A: 1>": 2, "Key(n=2)": 3}


@pytest.mark.parametrize(
    "code",
    [
        "import enum\nx = {enum.Enum('E', 'A').A: 'member', 1: 'int'}",
        "import enum\nx = {enum.Enum('E', 'A').A, 1}",
        "import dataclasses\nx = {dataclasses.make_dataclass('K', [], frozen=True)(): 1}",
        "class Decimal:\n    __module__ = 'decimal'\nx = Decimal()",
    ],
)
def test_a_value_that_would_change_is_refused(code):
    interpreter = Interpreter()
    interpreter.execute(code).check()
    with pytest.raises((TypeError, ValueError), match=", at x"):
        interpreter.get_variable("x")


def test_depth_is_bounded():
    deep = []
    for _ in range(10_000):
        deep = [deep]
    with pytest.raises(ValueError, match="nested more than 200 deep"):
        Interpreter().execute("pass", {"deep": deep})
    assert "nested more than 200" in Interpreter().execute("x = ()\nfor _ in range(10_000): x = (x,)\nx").error.message


@pytest.mark.parametrize("code", ["x = []\nfor _ in range(60): x = [x, x]", "x = ['a' * 100_000] * 10_000"])
def test_expanded_size_is_bounded(code):
    interpreter = Interpreter(tools={"send": lambda data: None}, config=Config(max_memory_bytes=1 << 20))
    interpreter.execute(code).check()
    with pytest.raises(ValueError, match="when written out in full"):
        interpreter.get_variable("x")
    assert "when written out in full" in interpreter.execute("send(x)").error.message
    assert "when written out in full" in interpreter.execute("x").error.message


def test_a_value_that_changes_as_it_leaves_does_no_harm():
    code = """
class Clearing(dict):
    def items(self):
        outer.clear()
        rows.clear()
        return []
rows = [Clearing(), [str(n) for n in range(9)]]
outer = {"rows": rows, "more": [1]}
outer
"""
    assert inside(code, None) == {"rows": [{}]}
