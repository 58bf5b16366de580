"""Compare the sandbox with other ways to run a model's code. It needs Linux, Python 3.14 and bubblewrap.

    pip install pydantic-monty smolagents numpy pandas openpyxl tabulate
    python3.14 alternatives.py [--only MEASURE ...] [--engines ENGINE ...] [--verbose]

The engines are this sandbox under Config.agent(), Monty with a warm pool of workers, smolagents' local executor
with every import allowed, and a new CPython process under bubblewrap, which is the least that a container costs.
Each measurement runs in a child process, the engines take turns, and the best time counts. Starting is timed by
the wall clock, and the rest by the processor time of the host and its workers.
"""

import argparse
import contextlib
import io
import json
import os
import resource
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
SUPPORT = ROOT / "tests/support"
ROUNDS = 3
SECONDS_PER_ROUND = 0.3
# A run that takes this long is timed only once.
LONG_SECONDS = 1
TOOL_CALLS = 1000

Tools = Mapping[str, Callable[..., Any]]
# Runs a script in a new sandbox, and returns what it printed.
Run = Callable[[str, Tools], str]


@dataclass(frozen=True)
class Limits:
    seconds: int
    memory_bytes: int


GENEROUS = Limits(seconds=120, memory_bytes=2**31)
TIGHT = Limits(seconds=1, memory_bytes=2**27)
# A runaway has escaped if the host's process spends this much processor time on it, or grows to this size.
HOST_SECONDS = 10
HOST_MEMORY_BYTES = 2**29
PATIENCE_SECONDS = 300

# Ordinary bugs, each of which passes the tight limits or never ends.
RUNAWAYS = {
    "endless loop": "n = 0\nwhile True:\n    n += 1",
    "endless retry": "while True:\n    try:\n        int('x')\n    except Exception:\n        pass",
    "endless recursion": "def f(n):\n    return f(n + 1)\nf(0)",
    "1 GiB of text": "pages = [str(n % 10) * 2**20 for n in range(1024)]",
    "huge power": "n = 7 ** 10**9",
    "backtracking": "import re\nre.match(r'(a+)+\\1$', 'a' * 50 + 'b')",
}


def cpython(_limits: Limits) -> Run:
    def run(source: str, tools: Tools) -> str:
        with contextlib.redirect_stdout(io.StringIO()) as stdout:
            exec(source, {"__name__": "__main__", **tools})
        return stdout.getvalue()

    return run


def interpretthis(limits: Limits) -> Run:
    from interpretthis import Config, Interpreter

    config = Config.agent(max_execution_time=limits.seconds, max_memory_bytes=limits.memory_bytes)
    return lambda source, tools: Interpreter(tools=tools, config=config).execute(source).check().stdout


def monty(limits: Limits) -> Run:
    from pydantic_monty import Monty

    pool = Monty().__enter__()
    settings = {"max_feed_duration_secs": limits.seconds, "max_memory": limits.memory_bytes, "max_suspensions": 10**6}

    def run(source: str, tools: Tools) -> str:
        chunks: list[str] = []
        with pool.checkout(limits=settings) as session:
            session.feed_run(source, external_lookup=dict(tools), print_callback=lambda _, text: chunks.append(text))
        return "".join(chunks)

    return run


def smolagents(limits: Limits) -> Run:
    from smolagents import LocalPythonExecutor

    def run(source: str, tools: Tools) -> str:
        executor = LocalPythonExecutor(["*"], timeout_seconds=limits.seconds)  # It takes no limit on memory.
        executor.send_tools(dict(tools))
        return str(executor(source).logs)

    return run


def process(limits: Limits) -> Run:
    """It has no way to call the host, so the shop's tools are imported inside it."""
    command = ["bwrap", "--unshare-all", "--die-with-parent", "--ro-bind", "/", "/", "--dev", "/dev"]
    command += ["--tmpfs", "/var/tmp", "--setenv", "TMPDIR", "/var/tmp"]
    command += ["--chdir", str(SUPPORT), sys.executable, "-X", "utf8", "-c"]

    def limit_memory() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (limits.memory_bytes, limits.memory_bytes))

    def run(source: str, tools: Tools) -> str:
        program = "from shop_tools import TOOLS; globals().update(TOOLS)\n" if tools else ""
        program += "import sys; exec(sys.stdin.read())"
        options: dict[str, Any] = {"timeout": limits.seconds, "preexec_fn": limit_memory, "encoding": "utf-8"}
        return str(subprocess.run([*command, program], input=source, capture_output=True, check=True, **options).stdout)

    return run


ENGINES = {engine.__name__: engine for engine in (cpython, interpretthis, monty, smolagents, process)}
COMPARED = [name for name in ENGINES if name != "cpython"]


def chosen_tools(name: str) -> Tools:
    if name == "shop":
        sys.path.insert(0, str(SUPPORT))
        from shop_tools import TOOLS

        return TOOLS
    return {"double": lambda n: n * 2} if name == "double" else {}


def processor_time() -> float:
    workers = [pid for path in Path("/proc/self/task").glob("*/children") for pid in path.read_text().split()]
    threads = [path for pid in workers for path in Path(f"/proc/{pid}/task").glob("*/schedstat")]
    running = sum(int(path.read_text().split()[0]) for path in threads) / 1e9
    return time.process_time() + running


CLOCKS = {"wall": time.perf_counter, "processor": processor_time}


def work_as_child(engine: str, source: str, tools: str, is_tight: bool, clock: str | None) -> dict[str, Any]:
    """With a clock, the script is repeated for a round."""
    run, given = ENGINES[engine](TIGHT if is_tight else GENEROUS), chosen_tools(tools)
    if is_tight:
        resource.setrlimit(resource.RLIMIT_CPU, (round(time.process_time()) + HOST_SECONDS,) * 2)
    now = CLOCKS[clock or "wall"]
    times: list[float] = []
    while not times or (clock and sum(times) < SECONDS_PER_ROUND):
        start = now()
        try:
            stdout = run(source, given)
        except Exception as error:
            return {"error": f"{type(error).__name__}: {error}"}
        times.append(now() - start)
    return {"seconds": min(times), "stdout": stdout}


def in_child(
    engine: str, source: str, *, tools: str = "", is_tight: bool = False, clock: str | None = None
) -> dict[str, Any]:
    """The best `seconds` and the `stdout`, or the `error` that the engine raised, or why the host was `lost`."""
    job = {"engine": engine, "source": source, "tools": tools, "is_tight": is_tight, "clock": clock}
    command = [sys.executable, __file__, "--child", json.dumps(job)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, process_group=0) as child:
        try:
            answer, _ = child.communicate(timeout=PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(child.pid, signal.SIGKILL)
            return {"lost": f"still busy after {PATIENCE_SECONDS} s"}
    return dict(json.loads(answer.splitlines()[-1])) if answer else {"lost": f"ended with status {child.returncode}"}


class Report:
    """Each public method measures and prints some rows of the table."""

    def __init__(self, engines: list[str], is_verbose: bool) -> None:
        self._engines = engines
        # The process has no way to call the host, and computes at CPython's own speed.
        self._embedded = [engine for engine in engines if engine != "process"]
        self._is_verbose = is_verbose
        self._row("", {engine: engine for engine in self._engines})

    def start(self) -> None:
        times = self._best_times("x = 1 + 1", self._engines, "wall")
        self._row("A new sandbox runs a line", {engine: f"{time * 1e3:.3f} ms" for engine, time in times.items()})

    def calls(self) -> None:
        script = f"for n in range({TOOL_CALLS}):\n    double(n)"
        times = self._best_times(script, self._embedded, "processor", tools="double")
        self._row(
            f"It makes {TOOL_CALLS} tool calls", {engine: f"{time * 1e3:.2f} ms" for engine, time in times.items()}
        )

    def scripts(self) -> None:
        for folder, tools in (("agent", "shop"), ("pandas", "")):
            scripts = sorted((ROOT / "tests/scripts" / folder).glob("*.py"))
            counts = {
                engine: sum(self._prints_its_recording(engine, script, tools) for script in scripts)
                for engine in self._engines
            }
            self._row(f"tests/scripts/{folder}", {engine: f"{n} of {len(scripts)}" for engine, n in counts.items()})

    def speed(self) -> None:
        """CPython's time over the engine's, as a geometric mean over the programs that the engine gets right."""
        for folder in ("unseen_programs", "programs"):
            sources = [path.read_text(encoding="utf-8") for path in sorted((ROOT / "benches" / folder).glob("*.py"))]
            timings = [self._best_times(source, ["cpython", *self._embedded], "processor") for source in sources]
            cells = {}
            for engine in self._embedded:
                if ratios := [times["cpython"] / times[engine] for times in timings if engine in times]:
                    cells[engine] = f"{statistics.geometric_mean(ratios):.3f}x on {len(ratios)}"
            self._row(f"benches/{folder}", cells)

    def runaways(self) -> None:
        """A runaway is contained if the host gets control back, stays small, and is then free to exit."""
        contained = dict.fromkeys(self._engines, 0)
        for name, source in RUNAWAYS.items():
            for engine in self._engines:
                outcome = in_child(engine, source, is_tight=True)
                if outcome.get("peak_bytes", 0) > HOST_MEMORY_BYTES:
                    outcome["lost"] = f"the host grew to {outcome['peak_bytes'] >> 20} MiB"
                contained[engine] += "lost" not in outcome
                self._note(name, engine, outcome.get("lost") or outcome.get("error") or "ran to its end")
        self._row("Runaways contained", {engine: f"{n} of {len(RUNAWAYS)}" for engine, n in contained.items()})

    def _best_times(self, source: str, engines: list[str], clock: str, tools: str = "") -> dict[str, float]:
        """It leaves out an engine that fails, or prints something else than CPython."""
        expected = in_child("cpython", source, tools=tools)["stdout"]
        best = dict.fromkeys(engines, float("inf"))
        for turn in range(ROUNDS):
            for engine in [engine for engine, seconds in best.items() if not turn or seconds < LONG_SECONDS]:
                outcome = in_child(engine, source, tools=tools, clock=clock)
                if self._agrees(source.splitlines()[0], engine, outcome, expected):
                    best[engine] = min(best[engine], outcome["seconds"])
                else:
                    del best[engine]
        return best

    def _prints_its_recording(self, engine: str, script: Path, tools: str) -> bool:
        outcome = in_child(engine, script.read_text(encoding="utf-8"), tools=tools)
        return self._agrees(script.stem, engine, outcome, script.with_suffix(".out").read_bytes().decode())

    def _agrees(self, name: str, engine: str, outcome: dict[str, Any], expected: str) -> bool:
        if outcome.get("stdout") != expected:
            self._note(name, engine, outcome.get("error") or outcome.get("lost") or "prints something else")
        return outcome.get("stdout") == expected

    def _note(self, name: str, engine: str, text: str) -> None:
        if self._is_verbose:
            print(f"  {name[:40]} on {engine}: {text.splitlines()[-1][-160:]}", file=sys.stderr, flush=True)

    def _row(self, title: str, cells: Mapping[str, str]) -> None:
        print(f"{title:28}" + "".join(f"{cells.get(engine, '-'):>16}" for engine in self._engines), flush=True)


MEASURES = ("start", "calls", "scripts", "speed", "runaways")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    parser.add_argument("--engines", nargs="+", choices=COMPARED, default=COMPARED)
    parser.add_argument("--verbose", action="store_true", help="say why each script failed")
    parser.add_argument("--child", type=json.loads, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.child:
        outcome = work_as_child(**args.child)
        print(json.dumps(outcome | {"peak_bytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024}))
        return
    report = Report(args.engines, args.verbose)
    for measure in args.only:
        getattr(report, measure)()


if __name__ == "__main__":
    main()
