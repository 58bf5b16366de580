"""Scripts that leave each kind of value in variables, each with a script that then uses them.

Fixtures are stored for them, so change neither script of a case: add another case instead.
"""

import asyncio
import importlib.machinery
import importlib.util
import sys
from collections import Counter, OrderedDict, deque
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from enum import IntFlag
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

from interpretthis import Config, Tool

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures" / "checkpoints"
KEY = b"the key of the fixtures"


def _read_case(path: Path) -> tuple[str, str]:
    setup, _, use = path.read_text(encoding="utf-8").partition("# ---\n")
    return setup, use


def printed_by_cpython(case: str) -> str:
    return (FIXTURES / "cases" / f"{case}.out").read_bytes().decode()


CASES = {path.stem: _read_case(path) for path in sorted(FIXTURES.glob("cases/*.py"))}


async def echo(value: object) -> object:
    return value


def look(value: object) -> object:
    return value


def options_of(case: str) -> dict[str, object]:
    """For its interpreters. They are strict, without files or packages, unless the case's first line says so."""
    config = Config(strict=not CASES[case][0].startswith("# strict=False"))
    files: dict[str, str] | None = {} if CASES[case][0].startswith("# files") else None
    options = {"tools": {"echo": echo, "look": look}, "config": config, "files": files}
    if packages := packages_of(case):
        options["packages"] = [_findable(package) for package in packages]
    return options


def packages_of(case: str) -> list[str]:
    words = CASES[case][0].partition("\n")[0].split()
    return words[2:] if words[:2] == ["#", "packages"] else []


def _findable(package: str) -> str:
    """Tells the host where a package among the cases is, without running it. The cases would hide other modules."""
    spec = importlib.machinery.PathFinder.find_spec(package, [str(FIXTURES / "cases")])
    assert spec is not None
    sys.modules[package] = importlib.util.module_from_spec(spec)
    return package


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


# Its journal has every kind of event and of value, and its calls come in the order of a set.
EVENTFUL_SCRIPT = """
import asyncio, time
class Noisy:
    def __del__(self): print("finalized")
began, noisy = time.monotonic(), Noisy()
del noisy
done, late = await asyncio.wait([asyncio.create_task(stall())], timeout=0.01)
late.pop().cancel()
print(len(done), await asyncio.gather(echo(1), echo(2)))
for key in {"a", "bc", "d" * 20, "e" * 300, b"f", ("g", 1), 2.5, None, frozenset("hi")}:
    print(echo(key))
values = samples()
print(values, echo(values))
print(confirm(values), time.monotonic() >= began, values[0] is values[1])
"""


# Each revision of the journal makes this script's calls in another order, so each has a fixture of it.
AWAITING_SCRIPT = """
async def later(call):
    await echo("first")
    return await call
print(await later(echo("second")))
dropped = echo("never awaited") if True else None
import asyncio, time
async def nap():
    time.sleep(0.001)
    return await echo("napped")
calls = [echo(n) for n in range(30)]
print(await asyncio.gather(nap(), *calls, look("sync")))
print(await confirm([await later(echo(1))]))
"""


def awaiting_tools() -> dict[str, object]:
    confirm = Tool(lambda values: len(values), requires_approval=True)
    return {"echo": Tool(echo, parallelizable=True), "look": look, "confirm": confirm}


class Point(NamedTuple):
    x: int
    y: int


class Access(IntFlag):
    READ = 1
    WRITE = 2


def samples() -> list[object]:
    shared, paris = [{"key": "long " * 20}], ZoneInfo("Europe/Paris")
    scalars = [None, True, -1, 1 << 70, 0.5, float("nan"), 1j, "é", b"b", bytearray(b"c"), range(1, 9, 2)]
    containers = [(1,), {"j", "k", 3}, frozenset({("l", 4), ("m", 5)}), Counter("aab"), OrderedDict(a=1), deque([1], 2)]
    times = [date(2026, 1, 2), time(3, 4, tzinfo=timezone(timedelta(hours=1))), timedelta(1, 2, 3), paris]
    numbers = [Decimal("2.50"), Fraction(1, 3), UUID(int=7), datetime(2026, 10, 25, 2, 30, tzinfo=paris, fold=1)]
    stand_ins = [Quote(Decimal(1), date(2026, 1, 2)), Point(1, 2), Access.READ, Access.READ | Access.WRITE]
    return [shared, shared, *scalars, *containers, *times, *numbers, *stand_ins]


def eventful_tools() -> dict[str, object]:
    async def stall() -> None:
        await asyncio.sleep(60)

    return {
        "echo": echo,
        "stall": stall,
        "samples": samples,
        "confirm": Tool(lambda values: len(values), requires_approval=True),
    }
