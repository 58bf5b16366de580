"""What checkpoints, forks and pickles keep."""

import copy
import datetime
import decimal
import pickle

import pytest
from checkpoint_cases import (
    CASES,
    FIXTURES,
    KEY,
    awaiting_tools,
    eventful_tools,
    options_of,
    paused_tools,
    printed_by_cpython,
    samples,
)

from interpretthis import STATE_FORMAT_VERSION, Config, Interpreter, SecurityError, StateFormatError, Tool


def moved(interpreter, **options):
    later = Interpreter(**options)
    later.import_state(interpreter.export_state())
    return later


def after(code, **options):
    interpreter = Interpreter(**options)
    interpreter.execute(code).check()
    return interpreter


def assert_goes_on(interpreter, case):
    result = interpreter.execute(CASES[case][1])
    assert result.ok, result.traceback
    assert result.stdout == printed_by_cpython(case)


@pytest.mark.parametrize("case", CASES)
def test_a_copy_goes_on_as_the_original_would(case):
    options = options_of(case)
    original = after(CASES[case][0], **options)
    twice_moved, fork = moved(moved(original, **options), **options), original.fork()
    assert twice_moved.state_keys() == original.state_keys()
    for interpreter in (twice_moved, fork, original):
        assert_goes_on(interpreter, case)


@pytest.mark.parametrize("case", ["containers", "classes", "exceptions", "generators", "iterators"])
def test_saving_and_loading_root_all_that_they_make(case):
    original, later = after(CASES[case][0]), Interpreter()
    original._stress_collector()
    later._stress_collector()
    later.import_state(original.export_state())
    assert_goes_on(moved(later), case)


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("format-*/*.state")), ids=lambda path: path.stem)
def test_a_stored_checkpoint_still_opens(fixture):
    interpreter = Interpreter(**options_of(fixture.stem))
    interpreter.import_state(fixture.read_bytes())
    assert_goes_on(interpreter, fixture.stem)


def test_every_case_has_a_stored_checkpoint():
    assert {path.stem for path in FIXTURES.glob(f"format-{STATE_FORMAT_VERSION}/*.state")} == set(CASES)


def test_a_stored_paused_run_still_goes_on():
    calls = []
    interpreter = Interpreter(tools=paused_tools(calls))
    interpreter.import_state((FIXTURES / "format-1" / "paused.signed").read_bytes(), key=KEY)
    call = interpreter.pending
    assert call.id == "call_dccbd8867cb963f80363b6d5006c684c", "hosts keep ids across releases"
    assert call.arguments == {"amount": decimal.Decimal("2.50"), "due": datetime.date(2026, 1, 2), "tags": {"rush"}}
    quote = "Quote(price=Decimal('4'), day=datetime.date(2026, 1, 2))"
    assert interpreter.resume(call.id).check().stdout == f"1800000000.0 97.50 [{quote}, 'paid 2.50']\n"
    assert calls == ["pay"]


def test_a_stored_run_with_every_kind_of_event_and_value_still_goes_on():
    """It also fails if a hash function changes, since the script then makes its calls in another order."""
    interpreter = Interpreter(tools=eventful_tools())
    interpreter.import_state((FIXTURES / "format-1" / "eventful.paused").read_bytes())
    assert interpreter.resume(interpreter.pending.id).check().stdout == f"{len(samples())} True True\n"


@pytest.mark.parametrize("revision", [0, 1])
def test_a_stored_run_keeps_the_order_of_calls_that_it_began_with(revision):
    interpreter = Interpreter(tools=awaiting_tools())
    interpreter.import_state((FIXTURES / "format-1" / f"awaiting-{revision}.paused").read_bytes())
    assert interpreter.resume(interpreter.pending.id).check().stdout == "1\n"


def test_loading_runs_no_script_code():
    code = """
calls = []
class Key:
    def __hash__(self): calls.append('hash'); return 1
    def __eq__(self, other): calls.append('eq'); return self is other
    def __reduce__(self): calls.append('reduce')
    def __setstate__(self, state): calls.append('state')
tables = {Key(): 1, Key(): 2}, {Key(), Key()}
calls.clear()
"""
    assert moved(after(code)).get_variable("calls") == []


def test_later_ids_are_those_that_the_original_gives():
    original = after("import collections.abc as abc\nisinstance([], abc.Sequence), hash(abc.Mapping), id(5)")
    code = "import enum\nisinstance([], abc.Sequence), id(abc.Mapping), id(5), id(enum.Enum), repr(object())"
    assert moved(original).execute(code).check().value == original.execute(code).check().value


@pytest.mark.parametrize("case", CASES)
def test_saving_and_loading_use_up_no_id(case):
    options = options_of(case)
    untouched, original = after(CASES[case][0], **options), after(CASES[case][0], **options)
    later = moved(original, **options)
    assert len({each.execute("id(object())").check().value for each in (untouched, original, later)}) == 1


def test_deep_data_needs_no_recursion():
    original = after("x = ()\nfor _ in range(20_000):\n    x = ({1: (x,)},)")
    assert moved(original).execute("n = 0\nwhile x:\n    x, n = x[0][1][0], n + 1\nn").check().value == 20_000


def test_a_generator_with_very_many_variables():
    names = [f"v{n}" for n in range(300)]
    body = "".join(f"    {name} = {n}\n" for n, name in enumerate(names))
    original = after(f"def many():\n{body}    yield\n    yield v0 + v299 + (lambda: v298)()\ng = many()\nnext(g)")
    assert moved(original).execute("next(g)").check().value == 597


@pytest.mark.parametrize(
    "fill",
    ["kept.append(str(len(kept)) * 5)", "kept.append({'a': (len(kept),)})", "text += 'x' * 999; kept.append(text)"],
)
def test_an_interpreter_that_has_filled_its_memory_can_be_moved(fill):
    config = Config(max_memory_bytes=1 << 20)
    original = Interpreter(config=config)
    assert original.execute(f"kept, text = [], ''\nwhile True:\n    {fill}").error.limit_name == "max_memory_bytes"
    assert moved(original, config=config).execute("len(kept)").check().value == original.execute("len(kept)").value


def test_tools_are_bound_again_by_name_and_settings_are_the_importers():
    original = after("alias, space = crm.ask, crm", tools={"crm.ask": lambda: "old"}, config=Config(strict=False))
    later = moved(original)
    assert later.execute("alias(), space.ask()", tools={"crm.ask": lambda: "new"}).check().value == ("new", "new")
    assert later.execute("alias()").error.type_name == "NameError"
    assert isinstance(later.execute("vars").error, SecurityError)


def test_a_call_that_was_never_awaited_can_be_awaited_later():
    tools = {"ask": lambda n: n + 1}
    original = after("import asyncio\nasync def job(): return await ask(1)\nwaiting = job()", tools=tools)
    assert moved(original, tools=tools).execute("await waiting").check().value == 2


def test_a_fork_is_independent():
    original = after("import json\nrows, text = [1], 'a' * 300 + 'b' * 300\ntext += 'c'", tools={"one": lambda: 1})
    for fork in (original.fork(), copy.copy(original)):
        fork.execute("rows.append(one())\ntext += 'fork'\njson.dumps = None").check()
        assert fork.execute("rows, text[-5:]").value == ([1, 1], "cfork")
    assert original.execute("text += 'own'\nrows, text[-4:], json.dumps(1)").value == ([1], "cown", "1")


def test_forks_draw_their_own_random_numbers():
    original = after("import uuid")
    assert original.fork().execute("uuid.uuid4()").value != original.fork().execute("uuid.uuid4()").value


def double(n: int) -> int:
    return 2 * n


def test_an_interpreter_pickles_with_its_tools_and_settings():
    tools, config = {"double": Tool(double, requires_approval=True, timeout=5)}, Config(max_tool_calls=1)
    original = after("n = double(2)", tools=tools, config=config, approver=bool)
    later = pickle.loads(pickle.dumps(original))
    assert later.config == config and later.execute("double(n)").check().value == 8


def test_an_interpreter_whose_tools_do_not_pickle_does_not():
    with pytest.raises((pickle.PicklingError, AttributeError)):
        pickle.dumps(Interpreter(tools={"local": lambda: 1}))


@pytest.mark.parametrize(
    ("change", "question", "answer"),
    [
        ("json.dumps.note = [1]", "json.dumps.note", [1]),
        ("manager = logging.root.manager", "manager is logging.getLogger('a').manager", True),
        ("json.dumps.__doc__ = 'mine'", "json.dumps.__doc__", "mine"),
        ("textwrap.wrap.__defaults__ = (3,)", "textwrap.wrap('abc def')", ["abc", "def"]),
        ("json.dumps.__kwdefaults__['indent'] = 1", "json.dumps([1])", "[\n 1\n]"),
        ("logging.lastResort.addFilter(bool)", "logging.lastResort.filters == [bool]", True),
        ("filters = logging.lastResort.filters", "filters is logging.lastResort.filters", True),
        (
            "uuid.UUID.__name__, uuid.UUID.__qualname__, uuid.UUID.__module__ = 'abc'",
            "uuid.UUID.__name__, repr(uuid.UUID)",
            ("a", "<class 'c.b'>"),
        ),
        ("uuid.UUID.__annotations__ = {'a': 1}", "uuid.UUID.__annotations__", {"a": 1}),
        ("textwrap.TextWrapper.fill.tag = 1", "textwrap.TextWrapper.fill.tag", 1),
        ("calendar.MONDAY.mood = 'blue'", "calendar.Day(0).mood", "blue"),
        ("calendar.HTMLCalendar.cssclasses[0] = 'first'", "calendar.HTMLCalendar.cssclasses[:2]", ["first", "tue"]),
        (
            "logging.root.extra = 1\ndel logging.root.propagate",
            "logging.root.extra, hasattr(logging.root, 'propagate')",
            (1, False),
        ),
        (
            "show, get = calendar.month, uuid.UUID.hex.fget",
            "show is calendar.month, get is uuid.UUID.hex.fget",
            (True, True),
        ),
    ],
)
def test_changes_to_the_librarys_own_objects_are_kept(change, question, answer):
    original = after(f"import calendar, json, logging, textwrap, uuid\n{change}")
    assert moved(moved(original)).execute(question).check().value == answer


def test_a_field_of_a_dataclass_prints_as_it_did():
    original = after("import dataclasses\nfield = dataclasses.field()")
    assert moved(original).execute("repr(field)").value.endswith(",doc=None,_field_type=None)")


def test_what_cannot_be_saved_is_named():
    with pytest.raises(StateFormatError, match=r"'rows' holds the library's private function PurePath\._folded"):
        after("import pathlib\nrows = [pathlib.PurePath('a')._folded]").export_state()
