"""Arguments are checked against a tool's annotations, and converted to them."""

import dataclasses
import enum
import os
import uuid
from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, NewType, NotRequired, TypedDict

import pydantic
import pytest

from interpretthis import Interpreter, SandboxTypeError, Tool, expose


class Mode(enum.Enum):
    DRY = "dry"
    LIVE = "live"


class Level(enum.IntEnum):
    LOW = 1


class Size(enum.IntEnum):
    SMALL = 1


@dataclasses.dataclass(frozen=True)
class Cat:
    name: str
    lives: int = 9
    owner: str = "secret"


@dataclasses.dataclass(frozen=True)
class Kitten(Cat):
    pass


@dataclasses.dataclass
class Dog:
    name: str
    tricks: list[Mode] = dataclasses.field(default_factory=list)


@dataclasses.dataclass
class Price:
    cents: int

    def __post_init__(self):
        if self.cents < 0:
            raise ValueError("a price is not negative")
        self.cents *= 100


@dataclasses.dataclass
class Tree:
    children: "list[Tree | Branch]"


@dataclasses.dataclass
class Branch:
    children: "list[Tree | Branch]"


class Patch(pydantic.BaseModel):
    user_id: int = pydantic.Field(alias="userId", gt=0)
    force: bool = False
    due: date | None = None
    pet: Cat | Dog | None = None
    tags: Annotated[list[str], pydantic.BeforeValidator(lambda text: text.split(","))] = []


class Filter(TypedDict):
    mode: Mode
    limit: NotRequired[int]


class Point(NamedTuple):
    x: int
    y: int = 0


class Name(str):
    pass


def known(a: Mode, b: Level, c: Size, d: Cat, e: Kitten, f: Dog, g: Patch, h: Filter, i: Point, j: Price):
    """Puts the classes in scope."""


def called_with(annotation, argument, *, pauses=False, **variables):
    """What the tool gets, or else the script's error."""
    got = []

    def take(value):
        got.append(value)

    take.__annotations__["value"] = annotation
    tools = {"take": Tool(take, requires_approval=pauses), "known": known}
    interpreter = Interpreter(tools=tools)
    result = interpreter.execute(f"import datetime, pathlib\ntake({argument})", variables)
    if pending := result.pending:
        state, interpreter = interpreter.export_state(), Interpreter(tools=tools)
        interpreter.import_state(state)
        assert repr(interpreter.pending) == repr(pending)
        result = interpreter.resume(pending.id)
        assert repr(pending.arguments["value"]) == repr(got[0])
    assert len(got) == result.ok
    return got[0] if result.ok else result.error


FITS = [
    (Mode, "Mode.DRY", Mode.DRY),
    (Mode, "'live'", Mode.LIVE),
    (Mode | str, "Mode.DRY", Mode.DRY),
    (Mode | str, "'dry'", "dry"),
    (Level | Size, "Size.SMALL", Size.SMALL),
    (Literal["dry", 1], "Mode.DRY", "dry"),
    (int, "3.0", 3),
    (float, "3", 3),
    (int, "Level.LOW", 1),
    (NewType("Id", int), "3", 3),
    (Name, "'a'", Name("a")),
    (Decimal, "19.99", Decimal("19.99")),
    (date, "'2026-01-02'", date(2026, 1, 2)),
    (datetime | None, "'2026-01-02T03:00'", datetime(2026, 1, 2, 3)),
    (uuid.UUID, "'0' * 32", uuid.UUID(int=0)),
    (Path, "'a/b'", Path("a/b")),
    (str | os.PathLike, "pathlib.Path('a')", Path("a")),
    (list[Mode], "('dry', Mode.LIVE)", [Mode.DRY, Mode.LIVE]),
    (list[str], "{'a': 1}.keys()", ["a"]),
    (Sequence[Level], "(1,)", (Level.LOW,)),
    (Iterable[int], "range(2)", range(2)),
    (set[Cat], "{Cat('a')}", {Cat("a")}),
    (tuple[int, Mode], "[1, 'dry']", (1, Mode.DRY)),
    (tuple[int, ...], "Point(1)", (1, 0)),
    (deque[int], "[1]", deque([1])),
    (Counter[str], "{'a': 1}", Counter("a")),
    (Mapping[Mode, list[date]], "{Mode.DRY: ['2026-01-02']}", {Mode.DRY: [date(2026, 1, 2)]}),
    (dict[str, Any], "{'a': [Mode.DRY, Dog('b')]}", {"a": ["dry", {"name": "b", "tricks": []}]}),
    (Cat, "{'name': 'a'}", Cat("a")),
    (Cat, "Kitten('a', 1)", Kitten("a", 1)),
    (Cat | Dog, "Dog('a')", Dog("a")),
    (Cat | Dog, "{'name': 'a', 'tricks': ['dry']}", Dog("a", [Mode.DRY])),
    (Price, "Price(2)", Price(2)),
    (Point, "[1]", Point(1)),
    (Filter, "Filter(mode='dry')", {"mode": Mode.DRY}),
    (Patch, "Patch(userId=1, pet=Dog('a'))", Patch(userId=1, pet=Dog("a"))),
    (Patch, "{'user_id': 1, 'due': '2026-01-02', 'tags': 'a,b'}", Patch(userId=1, due="2026-01-02", tags="a,b")),
    (pydantic.HttpUrl, "'https://example.com'", pydantic.HttpUrl("https://example.com")),
    (Annotated[int, pydantic.Field(gt=0)], "1", 1),
    ("NotDefined", "[Mode.DRY]", ["dry"]),
]

MISFITS = [
    (bool, "'false'", "expected bool, not str 'false', at take() argument value "),
    (bool, "0", "expected bool"),
    (int, "True", "expected int"),
    (int, "'1'", "expected int"),
    (int, "1.5", "expected int"),
    (str, "None", "expected str, not None"),
    (str | None, "1", "expected str"),
    (date, "datetime.datetime(2026, 1, 2, 3)", "expected date"),
    (date, "'tomorrow'", "not a valid date"),
    (Decimal, "'nan'", "expected Decimal"),
    (Mode, "'DRY'", "a member of Mode or its value ('dry', 'live')"),
    (Level, "Size.SMALL", "expected Level, not Size"),
    (Level, "True", "a member of Level"),
    (Level | Size, "1", "could be Level or Size"),
    (Literal[1], "True", "expected one of 1"),
    (list[str], "'abc'", "expected list"),
    (list[int], "range(10**12)", "too long"),
    (list[dict[str, int]], "[{}, {'a': 'b'}]", "argument value[1]['a'] "),
    (tuple[int, int], "(1,)", "must have 2 items"),
    (Cat, "Dog('a')", "expected Cat, not Dog"),
    (Cat, "{'name': 'a', 'life': 1}", "no such field"),
    (Cat, "{}", "needs the field 'name'"),
    (Cat | Dog, "{'name': 'a'}", "could be Cat or Dog"),
    (Price, "{'cents': -1}", "a price is not negative"),
    (Filter, "{'limit': 1}", "needs the field 'mode'"),
    (Filter, "{'mode': 'dry', 'limt': 1}", "no such field"),
    (Patch, "{'userId': 1, 'force': 'false'}", "expected bool, not str 'false', at take() argument value['force'] "),
    (Patch, "{'userId': 1, 'forse': True}", "no such field"),
    (Patch, "Patch(userId=0)", "greater than 0"),
    (Annotated[int, pydantic.Field(gt=0)], "0", "greater than 0"),
    (Callable[[], int], "1", "expected Callable"),
]


@pytest.mark.parametrize("pauses", [False, True])
@pytest.mark.parametrize(("annotation", "argument", "expected"), FITS, ids=[case[1] for case in FITS])
def test_an_argument_is_converted_to_its_annotation(annotation, argument, expected, pauses):
    got = called_with(annotation, argument, pauses=pauses)
    assert (repr(got), type(got)) == (repr(expected), type(expected))


@pytest.mark.parametrize(("annotation", "argument", "message"), MISFITS, ids=[case[1] for case in MISFITS])
def test_a_mismatch_is_a_type_error_and_no_call(annotation, argument, message):
    error = called_with(annotation, argument, pauses=True)
    assert isinstance(error, SandboxTypeError) and message in error.message and "argument value" in error.message


def test_what_a_tool_gave_goes_back_as_it_was():
    for value in (Mode.DRY, Kitten("a", 1, "b"), Dog("a", [Mode.LIVE]), Point(1, 2)):
        assert called_with(Mode | Cat | Dog | Point, "x", x=value) == value
    assert "would change its fields" in called_with(Price, "x", x=Price(1)).message


def test_a_model_keeps_track_of_the_fields_that_the_script_gave():
    assert called_with(Patch, "Patch(user_id=1, due=None)").model_fields_set == {"user_id", "due"}


def test_the_object_of_a_handle_is_passed_as_it_is():
    rows = [1]
    assert called_with(list[int], "x", x=expose(rows)) is rows
    assert "expected Cat or a dict of its fields, not list" in called_with(Cat, "x", x=expose(rows)).message


def test_unions_inside_unions_take_no_exponential_time():
    code = "value = 1\nfor _ in range(40): value = {'children': [value]}\nplant(value)"

    def plant(tree: Tree | Branch):
        raise AssertionError

    assert Interpreter(tools={"plant": plant}).execute(code).error.type_name == "TypeError"


def test_parameters_of_every_kind_are_checked():
    def take(first: Mode, /, plain, *rest: Level, flag: bool = None, **more: date):  # noqa: RUF013
        return repr((first, plain, rest, flag, more))

    interpreter = Interpreter(tools={"take": take, "loose": Tool(take, validate=False)})
    expected = take(Mode.DRY, "dry", Level.LOW, day=date(2026, 1, 2))
    assert interpreter.execute("take(Mode.DRY, Mode.DRY, 1, flag=None, day='2026-01-02')").value == expected
    assert "at take() argument 3 " in interpreter.execute("take('dry', 0, 2)").error.message
    assert interpreter.execute("loose(Mode.DRY, 0, 2, flag='no')").value == take("dry", 0, 2, flag="no")


def test_the_classes_of_the_stubs_can_be_used_by_name():
    interpreter = Interpreter(tools={"known": known, "get": lambda: Kitten("a")})
    code = """
match get():
    case Cat(name, lives=9): print(name)
dog = Dog("b")
dog.tricks.append(Mode("dry"))
isinstance(get(), Cat), repr(dog), repr(Cat("c")), Point(1).y, Patch(user_id=1).force
"""
    assert interpreter.validate(code) == []
    result = interpreter.execute(code).check()
    shown = "Dog(name='b', tricks=[<Mode.DRY: 'dry'>])", "Cat(name='c', lives=9, owner=...)"
    assert (result.stdout, result.value) == ("a\n", (True, *shown, 0, False))
    assert interpreter.state_keys() == ["dog", "name"]
    assert "only the host can work it out" in interpreter.execute("Cat('c').owner").error.message
    assert "secret" not in interpreter.describe() and b"owner" in interpreter.export_state()
    assert interpreter.execute("Mode = 1\nMode").value == 1
    assert interpreter.execute("Horse").error.type_name == "NameError"


def test_a_name_that_two_classes_have_is_not_guessed():
    def other(mode: enum.Enum("Mode", "FAST")):  # noqa: F821
        pass

    assert "2 classes called Mode" in Interpreter(tools={"known": known, "other": other}).execute("Mode").error.message


@pytest.mark.parametrize("argument", ["'12'", "{'a': 1}"])
def test_a_text_or_a_dict_is_a_collection_only_of_what_it_has(argument):
    def numbers(items: Iterable[int]): ...

    def texts(items: Iterable[str]):
        return items

    interpreter = Interpreter(tools={"numbers": numbers, "texts": texts})
    assert "expected int, not str" in interpreter.execute(f"numbers({argument})").error.message
    assert repr(interpreter.execute(f"texts({argument})").value) == argument


@pytest.mark.parametrize("kind", ["nan", "array", "table"])
def test_a_record_goes_back_unless_making_it_again_changes_a_field(kind):
    numpy, pandas = pytest.importorskip("numpy"), pytest.importorskip("pandas")
    readings = [1.0, float("nan")]
    value = {"nan": readings[1], "array": numpy.array(readings), "table": pandas.Series(readings)}[kind]

    @dataclasses.dataclass
    class Scaled:
        value: object
        factor: float

        def __post_init__(self):
            self.value = self.value * self.factor

    def take(record: Scaled):
        return "taken"

    interpreter = Interpreter(tools={"take": take})
    assert interpreter.execute("take(x)", {"x": Scaled(value, 1.0)}).value == "taken"
    if kind != "nan":
        assert "cannot go back" in interpreter.execute("take(x)", {"x": Scaled(value, 2.0)}).error.message
