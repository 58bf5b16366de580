"""Calls every builtin, library function, method and operator with extreme arguments.

It reports panics, crashes, hangs, time that no operations paid for, and memory that is not counted. The tables are read
from inside the sandbox, and each new class that a call returns is walked in its turn. Each function gets a forked
process with a capped address space, so this needs a POSIX system. Only an optimised build gives meaningful times.
"""

import argparse
import builtins
import mmap
import os
import pickle
import random
import re
import resource
import signal
import sys
import threading
import traceback
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import walk_values as values
from walk_calls import MIB, ROOMY, Plan, Report, Target, Walker

from interpretthis import Interpreter

HERE = Path(__file__).parent
ADDRESS_SPACE_CAP = 2048 * MIB
HANG_AFTER_CPU_SECONDS = 5
THREAD_STACK = 256 << 10
MOST_RECEIVERS = 6
# With these, both allocators give freed pages back at once, so that the resident size shows what is live. They read
# them as the process starts.
PROMPT_RELEASE = {"MIMALLOC_PURGE_DELAY": "0", "MALLOC_MMAP_THRESHOLD_": str(MIB)}


def keywords_by_name() -> dict[str, list[str]]:
    """The optional parameters in the signatures of the source, which the sandbox does not tell."""
    found: dict[str, set[str]] = defaultdict(set)
    for path in (HERE.parents[1] / "src").rglob("*.rs"):
        for name, parameters in re.findall(r'(\w+)\(([\w\s,=*/.]*=[\w\s,=*/.]*)\)"', path.read_text(encoding="utf-8")):
            found[name].update(re.findall(r"(\w+)=", parameters.rpartition("/")[2]))
    return {name: sorted(names) for name, names in found.items()}


class Walk:
    def __init__(self, plan: Plan, is_stressed: bool) -> None:
        self.plan, self.is_stressed = plan, is_stressed
        self.keywords = keywords_by_name()
        self.modules = [name for name in ROOMY._settings.modules() if name != "__future__"]
        self.interpreter = self.new_interpreter(self.modules)
        if values.HUGE[0] in plan.extremes:
            self.interpreter.execute("for name in MAKERS: huge(name)").check()
        self.receivers: dict[str, list[str]] = defaultdict(list)
        self.walked: set[str] = set()
        starters = values.ORDINARY + values.RECEIVERS + plan.extremes
        for expression in starters + (values.HUGE_RECEIVERS if values.HUGE[0] in plan.extremes else []):
            self.receivers[self.ask(f"prepare(lambda: {expression})\nattempt()")[0]].append(expression)

    @staticmethod
    def new_interpreter(modules: list[str]) -> Interpreter:
        interpreter = Interpreter(tools={"echo": lambda *values, **named: (values, named)}, config=ROOMY)
        interpreter.execute((HERE / "walk_prelude.py").read_text(encoding="utf-8")).check()
        interpreter.execute("\n".join(f"import {name}" for name in modules)).check()
        for number, form in enumerate(values.FORMS):
            parameters = ", ".join(name for name in "abc" if re.search(rf"(?<![!'])\b{name}\b(?!':)", form))
            interpreter.execute(f"def form_{number}({parameters}):\n {form}").check()
        return interpreter

    def ask(self, code: str):
        result = self.interpreter.execute(code)
        return result.value if result.ok else None

    def functions(self) -> Iterator[Target]:
        names = [name for name in dir(builtins) if not name.startswith("_")]
        names += [f"{module}.{name}" for module in self.modules for name in self.ask(f"dir({module})")]
        seen = set()
        for name in names:
            identity, kind = self.ask(f"id({name}), kind_of({name})") or (None, None)
            if kind in ("native", "python") and identity not in seen:
                seen.add(identity)
                if name.endswith(("Error", "Warning")) and not re.search("Unicode|Syntax|OS|Import|Name|Key", name):
                    kind = "python"  # They share one constructor, so each needs few calls.
                yield Target(name, name, kind, keywords=self.keywords.get(name.rpartition(".")[2], []))
        yield Target("a tool", "echo", "native")
        for number, form in enumerate(values.FORMS):
            yield Target(f"form {form!r}", f"form_{number}", "native")

    def methods(self) -> Iterator[Target]:
        """Those of the classes that have been met, and not yet walked."""
        for kind, known in list(self.receivers.items()):
            if kind in self.walked or kind.startswith("__main__"):
                continue
            self.walked.add(kind)
            receivers = [*known, f"blank({known[0]})"]
            for owner, name, sort in self.ask(f"members({known[0]})") or []:
                if (label := f"{owner}.{name}") in self.walked or sort == "constant":
                    continue
                self.walked.add(label)
                if sort == "attribute":
                    yield Target(label, f"lambda a: a.{name}", sort, receivers)
                    yield Target(f"{label} =", f"lambda a, b: (setattr(a, '{name}', b), repr(a))", sort, receivers)
                else:
                    yield Target(label, f"type({known[0]}).{name}", sort, receivers, self.keywords.get(name, []))

    def learn(self, report: Report) -> None:
        for kind, calls in report.results.items():
            known = self.receivers[kind]
            if not known:
                extreme = sorted(calls[1:], key=lambda call: "huge" not in call)
                known += [calls[0], *extreme[:2], *calls[:0:-1][: MOST_RECEIVERS - 3]]

    def in_child(self, target: Target) -> Report:
        last_call = mmap.mmap(-1, 4096)

        def announce(text: str) -> None:
            last_call[:] = text.encode()[:4096].ljust(4096)
            signal.setitimer(signal.ITIMER_PROF, HANG_AFTER_CPU_SECONDS)

        reader, writer = os.pipe()
        if (child := os.fork()) == 0:
            try:
                with open(writer, "wb") as pipe:
                    pickle.dump(self.on_small_stack(Walker(self.interpreter, target, self.plan, announce)), pipe)
            except BaseException:
                traceback.print_exc()
                os._exit(1)
            os._exit(0)
        os.close(writer)
        with open(reader, "rb") as pipe:
            data = pipe.read()
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status == 0:
            return pickle.loads(data)
        kind = "hang" if status == -signal.SIGPROF else "crash"
        return Report(faults={kind: (0, f"status {status}: {last_call[:].decode(errors='replace').strip()}")})

    def on_small_stack(self, walker: Walker) -> Report:
        resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE_CAP, ADDRESS_SPACE_CAP))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        stressed = None
        if self.is_stressed:
            # Each collection visits all that is loaded, so load only what the calls name.
            text = " ".join([walker.target.callee, *walker.target.receivers, *values.ORDINARY, *self.plan.extremes])
            stressed = self.new_interpreter([name for name in self.modules if f"{name}." in text])
            stressed._stress_collector()
        reports = []
        threading.stack_size(THREAD_STACK)
        thread = threading.Thread(target=lambda: reports.append(walker.walk(stressed)))
        thread.start()
        thread.join()
        return reports.pop()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="REGEX", help="walk only the functions whose names match")
    parser.add_argument("--native", action="store_true", help="leave out the library code that is written in Python")
    parser.add_argument("--share", type=float, default=1, help="walk this share of the functions, chosen by the seed")
    parser.add_argument("--effort", type=float, default=1, help="scales the number of calls of each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--no-measure", action="store_true", help="look only for panics, crashes and hangs")
    parser.add_argument("--small", action="store_true", help="leave out the huge and the deep values")
    parser.add_argument("--stress", action="store_true", help="small values, and a collection at every allocation")
    parser.add_argument("--verbose", action="store_true", help="also name the natives that refused every call")
    options = parser.parse_args()

    is_small = options.small or options.stress
    extremes = values.SMALL if is_small else values.SMALL + values.LARGE + values.HUGE
    config = ROOMY.replace(max_operations=300 if options.stress else 5000 if is_small else 120_000)
    is_measured = not (options.no_measure or options.stress)
    plan = Plan(extremes, options.seed, options.effort, config, is_measured, stacks_up=not options.stress)
    walk, chooser = Walk(plan, options.stress), random.Random(options.seed)
    count = calls = faults = 0
    targets = [*walk.functions()]
    while targets:
        for target in targets:
            is_wanted = re.search(options.only, target.name) and not (options.native and target.kind == "python")
            if is_wanted and chooser.random() < options.share:
                report = walk.in_child(target)
                walk.learn(report)
                if options.verbose and target.kind == "native" and not report.results:
                    print(f"(no call of {target.name} succeeded)", flush=True)
                count, calls, faults = count + 1, calls + report.calls, faults + len(report.faults)
                for kind, (_, description) in report.faults.items():
                    print(f"{kind.upper()} {target.name}: {description}", flush=True)
        targets = [*walk.methods()]
    print(f"{count} functions, {calls} calls, {faults} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    if not PROMPT_RELEASE.items() <= os.environ.items():
        os.execve(sys.executable, sys.orig_argv, os.environ | PROMPT_RELEASE)
    sys.exit(main())
