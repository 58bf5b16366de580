"""Time the sandbox's numpy beside the real one, on one thread.

    python arrays.py [PATTERN]

Each figure is our time over numpy's, for the best of several turns. Exits 1 if one misses its target.
"""

import argparse
import os
import re
import statistics
import sys
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from interpretthis import Config, Interpreter

SETUP = """
import numpy as np
rng = np.random.default_rng(1)
a, b = rng.random(N), rng.random(N)
whole, index = rng.integers(0, 1000, N), rng.integers(0, N, N)
mask, single = a > 0.5, a.astype(np.float32)
side = max(int(N**0.5), 3)
table, square = rng.random((side, side)), rng.random((min(side, 500),) * 2)
rows, some = rng.random((N // 4, 4)), rng.integers(0, N // 4, N // 4)
"""

# The most that our time may be of numpy's at a million items. At ten it is always 1.
FAMILIES = {
    "elementwise": (1.5, [
        "a + b", "a * 2.5", "a * b + a", "a / b", "a > b", "whole + 1", "whole * a", "whole % 7", "a**2", "np.sqrt(a)",
        "np.exp(a)", "np.sin(a)", "np.abs(a)", "mask & mask", "single * single", "np.where(mask, a, b)",
        "np.clip(a, 0.2, 0.8)", "np.round(a, 2)", "a.astype(int)", "np.add(a, b, out=b)", "table - table[0]",
        "rows - rows[0]", "table + table.T", "np.isnan(a)",
    ]),
    "reductions": (1.5, [
        "a.sum()", "whole.sum()", "a.mean()", "np.std(a)", "a.max()", "whole.min()", "a.argmax()", "mask.sum()",
        "mask.all()", "np.cumsum(a)", "table.sum(0)", "table.sum(1)", "rows.mean(0)", "rows.max(1)",
        "np.count_nonzero(mask)", "np.bincount(whole)",
    ]),
    "indexing": (1.5, [
        "a[index]", "a[mask]", "a[::2].copy()", "table.T.copy()", "rows[some]", "table[:, [0, 1, 2]]",
        "b.__setitem__(mask, 0.5)", "b.__setitem__(index, a)", "np.nonzero(mask)", "np.concatenate([a, b])",
    ]),
    "sorting and a product": (3, [
        "np.sort(a)", "np.sort(whole)", "np.argsort(a)", "np.median(a)", "np.unique(whole)", "square @ square",
    ]),
}  # fmt: skip
ONLY_SMALL = ["a[3]", "a[1:4]", "a[3] * 2 + 1", "table[1, 2]", "np.array([1.5, 2, 3])", "np.zeros(10)", "np.arange(10)"]
ONLY_SMALL += [
    "a.reshape(2, 5)",
    "a.shape",
    "a.tolist()",
    "sum(a)",
    "np.sqrt(2.0)",
    "a @ b",
    "np.linalg.norm(a)",
    "str(a)",
]

TURNS = 5


def compare(expression: str, interpreter: Interpreter, variables: dict, repeats: int) -> tuple[float, float]:
    """Our seconds and numpy's for one evaluation."""
    definition = f"def work():\n for _ in range({repeats}): {expression}"
    interpreter.execute(definition).check()
    exec(definition, variables)
    ours = theirs = float("inf")
    for _ in range(TURNS):
        start = time.process_time()
        interpreter.execute("work()").check()
        middle = time.process_time()
        variables["work"]()
        ours, theirs = min(ours, middle - start), min(theirs, time.process_time() - middle)
    return ours / repeats, theirs / repeats


def import_time() -> float:
    interpreter = Interpreter()
    interpreter.execute("1")
    start = time.perf_counter()
    interpreter.execute("import numpy as np; a = np.arange(3) + 1").check()
    return time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pattern", nargs="?", default="", help="only the expressions that match")
    pattern = parser.parse_args().pattern
    print(f"first import and first operation: {import_time() * 1000:.2f} ms")
    missed = 0
    for size, repeats in [(1_000_000, 6), (10, 2000)]:
        setup, variables = f"N = {size}\n{SETUP}", {}
        interpreter = Interpreter(config=Config.agent())
        interpreter.execute(setup).check()
        exec(setup, variables)
        for family, (target, expressions) in (
            FAMILIES | ({"single items": (1, ONLY_SMALL)} if size == 10 else {})
        ).items():
            ratios = []
            for expression in filter(re.compile(pattern).search, expressions):
                ours, theirs = compare(expression, interpreter, variables, repeats)
                ratios.append(ours / theirs)
                is_missed = ratios[-1] > (target if size > 10 else 1)
                missed += is_missed
                print(f"  {expression:42} {ours * 1e6:9.2f} µs {ratios[-1]:5.2f}{'  missed' * is_missed}")
            if ratios:
                mean = statistics.geometric_mean(ratios)
                print(f"{family} at {size:,}: geometric mean {mean:.2f}, worst {max(ratios):.2f}")
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
