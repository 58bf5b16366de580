"""What the interpreter tells a model before a run: `describe` and `validate`."""

import ast
import dataclasses
import enum
import functools
import re
from typing import Literal, TypedDict

import pytest

from interpretthis import Config, Interpreter, SecurityError, Tool


class Tier(enum.Enum):
    GOLD = "gold"


class Address(TypedDict):
    city: str


@dataclasses.dataclass
class Customer:
    tier: Tier
    addresses: list[Address]


def search(query: str, order: Literal["new", "old"] = "new", limit: int = 10, key: str = "hunter2") -> list[Customer]:
    """Finds customers.

    The best come first.
    """
    raise AssertionError("nothing may run")


async def send(account, text: "str") -> None:
    """Sends a message."""


TOOLS = {"search": Tool(search, parallelizable=True), "mail.send": functools.partial(send, account="hunter2")}

STUBS = '''\
class Customer:
    tier: Tier
    addresses: list[Address]

class Tier(Enum):
    GOLD = 'gold'

class Address(TypedDict):
    city: str

def search(query: str, order: Literal['new', 'old'] = 'new', limit: int = 10, key: str = ...) -> list[Customer]:
    """Finds customers.

    The best come first.
    """

class mail:
    @staticmethod
    def send(*, text: str) -> None:
        """Sends a message."""
'''


def test_describe_gives_stubs_and_limits():
    text = Interpreter(tools=TOOLS, config=Config(max_execution_time=2.5, max_tool_calls=7)).describe()
    assert f"```python\n{STUBS}```" in text and ast.parse(STUBS)
    assert "Calls of search overlap" in text and "2.5 seconds" in text and "7 tool calls" in text
    assert "hunter2" not in text
    assert "## Tools" not in Interpreter().describe()
    assert "def extra(): ..." in Interpreter().describe(tools={"extra": lambda: 1})


@pytest.mark.parametrize("strict", [True, False])
def test_describe_is_true(strict):
    interpreter = Interpreter(config=Config(strict=strict))
    text = interpreter.describe()

    def listed(lead):
        return re.search(f"{lead} (.*?)\\.?\n", text)[1].split(", ")

    modules, builtins = listed("imported:"), listed("The builtins")
    assert "json" in modules and ("sys" in modules) != strict and ("getattr" in builtins) == strict
    interpreter.execute("\n".join(f"import {module}" for module in modules)).check()
    for code in builtins + [f"().{attribute}" for attribute in listed("interpreter, such as")]:
        assert isinstance(interpreter.execute(code).error, SecurityError), code


@pytest.mark.parametrize(
    ("code", "kind", "message"),
    [
        ("x = (", "syntax", "was never closed"),
        ("eval('1')", "security", "'eval' is not allowed"),
        ("print.__globals__", "security", "'__globals__' is not allowed"),
        ("import scipy", "import", "scipy"),
        ("from math import sqr", "import", "Did you mean: 'sqrt'"),
        ("serch('a')", "name", "Did you mean: 'search'"),
        ("mail.sned(text='a')", "name", "Did you mean: 'mail.send'"),
        ("search()", "arguments", "missing 1 required argument: 'query'"),
        ("search(*[], count=1)", "arguments", "unexpected keyword argument 'count'"),
        ("mail.send('a')", "arguments", "its signature is mail.send(*, text: str)"),
    ],
)
def test_validate_finds(code, kind, message):
    [problem] = Interpreter(tools=TOOLS).validate("pass\n" + code)
    assert (problem.kind, problem.line) == (kind, 2) and message in problem.message


def test_validate_lists_all_in_order_and_runs_nothing():
    interpreter = Interpreter(tools=TOOLS)
    problems = interpreter.validate("x = search('a') + y\nimport os\nsearch(); open('f')")
    assert [(each.kind, each.line, each.column) for each in problems] == [
        ("name", 1, 19),
        ("import", 2, 8),
        ("arguments", 3, 1),
        ("security", 3, 11),
    ]
    assert str(problems[0]) == "line 1, column 19: name 'y' is not defined"
    assert interpreter.state_keys() == []


def test_validate_accepts_what_would_work():
    interpreter = Interpreter(tools=TOOLS)
    interpreter.execute("earlier = 1")
    code = """
from __future__ import annotations
from urllib import parse
import collections.abc
def f(): return later
later = [file for file in given]
search(**earlier), search(*given), extra(), search.__name__.upper(), __name__
"""
    assert interpreter.validate(code, ["given"], tools={"extra": list}) == []
    assert interpreter.validate("search()", {"search": None}) == []


def test_a_lone_surrogate_is_a_problem_of_syntax():
    [problem] = Interpreter().validate("x = 1\ny = '\ud800'")
    assert (problem.kind, problem.line, problem.column) == ("syntax", 2, 6)
