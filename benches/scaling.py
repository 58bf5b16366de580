"""Check that time and memory grow with the size of the work as they do in CPython.

    python scaling.py

Each shape runs at one size and at ten times that, in a process of its own. A growth near 10 is linear.
"""

import json
import resource
import subprocess
import sys
import time

SHAPES = {
    "s += x": ("s = ''\nfor i in range(n):\n    s += 'abcdefghij'", 100_000),
    "obj.s += x": ("class A: s = ''\na = A()\nfor i in range(n):\n    a.s += 'abcdefghij'", 3_000),
    "d[k] += x": ("d = {'k': ''}\nfor i in range(n):\n    d['k'] += 'abcdefghij'", 3_000),
    "non-ASCII indexing": ("s = 'aé€' * n\nfor i in range(len(s)):\n    s[i * 7919 % len(s)]", 20_000),
    "pop(0)": ("x = list(range(n))\nwhile x:\n    x.pop(0)", 5_000),
    "dict churn": ("d = dict.fromkeys(range(1000))\nfor i in range(n):\n    del d[i]\n    d[i + 1000] = i", 100_000),
    "deep yield from": (
        "def g(d):\n    yield from g(d - 1) if d else range(2000)\nfor _ in g(n):\n    pass",
        50,
    ),
    "live heap, garbage": ("keep = [[i] for i in range(n)]\nfor i in range(5 * n):\n    t = [i, str(i)]", 50_000),
    "small records": ("rows = [{'id': i, 'name': f'n{i}', 'score': i / 7} for i in range(n)]", 100_000),
}


def measure_here(engine: str, source: str) -> tuple[float, int]:
    from interpretthis import Config, Interpreter

    interpreter = Interpreter(config=Config(max_operations=10**12, max_while_iterations=10**12, max_memory_bytes=2**31))
    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    if engine == "cpython":
        exec("def main():\n    " + source.replace("\n", "\n    ") + "\nmain()", {})
    else:
        interpreter.execute(source).check()
    return time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before


def measure(engine: str, source: str, size: int) -> tuple[float, int]:
    command = [sys.executable, __file__, engine, f"n = {size}\n{source}"]
    seconds, kibibytes = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return seconds, kibibytes


def main() -> None:
    print(f"{'':20}{'CPython: growth, ms, MiB':>28}{'sandbox: growth, ms, MiB':>28}")
    for name, (source, size) in SHAPES.items():
        row = f"{name:20}"
        for engine in ("cpython", "sandbox"):
            (small, _), (large, memory) = measure(engine, source, size), measure(engine, source, 10 * size)
            row += f"{large / small:12.1f}{large * 1e3:9.0f}{memory / 1024:7.0f}"
        print(row, flush=True)


if __name__ == "__main__":
    if len(sys.argv) == 3:
        print(json.dumps(measure_here(*sys.argv[1:])))
    else:
        main()
