"""Slow instructions and calls cost more operations than quick ones. `benches/operations.py` measures their time."""

from pathlib import Path

import pytest

from interpretthis import Config, Interpreter, Tool

BUDGET = 200_000


async def awaited(*_):
    return True


def turns(body, **options):
    """How often a loop with this body runs on the budget."""
    interpreter = Interpreter(config=Config(max_operations=BUDGET), **options)
    code = "def run(a, s, big):\n global n\n for n in range(10**9):\n  " + body.replace("\n", "\n  ")
    assert interpreter.execute(code + "\nrun(7, 'text', 2**100)").error.limit_name == "max_operations"
    return interpreter.get_variable("n")


@pytest.mark.parametrize(
    "body",
    ["x = a + a\n" * 20, "x = {'name': s + s, 'n': len(s)}", "if s in ('a', 'b'): x = s.upper()\nx = f'{a}: {s}'"],
)
def test_a_turn_of_an_ordinary_loop_costs_about_one_operation(body):
    assert turns(body) > 0.95 * BUDGET


@pytest.mark.parametrize(
    ("body", "least"),
    [
        ("x = big + big\n" * 30, 10),
        ("x = {a: a}\n" * 10, 5),
        ("x = s.upper\n" * 30, 10),
        ("import math\n" * 10, 12),
        ("if not n: a = type('Base', (), {'size': 1})()\ntype(a).label = s\na.size", 16),
        ("try: import scipy\nexcept ImportError: pass", 40),
        ("try: undefined\nexcept NameError: pass", 3),
    ],
)
def test_slow_instructions_are_paid_for(body, least):
    assert BUDGET / turns(body) > least


@pytest.mark.parametrize(
    "options",
    [
        {"tools": {"f": Tool(list, timeout=30)}},
        {"tools": {"f": Tool(list, parallelizable=True)}},
        {"tools": {"f": awaited}},
        {"tools": {"f": lambda: awaited()}},
        {"tools": {"f": list}, "tool_result_guard": awaited},
        {"tools": {"f": Tool(list, requires_approval=True)}, "approver": awaited},
    ],
    ids=["timeout", "parallel", "async", "awaitable", "guard", "approver"],
)
def test_calls_in_the_background_cost_more_after_the_first_thousand(options):
    assert 1000 < turns("f()", **options) < 1000 + BUDGET / 500


@pytest.mark.parametrize("call", ["f(1, 2)", "f(other=1)", "f(run)"])
def test_refused_arguments_are_paid_for(call):
    assert BUDGET / turns(f"try: {call}\nexcept TypeError: pass", tools={"f": lambda value: value}) > 20


def test_an_argument_that_host_code_must_make_is_paid_for():
    body = "if not n:\n import decimal\n a = [decimal.Decimal(i) for i in range(100)]\nf(a)"
    assert BUDGET / turns(body, tools={"f": len}) > 8 * 100


def test_a_call_on_the_run_s_thread_stays_cheap():
    assert turns("f()", tools={"f": list}) > BUDGET / 13


def test_a_run_that_the_first_release_paused_keeps_its_prices():
    """It had caught 9,000 failed imports, which took most of this budget then and would take several now."""
    stored = Path(__file__).parents[2] / "fixtures" / "checkpoints" / "format-1" / "near_its_budget.paused"
    tools = {"pay": Tool(lambda n: n, requires_approval=True)}
    interpreter = Interpreter(tools=tools, config=Config(max_operations=100_000))
    interpreter.import_state(stored.read_bytes())
    assert interpreter.resume(interpreter.pending.id).check().value == 8999
