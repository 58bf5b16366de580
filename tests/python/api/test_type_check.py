"""`validate(types=True)` finds what would fail, and nothing else."""

import ast
import enum
import random
import sys
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Literal, NotRequired, TypedDict, is_typeddict

import pydantic
import pytest
import typed_tools
from script_suite import SCRIPTS, name_of, tools_for

from interpretthis import Config, Interpreter, Tool, _types

TYPED_SCRIPTS = sorted((Path(__file__).parents[2] / "fixtures" / "typed_scripts").glob("*.py"))


class Line(TypedDict):
    sku: str
    count: int


class Order(TypedDict):
    id: str
    cents: int
    note: NotRequired[str | None]
    lines: list[Line]


class Mode(enum.Enum):
    DRY = "dry"
    LIVE = "live"


@dataclass
class Release:
    name: str
    day: date
    force: bool = False


class User(pydantic.BaseModel):
    name: str
    password: str = pydantic.Field("", exclude=True)


def order(id: str) -> Order | None:
    return {"id": id, "cents": 5, "lines": [{"sku": "A", "count": 1}]}


async def orders(size: int = 1, state: Literal["open", "paid"] = "open") -> list[Order]:
    return [order("a")] * size


def deploy(release: Release, mode: Mode, tags: list[str] | None = None) -> Release:
    return release


def user() -> User:
    return User(name="Ada")


TOOLS = {"order": order, "shop.orders": orders, "deploy": deploy, "user": user}
TOOLS["lax"] = Tool(order, validate=False)


def problems(code, variables=(), tools=TOOLS):
    return Interpreter(tools=tools, config=Config.agent()).validate(code, variables, types=True)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('order("a")["cent"]', 'Order has no key "cent". It has: id, cents, note, lines'),
        ('[line["name"] for o in await shop.orders() for line in o["lines"]]', 'Line has no key "name"'),
        ('sorted(shop.orders(), key=lambda o: o["total"])', 'no key "total"'),
        ('import asyncio; (await asyncio.gather(*[shop.orders(n) for n in [1]]))[0][0]["x"]', 'no key "x"'),
        ('def f(o: Order): return o["cent"]', 'no key "cent"'),
        ('def f(n, o: dict): return o["cent"]\nf(1, order("a"))', 'no key "cent"'),
        ('def g(): [o["cent"] for o in f()]\ndef f(): return shop.orders()', 'no key "cent"'),
        ('order("a").cents', 'write ["cents"]'),
        ("user().password", 'User has no attribute "password". It has: name'),
        ('user()["name"]', "Cannot subscript object of type `User`"),
        ('order("a")["id"].uper()', 'no attribute "uper"'),
        ('shop.orders()["id"]', "its index must be an integer"),
        ("order(5)", "order() takes `str` here, and not `Literal[5]`"),
        ('order(order("a")["cents"])', "not `int`"),
        ('shop.orders(state="closed")', 'not `Literal["closed"]`'),
        ('deploy({"name": "a", "day": "2031-01-01"}, "wet")', "deploy() takes"),
        ('deploy({"name": "a", "day": "2031-01-01", "forse": True}, "dry")', 'Unknown key "forse" for `Release`'),
        ('deploy({"name": "a"}, "dry")', "Missing required key 'day'"),
        ('deploy({"name": 1, "day": "2031-01-01"}, "dry")', 'the key "name" of Release takes'),
        ('deploy(Release("a", "2031-01-01"), Mode.DRY, [1, 2])', "not `list[int]`"),
        ("Mode.WET", 'no attribute "WET"'),
        ('order(identifier="a")', "unexpected keyword argument 'identifier'"),
    ],
)
def test_what_would_fail_is_found_on_the_scripts_own_line(code, message):
    [problem, *_] = problems(f"print('é')\n\n{code}")
    assert message in problem.message and problem.line == 3


@pytest.mark.parametrize(
    "code",
    [
        'order("a")["cents"] + order("a")["lines"][0]["count"]',
        'o = order("a")\no["total"] = 1\nprint(o["total"], o.get("other"))',
        'o = order("a")\no.update(order("b")["lines"][0])\no["sku"]',
        'o = order("a")\nfor key in "xy":\n    o[key] = 1\no["x"]',
        '(order("a") | {"x": 1})["x"], (order("a") | order("a")["lines"][0])["sku"]',
        'o = order("a")\nif "x" in o:\n    o["x"]',
        'try:\n    order("a")["x"]\nexcept KeyError:\n    pass',
        'for each in [order("a"), order("a")["lines"][0]][:1]:\n    each["id"]',
        'def f(o): return o["id"] if len(o) > 2 else o["sku"]\nf(order("a")), f(order("a")["lines"][0])',
        "u = user()\nu.extra = 1\nu.extra, u.model_dump()",
        'def f(text: int) -> str:\n    return len(text.upper())\nf("a").bit_length()',
        "shop.orders(2.0), await shop.orders(), await order('a'), lax(5)",
        "call = shop.orders()\n(await call)[0]['id']",
        'deploy({"name": "a", "day": "2031-01-01"}, "dry", ("a",))',
        'deploy(Release("a", "2031-01-01"), Mode.DRY, {"a"})',
        'fields = {"name": "a", "day": "2031-01-01"}\ndeploy(fields, "DRY".lower())',
        "try:\n    import no_such_package\nexcept ImportError:\n    pass",
        "if 'earlier' in globals():\n    earlier\nreturn 1",
        "def order(): return {'x': 1}\norder()['x']",
    ],
)
def test_what_runs_is_not_flagged(code):
    Interpreter(tools=TOOLS, config=Config.agent()).execute(code).check()
    assert problems(code) == []


def test_variables_have_the_types_of_their_values():
    interpreter = Interpreter(tools=TOOLS)
    interpreter.execute("kept = shop.orders()\nkept[0]['mark'] = 1\nme = user()\nempty = []").check()
    code = "kept[0]['mark'], empty[0]['a'], rows[0]['b']\nkept[0]['cent']\nme.nme\nrows[0]['c']"
    found = interpreter.validate(code, {"rows": [{"a": 1}, {"b": 2}]}, types=True)
    assert [(each.kind, each.line) for each in found] == [("type", 2), ("type", 3), ("type", 4)]
    assert interpreter.validate("rows[0]['c']", ["rows"], types=True) == []
    assert "rows" not in interpreter.state_keys()


@pytest.mark.parametrize("script", [script for script in SCRIPTS if tools_for(script)], ids=name_of)
def test_no_script_test_is_flagged(script):
    assert problems(script.read_text(encoding="utf-8"), tools=tools_for(script)) == []


def seeded_faults(code):
    """Copies of a script with one key or attribute of the tools' classes, or one argument, made wrong."""
    lines = code.splitlines(keepends=True)
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load) and isinstance(node.slice, ast.Constant):
            part, kind = node.slice, "key"
            wrong = repr(f"{part.value}x") if part.value in KEYS else None
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load) and node.attr in FIELDS:
            part, kind, wrong = node, "attribute", f"{ast.get_source_segment(code, node)}x"
        elif (
            isinstance(node, ast.Call) and ast.unparse(node.func) in typed_tools.TOOLS and (node.args or node.keywords)
        ):
            part, kind, wrong = [*node.args, *(each.value for each in node.keywords)][0], "argument", "[1]"
        else:
            continue
        if wrong and part.lineno == part.end_lineno:
            line = lines[part.lineno - 1].encode()
            changed = (line[: part.col_offset] + wrong.encode() + line[part.end_col_offset :]).decode()
            yield kind, "".join([*lines[: part.lineno - 1], changed, *lines[part.lineno :]])


KEYS = {key for cls in vars(typed_tools).values() if is_typeddict(cls) for key in cls.__annotations__}
FIELDS = {name for cls in vars(typed_tools).values() for name in getattr(cls, "__dataclass_fields__", ())}


@pytest.mark.parametrize("script", TYPED_SCRIPTS, ids=lambda script: script.stem)
def test_no_typed_script_is_flagged(script):
    code = script.read_text(encoding="utf-8")
    Interpreter(tools=typed_tools.TOOLS, config=Config.agent()).execute(code).check()
    assert problems(code, tools=typed_tools.TOOLS) == []


def test_nine_in_ten_seeded_faults_are_caught():
    codes = [code for script in TYPED_SCRIPTS for _, code in seeded_faults(script.read_text(encoding="utf-8"))]
    failing = [
        code for code in codes if not Interpreter(tools=typed_tools.TOOLS, config=Config.agent()).execute(code).ok
    ]
    sample = random.Random(0).sample(failing, 100)
    assert sum(bool(problems(code, tools=typed_tools.TOOLS)) for code in sample) >= 90


def test_the_checker_sees_nothing_of_the_hosts_project(tmp_path, monkeypatch):
    (tmp_path / "ty.toml").write_text('[rules]\ninvalid-typed-dict-key = "ignore"')
    (tmp_path / "secrets_of_host.py").write_text("TOKEN = 'hunter2'")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("TY_CONFIG_FILE", str(tmp_path / "ty.toml"))
    found = problems("from secrets_of_host import TOKEN\nshop.orders(TOKEN)\norder('a')['x']  # type: ignore")
    assert [(each.kind, each.line) for each in found] == [("import", 1), ("type", 3)]


def test_the_checker_has_a_deadline(monkeypatch):
    monkeypatch.setattr(_types, "DEADLINE_SECONDS", 1e-6)
    assert [each.kind for each in problems("order('a')['x']")] == ["limit"]


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "ty", None)
    with pytest.raises(ImportError, match="the extra `types`"):
        problems("1")
