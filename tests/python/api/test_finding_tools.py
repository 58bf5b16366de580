"""A prompt that fits a budget, and how a script finds the tools that are not in it."""

import re
from dataclasses import dataclass
from pathlib import Path

import pytest

from interpretthis import Config, Interpreter, Tool

FIXTURES = Path(__file__).parents[2] / "fixtures" / "many_tools"


def lines(name):
    return [line.split(" | ", 1) for line in (FIXTURES / name).read_text(encoding="utf-8").splitlines()]


def many_tools():
    tools = {}
    for head, description in lines("tools.txt"):
        name, parameters = re.fullmatch(r"([\w.]+)\((.*)\)", head).groups()
        tools[name] = eval(f"lambda {parameters}: None")
        tools[name].__doc__ = description
    return tools


TOOLS = many_tools()


@dataclass
class Invoice:
    id: str
    cents: int


def void(invoice_id: str, reason: str = "") -> Invoice:
    """Cancels an invoice that has not been paid.

    It cannot be undone.
    """
    return Invoice(invoice_id, 0)


def agent(tools):
    return Interpreter(tools=tools, config=Config.agent())


def test_the_right_tool_is_among_the_first_five():
    """The queries are model-labelled."""
    queries = dict(lines("queries.txt"))
    code = "[query for query, tool in queries.items() if tool not in [hit['name'] for hit in search_tools(query)[:5]]]"
    missed = agent(TOOLS).execute(code, {"queries": queries}).check().value
    assert (len(TOOLS), len(queries)) == (500, 50) and len(missed) <= 5, missed


@pytest.mark.parametrize("budget", [700, 1500, 2600, 4000, 8000, 12_000, 20_000, 50_000])
def test_a_description_fits_its_budget_and_says_how_to_find_the_rest(budget):
    text = agent(TOOLS).describe(max_characters=budget)
    assert len(text) <= budget and "search_tools(" in text and "help(" in text
    assert budget < 4000 or len(text) > 0.85 * budget


def test_stubs_give_way_to_names_and_then_to_counts():
    interpreter, last = agent(TOOLS), list(TOOLS)[-1]
    namespace, name = last.split(".")
    whole = interpreter.describe()
    assert interpreter.describe(max_characters=len(whole)) == whole and "search_tools" not in whole
    some = interpreter.describe(max_characters=20_000)
    assert "def " in some and f"def {name}(" not in some and all(each.split(".")[1] in some for each in TOOLS)
    assert re.search(rf"- {namespace}: \d+ tools", interpreter.describe(max_characters=2600))
    assert re.search(r"Not shown here: \d+ tools", interpreter.describe(max_characters=700))


def test_a_budget_that_nothing_fits_is_an_error():
    with pytest.raises(ValueError, match="the shortest description has"):
        agent(TOOLS).describe(max_characters=100)


def test_an_unlisted_tool_is_out_of_the_prompt_and_is_found_and_called():
    interpreter = Interpreter(tools={"billing.void": Tool(void, listed=False), "add": lambda a, b: a + b})
    text = interpreter.describe()
    assert "void" not in text and "Invoice" not in text and "def add(" in text and "search_tools(" in text
    assert interpreter.execute("search_tools('void invoices')").value == [
        {
            "name": "billing.void",
            "signature": "billing.void(invoice_id: str, reason: str = ...) -> Invoice",
            "description": "Cancels an invoice that has not been paid.",
        }
    ]
    assert interpreter.execute("billing.void('A').id").value == "A"


def test_help_doc_and_dir():
    interpreter = agent({"billing.void": void, "billing.pay": lambda: None, "other": lambda: None})
    shown = interpreter.execute("help(billing.void)").stdout
    assert "class Invoice:\n    id: str\n    cents: int" in shown and "    It cannot be undone." in shown
    assert interpreter.execute("help('billing.void')").stdout == shown
    listed = interpreter.execute("help(billing)").stdout
    assert "billing.pay()" in listed and "Cancels an invoice" in listed and "other" not in listed
    assert "other()" in interpreter.execute("help()").stdout
    assert interpreter.execute("billing.void.__doc__[:7], other.__doc__").value == ("Cancels", None)
    assert interpreter.execute("dir(billing)").value == ["pay", "void"]
    assert "Adds." in interpreter.execute("def add():\n    'Adds.'\nhelp(add)").stdout
    assert "floor" in interpreter.execute("import math\nhelp(math)").stdout


def test_a_search_takes_a_limit_any_spelling_and_no_words():
    interpreter = agent({"listOpenIssues": lambda: None, "查询订单": lambda: None, "x": lambda: None})
    code = "[[hit['name'] for hit in search_tools(*each)] for each in searches]"
    searches = [("open issue",), ("订单",), ("", 2), ("zebra",), ("x",), ("a" * 10**6,)]
    found = interpreter.execute(code, {"searches": searches}).check().value
    assert found == [["listOpenIssues"], ["查询订单"], ["listOpenIssues", "x"], [], ["x"], []]


def test_a_scripts_names_and_the_hosts_tools_win():
    assert agent({"search_tools": lambda query: "the host's"}).execute("search_tools('a')").value == "the host's"
    assert agent({}).execute("help = 1\nhelp").value == 1
    assert agent({}).validate("help(search_tools)") == []


def test_searching_is_charged_by_the_size_of_the_catalogue():
    result = Interpreter(tools=TOOLS).execute("while True: search_tools('send a message')")
    assert result.error.limit_name == "max_operations"
