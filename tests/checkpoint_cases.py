"""Scripts that leave each kind of value in variables, each with a script that then uses them.

Fixtures are stored for them, so change neither script of a case: add another case instead.
"""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path

from interpretthis import Config, Tool

FIXTURES = Path(__file__).resolve().parent / "fixtures" / "checkpoints"
KEY = b"the key of the fixtures"


def _read_case(path: Path) -> tuple[str, str]:
    setup, _, use = path.read_text(encoding="utf-8").partition("# ---\n")
    return setup, use


def printed_by_cpython(case: str) -> str:
    return (FIXTURES / "cases" / f"{case}.out").read_bytes().decode()


CASES = {path.stem: _read_case(path) for path in sorted(FIXTURES.glob("cases/*.py"))}


async def echo(value: object) -> object:
    return value


def options_of(case: str) -> dict[str, object]:
    """For its interpreters. They are strict, unless the case's first line says otherwise."""
    return {"tools": {"echo": echo}, "config": Config(strict=not CASES[case][0].startswith("# strict=False"))}


PAUSED_SCRIPT = """
import random, time
started, lucky = time.time(), random.random()
print("lucky", lucky)
try:
    quote("none")
except KeyError as error:
    print("missing", error)
first = quote("A")
print(first)
rest = [quote("B"), pay(first.price, due=first.day, tags={"rush"})]
print(started, budget - first.price, rest)
"""


@dataclass
class Quote:
    price: Decimal
    day: date


def paused_tools(calls: list[str]) -> dict[str, Tool]:
    def quote(sku: str) -> Quote:
        calls.append("quote")
        return Quote(Decimal({"A": "2.50", "B": "4"}[sku]), date(2026, 1, 2))

    def pay(amount: Decimal, due: date, tags: set[str]) -> str:
        calls.append("pay")
        return f"paid {amount}"

    return {"quote": Tool(quote, parallelizable=True), "pay": Tool(pay, parallelizable=True, requires_approval=True)}
