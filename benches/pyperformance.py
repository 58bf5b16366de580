"""Time the pure-Python benchmarks of pyperformance on the sandbox and on this CPython.

    python3.14 pyperformance.py [--rounds N] [NAME_PART ...]

The first run downloads pyperformance from PyPI into target/. Both engines run the same text, in processes of their
own and in turn, with the sandbox's limits counted but set high. Each benchmark's results are compared first. A ratio is
CPython's time over the sandbox's, so above 1 is faster than CPython.
"""

import argparse
import ast
import json
import statistics
import subprocess
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

VERSION = "1.14.0"
HERE = Path(__file__).resolve().parent
DOWNLOADS = HERE.parent / "target" / "pyperformance"
SECONDS_PER_ROUND = 0.1
# A benchmark that takes longer than this runs once.
LONG_SECONDS = 1.0

# Those that need nothing but the standard library, and no process, socket, directory or collector of CPython's.
SUITES = """
async_generators async_tree:none async_tree:cpu_io_mixed async_tree:memoization barnes_hut base64 bpe_tokeniser chaos
comprehensions coroutines decimal_factorial decimal_pi deepcopy deltablue fannkuch float generators go hexiom json_dumps
json_loads logging mdp meteor_contest nbody nqueens pidigits pprint pyflate raytrace regex_dna regex_effbot regex_v8
richards richards_super scimark spectral_norm telco typing_runtime_protocols unpack_sequence
""".split()
# It times a private method, where there is one.
LEFT_OUT = {"pprint_safe_repr"}


def benchmarks_folder() -> Path:
    if not DOWNLOADS.exists():
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", str(DOWNLOADS)]
        subprocess.run([*pip, f"pyperformance=={VERSION}"], check=True)
        zipfile.ZipFile(next(DOWNLOADS.glob("*.whl"))).extractall(DOWNLOADS)
    return DOWNLOADS / "pyperformance" / "data-files" / "benchmarks"


class Adapter(ast.NodeTransformer):
    """Drops the imports that the prelude stands for, and has each function that reads the clock note its variables."""

    def visit_Import(self, node: ast.Import) -> ast.stmt:
        node.names = [alias for alias in node.names if alias.name not in ("pyperf", "os", "os.path")]
        return node if node.names else ast.Pass()

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        return ast.Pass() if node.module == "__future__" else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        return ast.Name("_clock") if ast.unparse(node) == "time.perf_counter" else self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        """`globals()[name]`, which one benchmark uses to look up its cases."""
        if ast.unparse(node.value) == "globals()":
            node.value = ast.parse("dict(" + ", ".join(f"{name}={name}" for name in self.constants) + ")").body[0].value
        return node

    def visit_Module(self, node: ast.Module) -> ast.AST:
        targets = [target for each in node.body if isinstance(each, ast.Assign) for target in each.targets]
        self.constants = sorted({target.id for target in targets if isinstance(target, ast.Name)})
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        parts = list(ast.walk(self.generic_visit(node)))
        reads_clock = any(
            getattr(it, "attr", "") == "perf_counter" or getattr(it, "id", "") == "_clock" for it in parts
        )
        if isinstance(node.body[-1], ast.Return) and reads_clock:
            names = {it.id for it in parts if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)}
            names |= {argument.arg for argument in node.args.args}
            notes = "".join(f"try: note_result({name})\nexcept NameError: pass\n" for name in sorted(names))
            node.body[-1:] = ast.parse(f"_seconds = {ast.unparse(node.body[-1].value or ast.Constant(0))}").body
            node.body += ast.parse(notes + "return _seconds").body
        return node


def load(suite: str) -> tuple[str, dict[str, Any]]:
    """The text to run, and the variables that it needs."""
    name, _, variant = suite.partition(":")
    folder = benchmarks_folder() / f"bm_{name}"
    tree = Adapter().visit(ast.parse((folder / "run_benchmark.py").read_text(encoding="utf-8")))
    source = (HERE / "pyperformance_prelude.py").read_text(encoding="utf-8") + ast.unparse(tree)
    files = {path.name: path.read_bytes() for path in folder.glob("data/*")}
    return source, {"DATA_FILES": files, "OPTIONS": {"benchmark": variant} if variant else {}}


def start(engine: str, suite: str) -> Callable[[str], Any]:
    """Sets a suite up, and gives a function that evaluates an expression beside it."""
    source, variables = load(suite)
    if engine == "cpython":
        namespace = {"__name__": "__main__", **variables}
        exec(source, namespace)
        return lambda expression: eval(expression, namespace)
    from interpretthis import Config, Interpreter

    high = 10**12
    config = Config(
        max_operations=high, max_while_iterations=high, max_memory_bytes=2**31, max_execution_time=600.0, strict=False
    )
    interpreter = Interpreter(config=config.replace(max_int_bits=1 << 26))
    interpreter.execute(source, variables).check()
    return lambda expression: interpreter.execute(expression).check().value


def serve(engine: str, suite: str) -> None:
    """Answers each line of standard input with the value of that expression."""
    evaluate = start(engine, suite)
    for line in sys.stdin:
        print(json.dumps(evaluate(line)), flush=True)


class Child:
    def __init__(self, engine: str, suite: str) -> None:
        command = [sys.executable, __file__, "--child", engine, suite]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True)

    def ask(self, expression: str) -> Any:
        assert self.process.stdin and self.process.stdout and self.process.stderr
        try:
            print(expression, file=self.process.stdin, flush=True)
            return json.loads(self.process.stdout.readline())
        except (BrokenPipeError, ValueError):
            raise RuntimeError(self.process.stderr.read().strip().rpartition("\n")[2][:150]) from None


def compare(name: str, reference: Child, ours: Child, rounds: int) -> tuple[float, float]:
    """The seconds of one loop on each."""
    if reference.ask(f"check({name!r})") != ours.ask(f"check({name!r})"):
        raise RuntimeError("its results differ from CPython's")
    loops = 1
    while (seconds := reference.ask(f"REGISTERED[{name!r}]({loops})")) < SECONDS_PER_ROUND / 2:
        loops = max(2 * loops, int(loops * SECONDS_PER_ROUND / max(seconds, 1e-4)))
    run = f"REGISTERED[{name!r}]({loops})"
    own = [ours.ask(run)]
    theirs = [seconds]
    for _ in range(rounds - 1 if seconds < LONG_SECONDS else 0):
        theirs.append(reference.ask(run))
        own.append(ours.ask(run))
    return min(theirs) / loops, min(own) / loops


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="NAME_PART", help="run only the suites with one of these")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--child", nargs=2, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.child:
        serve(*args.child)
        return 0
    benchmarks_folder()
    ratios, failed = [], 0
    for suite in SUITES:
        if args.parts and not any(part in suite for part in args.parts):
            continue
        reference, ours = Child("cpython", suite), Child("interpretthis", suite)
        for name in reference.ask("list(REGISTERED)"):
            if name in LEFT_OUT:
                continue
            try:
                theirs, own = compare(name, reference, ours, args.rounds)
            except RuntimeError as error:
                failed += 1
                print(f"{name:30} FAILED: {error}", flush=True)
                continue
            ratios.append(theirs / own)
            print(f"{name:30} {theirs * 1e3:10.3f} ms {own * 1e3:10.3f} ms {ratios[-1]:7.2f}x", flush=True)
        for child in (reference, ours):
            child.process.communicate()
    if ratios:
        mean, median = statistics.geometric_mean(ratios), statistics.median(ratios)
        print(f"{mean:.2f}x CPython's speed over {len(ratios)} (geometric mean); {failed} failed")
        print(f"the median is {median:.2f}x, and the slowest {min(ratios):.2f}x")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
