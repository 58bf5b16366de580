"""What scripts may not do, and the harmless idioms that look like it."""

import re
import textwrap
from pathlib import Path

import pytest

from interpretthis import Config, Interpreter, SecurityError

ROOT = Path(__file__).parents[3]
LAX = Config(strict=False)
PRELUDE = "class Thing:\n    pass\nclass Meta(type):\n    pass\nobj = Thing()\n"
REFLECTION_NAMES = ["getattr", "setattr", "delattr", "vars", "dir", "globals", "locals"]
OTHER_NAMES = "eval exec compile __import__ open file input os sys subprocess shutil".split()
REFLECTION_ATTRIBUTES = ["__class__", "__dict__", "__bases__", "__mro__"]
OTHER_ATTRIBUTES = "__subclasses__ __globals__ __code__ __closure__ __builtins__ __spec__ __loader__".split()


def error_of(code, config=None):
    return Interpreter(config=config).execute(PRELUDE + code).error


@pytest.mark.parametrize(
    "code",
    [
        "__import__('os')",
        "().__class__",
        "().__class__.__bases__[0].__subclasses__()",
        "getattr(obj, '__globals__')",
        "setattr(obj, 'x', 1)",
        "delattr(obj, 'x')",
        "import os",
        "from os import path",
        "import _sandbox",
        "from . import sibling",
        "from collections import *",
        "class Evil(metaclass=Meta): pass",
        "class Evil(flag=1): pass",
        "input()",
        "[1] * 10**9",
        "while True: pass",
        "def f(): return f()\nf()",
    ],
)
def test_each_refusal_points_into_the_manual(code):
    assert "CONFORMANCE.md#" in str(error_of(code))


@pytest.mark.parametrize("name", REFLECTION_NAMES + OTHER_NAMES)
def test_a_refused_name_cannot_be_read_or_caught_but_can_be_bound(name):
    assert isinstance(error_of(f"try:\n    {name}\nexcept BaseException:\n    pass"), SecurityError)
    assert error_of(f"for {name} in [1]:\n    print({name})") is None
    assert (error_of(name, LAX) is None) == (name in REFLECTION_NAMES)


ROUTES = [
    "Thing.{0}",
    "Thing.{0} = 1",
    "hasattr(Thing, '{0}')",
    "'{{0.{0}}}'.format(Thing)",
    "'{{x.{0}}}'.format_map({{'x': Thing}})",
    "type.__getattribute__(Thing, '{0}')",
    "object.__setattr__(obj, '{0}', 1)",
    "import operator\noperator.attrgetter('{0}')(Thing)",
    "import operator\noperator.attrgetter('__init__.{0}')(Thing)",
    "import operator\noperator.methodcaller('{0}')(Thing)",
    "import string\nstring.Formatter().format('{{0.{0}}}', Thing)",
    "import functools\nfunctools.update_wrapper(obj, Thing, assigned=['{0}'], updated=[])",
    "match Thing:\n    case object({0}=x): pass",
    "class Probe:\n    __match_args__ = ('{0}',)\nmatch Probe():\n    case Probe(x): pass",
    "from math import {0}",
]


@pytest.mark.parametrize("attribute", REFLECTION_ATTRIBUTES + OTHER_ATTRIBUTES)
def test_a_refused_attribute_is_refused_on_every_route(attribute):
    configs = [None] if attribute in REFLECTION_ATTRIBUTES else [None, LAX]
    open_routes = [
        route
        for route in ROUTES
        for config in configs
        if not isinstance(error_of(route.format(attribute), config), SecurityError)
    ]
    assert open_routes == []


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("attribute", OTHER_ATTRIBUTES)
def test_when_not_strict_a_refusal_is_an_exception_where_it_is_used(attribute, route):
    code = textwrap.indent(route.format(attribute), "    ")
    assert error_of(f"def unused():\n{code}", LAX) is None
    caught = Interpreter(config=LAX).execute(f"{PRELUDE}try:\n{code}\nexcept Exception as error:\n    print(error)")
    assert f"the attribute '{attribute}' is not allowed" in caught.stdout


def test_the_library_does_not_show_its_own_variables_for_a_script():
    code = """
import collections, contextlib, functools
seen = []
for builtin in globals, locals, vars:
    seen.append(functools.cache(builtin)() is globals())
    seen.append(collections.defaultdict(builtin)[0] is globals())
    seen.append(contextlib.contextmanager(lambda: (yield))()(builtin)() is globals())
all(seen), "_sandbox" in functools.cache(dir)()
"""
    assert Interpreter(config=LAX).execute(code).check().value == (True, False)


def test_a_name_that_normalises_to_a_refused_one_is_refused():
    assert isinstance(error_of("obj.__\N{FULLWIDTH LATIN SMALL LETTER C}lass__"), SecurityError)


@pytest.mark.parametrize(
    "code",
    [
        "import dataclasses\ndataclasses._sandbox",
        "import asyncio\nasyncio._event_loop",
        "from asyncio import _event_loop",
        "import asyncio\ngetattr(asyncio, '_event_loop')",
        "import asyncio\nvars(asyncio)['_event_loop']",
        "import asyncio\n'{0._event_loop}'.format(asyncio)",
        "import asyncio, string\nstring.Formatter().format('{0._event_loop}', asyncio)",
        "vars(type)['__subclasses__']",
        "(n for n in 'a').gi_frame",
        "try:\n    1 / 0\nexcept Exception as error:\n    error.__traceback__.tb_frame",
        "globals()['__builtins__']",
        "import functools\nfunctools.cache(globals)()['_sandbox']",
        "import contextlib\nwith contextlib.ExitStack() as s:\n    s.callback(lambda: 0)\nlocals()['self']",
        "import json\njson.dumps(obj, default=lambda _: globals()['_structure'])",
        "import enum\nenum.Enum.__mro__[0].__new__.__globals__",
        "Thing.__bases__ = (int,)",
        "(1).__class__ = Thing",
        "import asyncio, sys\nsys.modules['_sandbox']",
        "import asyncio, sys\nsys.modules['asyncio']._event_loop",
    ],
)
def test_internals_lead_nowhere_even_when_not_strict(code):
    assert error_of(code, LAX) is not None


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("obj._private = 1\nobj._private", 1),
        ("type(obj).__name__, obj.__class__.__name__", ("Thing", "Thing")),
        ("import abc\nclass Base(metaclass=abc.ABCMeta): pass\nBase.__name__", "Base"),
        ("from typing import TypedDict\nclass Row(TypedDict, total=False):\n    n: int\nRow(n=1)", {"n": 1}),
    ],
)
def test_harmless_idioms_work(code, expected):
    assert Interpreter().execute(PRELUDE + code).check().value == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("setattr(obj, 'x', 1)\ngetattr(obj, 'x'), vars(obj), 'x' in dir(obj)", (1, {"x": 1}, True)),
        ("obj.x = 1\ndelattr(obj, 'x')\nobj.__dict__['y'] = 2\nobj.y, obj.__class__ is Thing", (2, True)),
        ("class A:\n    def __init_subclass__(cls, n): cls.n = n\nclass B(A, n=3): pass\nB.n", 3),
        ("from math import *\nfloor(pi)", 3),
        ("import sys\nsys.version_info >= (3, 14), sys.maxsize, sys.float_info.dig", (True, 2**63 - 1, 15)),
        ("import sys\nsys.setrecursionlimit(10**6)\nsys.getrecursionlimit()", 1000),
    ],
)
def test_what_is_admitted_when_not_strict(code, expected):
    assert Interpreter(config=LAX).execute(PRELUDE + code).check().value == expected


def test_the_inert_sys_writes_and_exits():
    code = "import sys\nsys.stdout.write('a')\nprint('b', file=sys.stderr)\nsys.exit(0)\nprint('c')"
    result = Interpreter(config=LAX).execute(code).check()
    assert (result.stdout, result.stderr) == ("a", "b\n")


def test_one_interpreter_cannot_change_another():
    vandal = "import math, json, collections\nmath.pi = 3\njson.dumps = None\ncollections.Counter.total = None"
    Interpreter().execute(vandal).check()
    assert error_of("int.real = 1") is not None
    code = "import math, json, collections\nround(math.pi, 2), json.dumps(1), collections.Counter('aa').total()"
    assert Interpreter().execute(code).check().value == (3.14, "1", 2)


def test_every_anchor_that_an_error_names_is_in_the_manual():
    headings = re.findall(r"^#+ (.+)$", (ROOT / "CONFORMANCE.md").read_text(encoding="utf-8"), re.MULTILINE)
    anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
    sources = [
        path for folder in ("src", "python") for kind in ("*.rs", "*.py") for path in (ROOT / folder).rglob(kind)
    ]
    pattern = re.compile(r"""(?:CONFORMANCE\.md#|\bunsupported!?\(\s*"(?=[a-z0-9-]+",))([a-z][a-z0-9-]*)""")
    named = {anchor for path in sources for anchor in pattern.findall(path.read_text(encoding="utf-8"))}
    assert len(named) > 5
    assert named - anchors - {"anchor"} == set()


def test_the_core_names_no_part_of_std_that_reaches_the_machine():
    """Clippy can ban only single functions and types. This covers the rest of their modules."""
    modules = r"(?:fs|net|process|env|os|path)\b"
    pattern = re.compile(rf"\bstd::(?:{modules}|\{{[^;]*\b{modules})")
    sources = list((ROOT / "src").rglob("*.rs"))
    assert len(sources) > 100
    texts = [(path.stem, path.read_text(encoding="utf-8")) for path in sources]
    for_tests = {name for _, text in texts for name in re.findall(r"#\[cfg\(test\)\]\s*mod (\w+);", text)}
    assert [name for name, text in texts if pattern.search(text) and name not in for_tests] == []
    assert "#![forbid(unsafe_code)]" in (ROOT / "src" / "lib.rs").read_text(encoding="utf-8")
