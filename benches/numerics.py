"""Time the sandbox's `numpy.random`, products, `linalg` and `fft` beside the real ones, on one thread.

    python numerics.py [PATTERN]

The columns are our microseconds, numpy's, and their ratio, for the best of several turns.
"""

import os
import re
import sys
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from interpretthis import Config, Interpreter

SETUP = """
import numpy as np
r, L, rng = np.random, np.linalg, np.random.default_rng(1)
v, m, names, chances = rng.random(3), rng.random((3, 3)), ["a", "b", "c"], [0.2, 0.3, 0.5]
square, large, long = rng.random((200, 200)), rng.random((500, 500)), rng.random(2**16)
single, whole = large.astype(np.float32), rng.integers(0, 9, (200, 200))
"""
SMALL = [
    "r.rand()", "r.randn()", "r.randint(10)", "r.uniform(1, 2)", "r.normal(0, 2)", "r.choice(names)",
    "r.choice(3, p=chances)", "r.rand(10)", "rng.random()", "rng.normal()", "rng.integers(10)", "r.default_rng(5)",
    "m @ m", "m @ v", "v @ v", "np.dot(v, v)", "m.dot(m)", "np.cross(v, v)", "np.outer(v, v)",
    "L.norm(v)", "L.det(m)", "L.inv(m)", "L.solve(m, v)", "L.eig(m)", "L.svd(m)", "np.fft.fft(v)",
    "np.einsum('ij,j', m, v)",
]  # fmt: skip
LARGE = [
    "r.rand(10**6)", "r.randn(10**6)", "r.randint(0, 100, 10**6)", "r.permutation(10**6)", "rng.random(10**6)",
    "rng.normal(size=10**6)", "rng.integers(0, 100, 10**6)", "rng.binomial(10, 0.3, 10**6)", "large @ large",
    "single @ single", "whole @ whole", "large @ large[0]", "long @ long", "np.convolve(long, v)", "L.inv(square)",
    "L.qr(square)", "L.eigh(square)", "L.eig(square)", "L.svd(square)", "np.fft.fft(long)", "np.fft.rfft(long)",
]  # fmt: skip
TURNS = 5


def compare(expression: str, repeats: int) -> tuple[float, float]:
    """Our seconds and numpy's for one evaluation."""
    source = f"{SETUP}def work():\n for _ in range({repeats}): {expression}"
    interpreter, variables = Interpreter(config=Config.agent()), dict[str, object]()
    interpreter.execute(source).check()
    exec(source, variables)
    ours = theirs = float("inf")
    for _ in range(TURNS):
        start = time.process_time()
        interpreter.execute("work()").check()
        middle = time.process_time()
        exec("work()", variables)
        ours, theirs = min(ours, middle - start), min(theirs, time.process_time() - middle)
    return ours / repeats, theirs / repeats


if __name__ == "__main__":
    for expression in SMALL + LARGE:
        if re.search(sys.argv[1] if sys.argv[1:] else "", expression):
            ours, theirs = compare(expression, 1000 if expression in SMALL else 2)
            print(f"{expression:32} {ours * 1e6:10.2f} {theirs * 1e6:10.2f} {ours / theirs:6.2f}", flush=True)
