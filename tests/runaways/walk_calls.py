"""Calls one function of the sandbox with many arguments, and judges each call."""

import itertools
import math
import random
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from process_memory import current_rss, peak_rss
from walk_values import ORDINARY, PICKY

from interpretthis import Config, ExecutionResult, InternalError, Interpreter

MIB = 1 << 20
ROOMY = Config(strict=False, max_operations=10**8, max_memory_bytes=256 * MIB, max_sleep_seconds=0, random_seed=1)
SEARCH_TRIES = 1500
SEARCHING = ROOMY.replace(max_operations=300_000, max_stdout_bytes=MIB)
STACKING = ROOMY.replace(max_operations=400_000)
# Classes of results that hold no other value.
FLAT = {f"builtins.{name}" for name in "NoneType NotImplementedType bool int float complex str bytes bytearray".split()}
# An operation should take about 50 ns. The rest is slack for a busy machine.
ALLOWED_NS_PER_OPERATION = 400
ALLOWED_NS_PER_CALL = 150_000
# Memory is refused only after a full collection. That is free, since it ends the run.
ALLOWED_NS_PER_REFUSAL = 100_000_000
ALLOWED_RSS_GROWTH = 2 * ROOMY.max_memory_bytes

# Positional arguments, or `name=value`, in the order of the call.
Arguments = tuple[str, ...]


@dataclass
class Target:
    name: str
    callee: str
    kind: str
    receivers: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)


@dataclass
class Plan:
    """How hard to try, and what to look for."""

    extremes: list[str]
    seed: int
    effort: float
    config: Config
    is_measured: bool
    stacks_up: bool


@dataclass
class Report:
    calls: int = 0
    # The worst call for each kind of fault: its size, and its description.
    faults: dict[str, tuple[float, str]] = field(default_factory=dict)
    # Expressions that gave a value, by its class.
    results: dict[str, list[str]] = field(default_factory=dict)


class PoisonedError(Exception):
    """The interpreter has panicked, so no more calls can be made."""


class Walker:
    def __init__(self, interpreter: Interpreter, target: Target, plan: Plan, announce: Callable[[str], None]) -> None:
        self.interpreter, self.target, self.plan, self.announce = interpreter, target, plan, announce
        self.random = random.Random(f"{plan.seed} {target.name}")
        self.effort = plan.effort * {"python": 0.15, "attribute": 0.3}.get(target.kind, 1)
        self.report = Report()
        self.outcomes: dict[Arguments, tuple[str, str | None]] = {}
        self.weighed: set[frozenset[str]] = set()
        self.rss = peak_rss()
        # Later, what the calls have left to be finalized can make any run fail.
        self.use_count = interpreter.execute("len(USES)").check().value

    def walk(self, stressed: Interpreter | None = None) -> Report:
        """With `stressed`, the extreme calls are made there. The search would be too slow in it."""
        try:
            accepted = self.find_accepted()
            self.interpreter = stressed or self.interpreter
            for arguments in self.variations(accepted):
                self.call(arguments)
            self.stack_up(accepted)
        except PoisonedError:
            pass
        return self.report

    def find_accepted(self) -> list[Arguments]:
        """Calls with ordinary values that get furthest, the best first."""
        leading = [f"{shape}({receiver})" for receiver in self.target.receivers[:1] for shape in ("", "type")]
        choices = ORDINARY + leading
        makers = ", ".join(f"lambda: {choice}" for choice in choices)
        tries = int(SEARCH_TRIES * min(self.effort, 1))
        self.announce(text := f"{self.target.callee} with ordinary values")
        found = []
        if self.run(f"search = Search({self.target.callee}, [{makers}], {len(leading)}, {tries})", text, ROOMY).ok:
            # A limit ends the run, but the search goes on from the next call.
            any(self.run("search.go_on()", text, SEARCHING).ok for _ in range(40))
            found = self.run("list(search.found.values())", text, ROOMY).value
        calls = [tuple(choices[index] for index in indices) for indices in found] + PICKY.get(self.target.name, [])
        calls = calls or [tuple(leading[:1])]
        self.random.shuffle(calls)
        for arguments in calls:
            self.call(arguments)
        return sorted(calls, key=self.merit, reverse=True)[:12]

    def merit(self, arguments: Arguments) -> tuple[bool, bool, int]:
        kind, message = self.outcomes[arguments]
        is_typed_well = kind not in ("TypeError", "builtins.NotImplementedType")
        return is_typed_well, is_typed_well and message is None, min(len(arguments), 4)

    def variations(self, accepted: list[Arguments]) -> Iterator[Arguments]:
        """Every extreme value in every place of the best call, then mixtures of them in calls that get further."""
        best, extremes = accepted[0], self.plan.extremes
        for place in range(len(best)):
            for value in self.target.receivers if self.target.receivers and place == 0 else extremes:
                if self.random.random() < self.effort:
                    yield self.replaced(best, place, value)
        pool = [*accepted, *[known for known in self.outcomes if self.merit(known)[0]]]
        for _ in range(int(self.effort * (20 + 100 * min(len(best) - bool(self.target.receivers), 3)))):
            arguments = self.changed(self.random.choice(self.random.choice([accepted, pool])), extremes)
            yield arguments
            if self.merit(arguments)[0]:
                pool.append(arguments)

    def stack_up(self, accepted: list[Arguments]) -> None:
        """Feeds the function its own result many thousand times, and uses what comes of that in every way."""
        gives_wrapper = [call for call in accepted if self.merit(call)[1] and self.outcomes[call][0] not in FLAT]
        for arguments in gives_wrapper[:2] if self.plan.stacks_up else []:
            for place, shape in itertools.product(range(min(len(arguments), 3)), ("inner", "[inner]")):
                step = f"({self.target.callee})({', '.join(self.replaced(arguments, place, shape))})"
                code = f"tower = nest(lambda inner: {step}, ({self.target.callee})({', '.join(arguments)}))"
                self.announce(code)
                if self.run(code, code, STACKING).ok:
                    for use in range(self.use_count):
                        self.announce(text := f"{code}; USES[{use}](tower)")
                        self.run(f"prepare(USES[{use}], tower)", text, ROOMY)
                        self.judge_time(text, self.timed(text)[1])

    def changed(self, arguments: Arguments, values: list[str]) -> Arguments:
        value, draw = self.random.choice(values), self.random.random()
        unused = [name for name in self.target.keywords if not any(old.startswith(f"{name}=") for old in arguments)]
        if unused and draw < 0.15:
            return (*arguments, f"{self.random.choice(unused)}={value}")
        if not arguments or draw < 0.35 and len(arguments) < 7:
            count = sum(not re.match(r"\w+=", old) for old in arguments)
            return (*arguments[:count], value, *arguments[count:])
        place = self.random.randrange(len(arguments))
        if place == 0 and self.target.receivers and draw < 0.95:
            value = self.random.choice(self.target.receivers)
        elif draw > 0.85 and self.target.receivers:
            value = self.random.choice(self.target.receivers)
        return self.replaced(arguments, place, value)

    @staticmethod
    def replaced(arguments: Arguments, place: int, value: str) -> Arguments:
        keyword = re.match(r"\w+=|", arguments[place])
        return (*arguments[:place], (keyword[0] if keyword else "") + value, *arguments[place + 1 :])

    def call(self, arguments: Arguments) -> tuple[str, str | None]:
        if arguments in self.outcomes:
            return self.outcomes[arguments]
        text = f"({self.target.callee})({', '.join(arguments)})"
        self.announce(text)
        self.report.calls += 1
        is_made = self.prepare(arguments, text)
        outcome, excess = self.timed(text) if is_made else (("TypeError", "an argument cannot be made"), 0)
        self.outcomes[arguments] = outcome
        if outcome[1] is None and len(text) < 300:
            self.report.results.setdefault(outcome[0], []).append(text)
        self.judge_time(text, excess)
        if self.plan.is_measured:
            self.judge_memory(arguments, text)
        return outcome

    def judge_time(self, text: str, excess: float) -> None:
        worst = self.report.faults.get("time", (0.5, ""))[0] if self.plan.is_measured else math.inf
        # Only what a loop could repeat is a fault: not a first import, a collection, or work that a value remembers.
        for _ in range(3):
            if excess > 2 * worst:
                excess = min(excess, self.timed(text)[1])
        if excess > 2 * worst:
            self.report.faults["time"] = excess, f"{excess:.1f} times the allowance: {text}"

    def judge_memory(self, arguments: Arguments, text: str) -> None:
        if (growth := peak_rss() - self.rss) > ALLOWED_RSS_GROWTH:
            self.report.faults.setdefault("peak", (growth, f"{growth // MIB} MiB at the peak: {text}"))
        kind, message = self.outcomes[arguments]
        if message is None and "huge" in text and kind not in ("builtins.bool", "builtins.NoneType"):
            self.weigh(arguments, text, kind)

    def weigh(self, arguments: Arguments, text: str, kind: str) -> None:
        """Checks that what a result keeps alive is counted."""
        if (key := frozenset([kind, *re.findall(r"huge\('\w+", text)])) in self.weighed or len(self.weighed) > 8:
            return
        self.weighed.add(key)
        self.prepare(arguments, text)
        before = current_rss()
        self.run("attempt(kept)", text, self.plan.config)
        # An arena that doubles can look like a leak in one round, but not in two.
        if current_rss() - before > MIB // 4 and (hidden := min(map(self.hidden_growth, [text] * 2))) > 2 * MIB:
            self.report.faults.setdefault("memory", (hidden, f"{hidden // MIB} MiB not counted: {text}"))
        self.run("kept.clear()", text, ROOMY)

    def hidden_growth(self, text: str) -> int:
        """How much more the process takes for several results than twice what is counted for them."""
        before = -2 * self.interpreter.accounted_bytes() + current_rss()
        for _ in range(4):
            self.run("attempt(kept)", text, self.plan.config)
        return -2 * self.interpreter.accounted_bytes() + current_rss() - before

    def timed(self, text: str) -> tuple[tuple[str, str | None], float]:
        """The outcome, and the CPU time as a multiple of what the call's operations allow."""
        started = time.thread_time_ns()
        result = self.run("attempt()", text, self.plan.config)
        taken = time.thread_time_ns() - started
        operations = min(result.usage.operations, 4 * self.plan.config.max_operations)
        if getattr(result.error, "limit_name", None) == "max_memory_bytes":
            taken = max(taken - ALLOWED_NS_PER_REFUSAL, 0)
        excess = taken / (ALLOWED_NS_PER_CALL + ALLOWED_NS_PER_OPERATION * operations)
        outcome = result.value if result.error is None else (result.error.type_name, "")
        if outcome[0] == "SystemError":
            self.report.faults.setdefault("error", (0, f"{outcome[1]}: {text}"))
        return outcome, excess

    def prepare(self, arguments: Arguments, text: str) -> bool:
        # Making a set of saboteurs sets them off, so they must not find the last call's arguments.
        return self.run(f"prepare(None)\nprepare({', '.join([self.target.callee, *arguments])})", text, ROOMY).ok

    def run(self, code: str, text: str, config: Config) -> ExecutionResult:
        result = self.interpreter.execute(code, config=config)
        if isinstance(result.error, InternalError):
            self.report.faults["panic"] = 0, f"{result.error.message[:200]}: {text}"
            raise PoisonedError
        return result
