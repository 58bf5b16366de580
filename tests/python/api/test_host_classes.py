"""Where a host's class has its own ways, a script gets the host's answer or a clear error."""

import collections
import csv
import dataclasses
import decimal
import enum
import io
import itertools
import json
import re
import statistics
import struct
from collections.abc import Mapping
from datetime import UTC, date, datetime
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

import pytest

from interpretthis import Config, Interpreter, Tool, ToolError, expose


@dataclasses.dataclass(order=True)
class Key:
    name: str
    secret: str = dataclasses.field(repr=False, compare=False)


@dataclasses.dataclass(frozen=True)
class Page:
    rows: list

    def __len__(self):
        return len(self.rows)

    def __str__(self):
        return f"page of {len(self)}"


@dataclasses.dataclass(frozen=True)
class LastPage(Page):
    pass


@dataclasses.dataclass
class Loose:
    text: str

    def __eq__(self, other):
        return self.text.lower() == other.text.lower()


@dataclasses.dataclass(eq=False)
class Unique:
    text: str


class Colour(enum.Enum):
    RED = "red"
    NONE = ""

    def __str__(self):
        return self.value

    def __bool__(self):
        return bool(self.value)


class Rank(str, enum.Enum):  # noqa: UP042
    LOW = "low"
    HIGH = "high"

    def __lt__(self, other):
        return self is Rank.LOW


class Version(NamedTuple):
    major: int
    minor: int = 0

    def __str__(self):
        return f"{self.major}.{self.minor}"


class Caseless(Mapping):
    def __init__(self, **items):
        self._items = {key.lower(): value for key, value in items.items()}

    def __getitem__(self, key):
        return self._items[key.lower()]

    def __iter__(self):
        return iter(self._items)

    def __len__(self):
        return len(self._items)


class Trimming(dict):
    def __getitem__(self, key):
        return super().__getitem__(key.strip())


class Zeros(dict):
    def __missing__(self, key):
        return 0


class Word(str):
    def __eq__(self, other):
        return self.lower() == other.lower()

    __hash__ = str.__hash__


class Truthful(list):
    def __bool__(self):
        return True


class Day(date):
    def __str__(self):
        return self.strftime("%d/%m")


SAME = [
    ([Key("a", "p"), Key("a", "q"), Key("b", "")], "repr(x), x[0] == x[1], x[0] < x[2], x[0].secret"),
    ([Page([]), LastPage([1])], "bool(x[0]), len(x[1]), f'{x[1]}', repr(x), isinstance(x[1], type(x[0]))"),
    ([Unique("a"), Unique("b")], "x[0] == x[0], x[0] == x[1]"),
    (list(Colour), "str(x[0]), f'{x[0]}', repr(x[0]), bool(x[1]), str(type(x[0])('red'))"),
    (Version(1, 2), "str(x), repr(x), x == (1, 2), x.minor"),
    (Caseless(Retry="5"), "x.get('RETRY'), x['Retry'], 'retry' in x, x.get('other'), len(x), dict(x)"),
    (Trimming(a=1), "x['a'], x.get('b'), list(x.items())"),
    (collections.defaultdict(list, a=[1]), "x['b'], len(x)"),
    (Truthful(), "bool(x), len(x), x + [1]"),
    (Day(2026, 1, 2), "str(x), x.isoformat(), x.year"),
    (Word("Ab"), "x.upper(), x == x, len(x)"),
    (Path("a/b.txt"), "repr(x), x.suffix, x / 'c'"),
    ([PurePosixPath("/a"), PureWindowsPath("c:/a")], "repr(x), x"),
]
REFUSED = [
    (Page([]), "x.rows.append(1)\nlen(x)"),
    (Page([]), "len(type(x)([1]))"),
    ([Loose("a"), Loose("A")], "x[0] == x[1]"),
    ([Loose("a"), Loose("A")], "x[0] != x[1]"),
    ([Unique("a"), Unique("a")], "x[0] == x[1]"),
    (list(Rank), "sorted(x)"),
    (Version(1, 2), "str(x._replace(minor=3))"),
    (Trimming(a=1), "x[' a']"),
    (Zeros(a=1), "x['b']"),
    (collections.defaultdict(lambda: 1), "x['b']"),
    (Word("Ab"), "x == 'ab'"),
    (Word("Ab"), "x in {'ab'}"),
]


def interpreters(value):
    """One that has been given the value, and one that has it from a checkpoint."""
    first, second = Interpreter(), Interpreter()
    first._stress_collector()
    first.execute("", {"x": value}).check()
    second.import_state(first.export_state())
    return first, second


@pytest.mark.parametrize(("value", "code"), SAME, ids=[code[:30] for _, code in SAME])
def test_the_script_gets_the_host_s_answer(value, code):
    assert [each.execute(code).check().value for each in interpreters(value)] == [eval(code, {"x": value})] * 2


@pytest.mark.parametrize(("value", "code"), SAME, ids=[code[:30] for _, code in SAME])
def test_the_answer_is_the_same_after_a_pause(value, code):
    tools = {"get": lambda: value, "ask": Tool(lambda: None, requires_approval=True)}
    first, second = Interpreter(tools=tools), Interpreter(tools=tools)
    pending = first.execute(f"x = get()\nask()\n{code}").pending
    second.import_state(first.export_state())
    assert second.resume(pending.id).check().value == eval(code, {"x": value})


@pytest.mark.parametrize(("value", "code"), REFUSED, ids=[code[:30] for _, code in REFUSED])
def test_what_only_the_host_knows_is_an_error(value, code):
    for interpreter in interpreters(value):
        error = interpreter.execute(code).error
        assert error.type_name == "TypeError" and "host" in error.message


def test_a_frozen_dataclass_stays_frozen_and_can_be_copied():
    code = "import copy\nassert copy.deepcopy(x) == x == copy.copy(x) and len(copy.deepcopy(x)) == 1\nx.rows = []"
    assert Interpreter().execute(code, {"x": Page([1])}).error.type_name == "FrozenInstanceError"


@pytest.mark.parametrize(
    "make", [lambda: enum.Enum("Status", "OPEN").OPEN, lambda: dataclasses.make_dataclass("Row", "a")(1)]
)
def test_two_classes_of_one_name_stay_apart(make):
    one, other = make(), make()
    interpreter = Interpreter(tools={"one": lambda: one, "other": lambda: other})
    assert interpreter.execute("one() == one(), one() == other(), type(one()) is type(other())").value == (1, 0, 0)


@pytest.mark.parametrize("package", ["pytz", "dateutil.tz"])
def test_the_zones_of_other_packages_keep_their_arithmetic(package):
    module = pytest.importorskip(package)
    zone = module.timezone("Europe/Paris") if package == "pytz" else module.gettz("Europe/Paris")
    moments = [datetime(2026, 10, 25, hour, 30, tzinfo=UTC).astimezone(zone) for hour in (0, 1)]
    moments.append(datetime(2026, 1, 2, tzinfo=module.UTC))
    code = "[(str(t), t.tzname(), str(t + step), str((t + step).astimezone(UTC).astimezone(t.tzinfo))) for t in x]"
    names = {"x": moments, "step": moments[0] - moments[2], "UTC": UTC}
    first, second = Interpreter(), Interpreter()
    assert first.execute(code, names).check().value == eval(code, names)
    second.import_state(first.export_state())
    assert [each.isoformat() for each in second.get_variable("x")] == [each.isoformat() for each in moments]


def test_a_missing_time_is_none():
    pandas = pytest.importorskip("pandas")
    values = [pandas.NaT, pandas.NA, pandas.Timestamp("2026-01-02")]
    assert Interpreter().execute("x", {"x": values}).value == [None, None, datetime(2026, 1, 2)]


def test_a_generator_enters_as_a_list_and_an_endless_one_meets_a_limit():
    tools = {"rows": lambda: ({"n": n} for n in range(2)), "ask": Tool(print, requires_approval=True)}
    interpreter = Interpreter(tools=tools | {"endless": lambda: (n for n in itertools.count())})
    assert interpreter.execute("rows()").value == [{"n": 0}, {"n": 1}]
    assert interpreter.execute("endless()", config=Config(max_operations=50_000)).error.limit_name == "max_operations"
    assert interpreter.resume(interpreter.execute("ask()").pending.id, result=(n for n in "ab")).value == ["a", "b"]


def test_the_guard_sees_the_items_of_a_generator():
    def guard(call, result):
        return [item for item in result if item != "secret"] if isinstance(result, list) else result

    interpreter = Interpreter(tools={"read": lambda: (word for word in ("a", "secret"))}, tool_result_guard=guard)
    assert interpreter.execute("read()").value == ["a"]


class Row:
    def __init__(self, id, parent=None):
        self.id, self.parent = id, parent


def test_converters_teach_it_other_classes():
    class Special(Row):
        pass

    converters = {Row: vars, Key: lambda key: dataclasses.replace(key, secret=""), io.IOBase: expose}
    interpreter = Interpreter(tools={"get": lambda: [Special(1, Row(2)), Key("a", "p")]}, converters=converters)
    for each in (interpreter, interpreter.fork()):
        assert each.execute("get()").value == [{"id": 1, "parent": {"id": 2, "parent": None}}, vars(Key("a", ""))]
    with open(__file__) as stream:
        assert interpreter.execute("x", {"x": stream}).value is stream


def test_a_converter_that_fails_ends_the_run_and_keeps_its_text_to_itself():
    error = Interpreter(tools={"get": lambda: Row("secret")}, converters={Row: lambda row: int(row.id)}).execute(
        "get()"
    )
    assert isinstance(error.error, ToolError) and "raised ValueError" in str(error.error)
    assert "secret" not in str(error.error)


@pytest.mark.parametrize("converters", [[Row], {"Row": vars}, {Row: 1}, {float: str}])
def test_converters_that_could_not_work_are_refused(converters):
    with pytest.raises((TypeError, ValueError), match="converter"):
        Interpreter(converters=converters)


class OwnJsonError(json.JSONDecodeError):
    pass


def throw(error):
    raise error


@pytest.mark.parametrize(
    ("fail", "name", "details"),
    [
        (lambda: json.loads('{"a": }'), "json.JSONDecodeError", "error.msg, error.pos, error.colno"),
        (lambda: throw(OwnJsonError("odd", "doc", 1)), "json.JSONDecodeError", "error.lineno"),
        (lambda: re.compile("("), "re.error", "error.pos, error.pattern"),
        (lambda: decimal.Decimal("x"), "decimal.InvalidOperation", "None"),
        (lambda: statistics.mean([]), "statistics.StatisticsError", "error.args"),
        (lambda: struct.pack("B", 256), "struct.error", "error.args"),
        (lambda: throw(csv.Error("bad")), "csv.Error", "error.args"),
    ],
)
@pytest.mark.parametrize("pauses", [False, True])
def test_a_tool_s_exception_keeps_its_library_class(fail, name, details, pauses):
    with pytest.raises(Exception) as caught:
        fail()
    interpreter = Interpreter(tools={"fail": fail, "ask": Tool(lambda: None, requires_approval=True)})
    code = f"import {name.split('.')[0]}\ntry: fail()\nexcept {name} as error: seen = str(error), ({details})\n"
    result = interpreter.execute(code + "ask()\n" * pauses + "seen")
    result = interpreter.resume(result.pending.id) if pauses else result
    assert result.check().value == (str(caught.value), eval(details, {"error": caught.value}))


def test_a_guard_keeps_a_library_exception_s_class():
    tools = {"parse": lambda: throw(json.JSONDecodeError("card 4000", "", 0))}
    interpreter = Interpreter(tools=tools, tool_result_guard=lambda call, text: text.replace("4000", "#"))
    code = "import json\ntry: parse()\nexcept json.JSONDecodeError as it: seen = str(it), hasattr(it, 'msg')\nseen"
    assert interpreter.execute(code).value == ("card #: line 1 column 1 (char 0)", False)
