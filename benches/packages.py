"""Measure sympy in the sandbox beside CPython: importing it, and solving, integrating and simplifying.

    python3.14 packages.py

Each figure is the least processor time of several processes. CPython has its bytecode cached. Exits 1 if a figure
misses its target.
"""

import json
import math
import os
import subprocess
import sys
import tempfile
import time

ROUNDS = 5
SETUP = "from sympy import *\nx, y, z = symbols('x y z')"
WORK = {
    "solve": """
solve(x**4 - 10*x**2 + 9), solve([x + 2*y - z - 4, 2*x - y + z - 1, x + y + z - 6]), solve(x**3 - 2*x + 1)
solve([x**2 + y**2 - 25, x - y - 1]), solve(exp(2*x) - 3*exp(x) + 2), solve(sqrt(x + 5) - x + 1), solve(x**2 - 4 < 0)
solveset(sin(x) - Rational(1, 2), x, S.Reals), dsolve(Function('f')(x).diff(x, 2) + Function('f')(x) - x)
""",
    "integrate": """
integrate(x**2 * exp(x) * cos(x), x), integrate(1 / (x**3 + 1), x), integrate(exp(-x**2), (x, -oo, oo))
integrate(x * log(x)**2, x), integrate(sin(x)**4, (x, 0, pi)), integrate(sqrt(1 - x**2), (x, -1, 1))
integrate(x * y**2, (y, 0, x), (x, 0, 1)), integrate(x / sqrt(x**2 + 4), x)
""",
    "simplify": """
simplify(sin(x)**4 - 2*cos(x)**2*sin(x)**2 + cos(x)**4), simplify((x**3 + x**2 - x - 1) / (x**2 + 2*x + 1))
simplify(gamma(x) / gamma(x - 2)), factor(expand((x + y + z)**6 - (x - y)**6)), apart(1 / (x**4 - 1))
trigsimp(tan(x) * cos(x) + sin(x + y) - sin(x) * cos(y)), simplify(Matrix([[x, 1, 0], [1, y, 1], [0, 1, z]]).inv())
radsimp(1 / (sqrt(2) + sqrt(3) + 1)), series(tan(sin(x)), x, 0, 8)
""",
}
TARGETS = {"first import": 2.0, "later import": 1.0} | dict.fromkeys(WORK, 1.0)


def seconds(run, source):
    start = time.process_time()
    run(source)
    return time.process_time() - start


def in_cpython():
    variables = {}

    def run(source):
        exec(source, variables)

    importing = seconds(run, "import sympy")
    run(SETUP)
    return {"first import": importing, "later import": importing} | {name: seconds(run, WORK[name]) for name in WORK}


def in_sandbox():
    from interpretthis import Config, Interpreter

    interpreters = []

    def run_in_new(source):
        interpreters.append(Interpreter(config=Config.agent(), packages=["sympy"]))
        run(source)

    def run(source):
        interpreters[-1].execute(source + "\npass").check()

    figures = {name: seconds(run_in_new, "import sympy") for name in ("first import", "later import")}
    figures["MiB"] = interpreters[-1].accounted_bytes() / 2**20
    run(SETUP)
    return figures | {name: seconds(run, WORK[name]) for name in WORK}


def main():
    least = {"in_cpython": {}, "in_sandbox": {}}
    with tempfile.TemporaryDirectory() as bytecode:
        environment = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        for side in [*least] * ROUNDS:
            for name, figure in json.loads(
                subprocess.check_output([sys.executable, __file__, side], env=environment)
            ).items():
                least[side][name] = min(figure, least[side].get(name, math.inf))
    theirs, ours = least.values()
    print(f"{'':14}{'CPython':>10}{'sandbox':>10}{'ratio':>8}{'target':>8}")
    for name, target in TARGETS.items():
        print(f"{name:14}{theirs[name]:9.3f}s{ours[name]:9.3f}s{ours[name] / theirs[name]:8.2f}{target:8.1f}")
    print(f"After the import, {ours['MiB']:.1f} MiB count against the memory limit.")
    return int(any(ours[name] > target * theirs[name] for name, target in TARGETS.items()))


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps({"in_cpython": in_cpython, "in_sandbox": in_sandbox}[sys.argv[1]]()))
    else:
        sys.exit(main())
