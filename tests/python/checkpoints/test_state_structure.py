"""Checkpoints of what the modules for classes, functions and tasks hold."""

import collections

import pytest

from interpretthis import Config, Interpreter, StateFormatError


def test_early_annotations_survive_a_checkpoint():
    first, second = Interpreter(), Interpreter()
    code = """
    import dataclasses, typing
    class Post(typing.TypedDict):
        replies: typing.NotRequired[list[Post]]
    @dataclasses.dataclass
    class Node:
        children: list[Node | None]
    """
    first.execute(code).check()
    second.import_state(first.export_state())
    probe = "repr((Post.__annotations__, dataclasses.fields(Node)[0].type))"
    assert second.execute(probe).check().value == first.execute(probe).check().value


def test_a_checkpoint_keeps_caches_members_and_generated_methods():
    before = Interpreter()
    before.execute("""
import collections, dataclasses, enum, functools, logging
Color = enum.Enum("Color", "RED")
Point = dataclasses.make_dataclass("Point", ["x"], frozen=True)
table = {Color.RED: 1, Point(1): 2}
shout = functools.cache(lambda text: print(text))
shout("once")
keys = iter(collections.OrderedDict(a=1, b=2))
next(keys)
""").check()
    after = Interpreter()
    after.import_state(before.export_state())
    result = after.execute("shout('once'); [table[Color(1)], table[Point(1)], list(keys)]").check()
    assert (result.stdout, result.value) == ("", [1, 2, ["b"]])


def test_a_checkpoint_keeps_the_settings_of_modules():
    before = Interpreter()
    before.execute("""
import collections.abc, logging, warnings
logging.basicConfig(level="INFO", format="%(name)s %(levelname)s %(message)s")
logging.addLevelName(25, "NOTE")
app = logging.getLogger("app")
warnings.filterwarnings("ignore", "quiet")
class Row: pass
collections.abc.Sequence.register(Row)
""").check()
    after = Interpreter()
    after.import_state(before.export_state())
    result = after.execute("""
app.log(25, "hello")
warnings.warn("quiet")
[app is logging.getLogger("app"), isinstance(Row(), collections.abc.Sequence)]
""").check()
    assert (result.stderr, result.value) == ("app NOTE hello\n", [True, True])


@pytest.mark.parametrize("held", ["stdout", "stdout.write", "version_info", "float_info.__class__", "exit"])
def test_a_checkpoint_gives_a_strict_interpreter_nothing_of_sys(held):
    lenient = Interpreter(config=Config(strict=False))
    lenient.execute(f"import sys\nheld = sys.{held}\ndel sys").check()
    with pytest.raises(StateFormatError, match=r"it names sys\."):
        Interpreter().import_state(lenient.export_state())


def test_a_checkpoint_keeps_the_classes_that_stand_for_the_hosts():
    pair = collections.namedtuple("Pair", "left right")
    before, after = Interpreter(), Interpreter()
    before.execute("pass", {"first": pair(1, 2)}).check()
    after.import_state(before.export_state())
    assert after.execute("type(first) is type(second)", {"second": pair(3, 4)}).check().value is True


def test_a_checkpoint_keeps_the_future_of_a_call_that_has_not_started():
    async def double(number):
        return 2 * number

    code = """
    import asyncio
    loop = asyncio.new_event_loop()
    future = asyncio.ensure_future(double(4), loop=loop)
    """
    before, after = Interpreter(tools={"double": double}), Interpreter(tools={"double": double})
    before.execute(code).check()
    after.import_state(before.export_state())
    assert after.execute("future.done(), loop.run_until_complete(future)").check().value == (False, 8)
