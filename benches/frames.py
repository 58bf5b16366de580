"""Measures whole programs that use pandas: their speed beside the host's pandas, their growth, and a large file.

python benches/frames.py [speed] [growth] [loading] [file]
"""

import contextlib
import io
import math
import statistics
import sys
import time
from pathlib import Path

from interpretthis import Config, Interpreter

PROGRAMS = {path.stem: path.read_text() for path in sorted((Path(__file__).parent / "table_programs").glob("*.py"))}
ROOMY = Config(max_operations=10**12, max_while_iterations=10**12, max_memory_bytes=2**31, max_execution_time=100.0)
ANALYSIS = """
import pandas as pd

orders = pd.read_csv("orders.csv", parse_dates=["day"])
means = orders.groupby("region")["price"].mean()
joined = orders.merge(pd.DataFrame({"count": range(7), "size": list("abcdefg")}), on="count")
print(joined.pivot_table(index="region", columns="size", values="price", aggfunc="sum"))
"""


def sized(source, rows):
    return source.replace("ROWS = 100_000", f"ROWS = {rows}")


def on_host(source):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(source, {})
    return printed.getvalue()


def in_sandbox(source, interpreter=None):
    return (interpreter or Interpreter(config=ROOMY)).execute(source).check()


def best_times(repeats, *works):
    """The least processor time of each, when they take turns."""
    least = [math.inf] * len(works)
    for _ in range(repeats):
        for number, work in enumerate(works):
            start = time.process_time()
            work()
            least[number] = min(least[number], time.process_time() - start)
    return least


def ratios_of(source):
    large, small, loaded = source, sized(source, 100), Interpreter(config=ROOMY)
    assert in_sandbox(large).stdout == on_host(large) and in_sandbox(small).stdout == on_host(small)
    theirs, ours = best_times(3, lambda: on_host(large), lambda: in_sandbox(large))
    short = best_times(12, lambda: on_host(small), lambda: in_sandbox(small), lambda: in_sandbox(small, loaded))
    return theirs / ours, short[0] / short[1], short[0] / short[2]


def speed():
    print(f"{'times the speed of pandas':26}{'100,000 rows':>14}{'100, new':>14}{'100, loaded':>14}")
    rows = []
    for name, source in PROGRAMS.items():
        rows.append(ratios_of(source))
        print(f"{name:26}", *[f"{ratio:13.2f}" for ratio in rows[-1]], flush=True)
    print(f"{'geometric mean':26}", *[f"{statistics.geometric_mean(each):13.2f}" for each in zip(*rows, strict=True)])


def growth_of(source):
    small, large = sized(source, 50_000), sized(source, 500_000)
    times = best_times(2, lambda: in_sandbox(small), lambda: in_sandbox(large))
    before, after = in_sandbox(small).usage, in_sandbox(large).usage
    return times[1] / times[0], after.operations / before.operations, after.peak_memory_bytes / before.peak_memory_bytes


def growth():
    print(f"{'50,000 to 500,000 rows':26}{'time':>14}{'operations':>14}{'memory':>14}")
    for name, source in PROGRAMS.items():
        print(f"{name:26}", *[f"{ratio:13.1f}" for ratio in growth_of(source)], flush=True)


def loading():
    """The first figure includes compiling the library, once for the process, if nothing has done that yet."""
    for source in ("import pandas as pd", "import pandas as pd; print(pd.DataFrame({'a': [1]}))"):
        first, later = (best_times(repeats, lambda source=source: in_sandbox(source))[0] for repeats in (1, 20))
        print(f"{first * 1e3:6.1f} ms, then {later * 1e3:5.2f} ms in each new interpreter: {source}")


def orders(has_names):
    rows = (
        f"{n},2024-{n % 12 + 1:02}-{n % 28 + 1:02},region {n % 9},{n * 7919 % 99991 / 100},{n % 7}"
        + (f',"Customer, no. {n * 7919 % 1000003:07} of Leeds"' if has_names else "")
        for n in range(200_000)
    )
    return "\n".join(["id,day,region,price,count" + ",name" * has_names, *rows])


def run_within(mebibytes, source, text):
    return Interpreter(config=Config(max_memory_bytes=mebibytes << 20)).execute(source, files={"orders.csv": text})


def file():
    """The least memory limit under which the analysis runs, with the other limits at their defaults."""
    for text in (orders(False), orders(True)):
        for label, source in (("analysed", ANALYSIS), ("and written", ANALYSIS + "joined.to_csv('joined.csv')")):
            low, high = 0, 128
            while high - low > 1:
                middle = (low + high) // 2
                low, high = (low, middle) if run_within(middle, source, text).ok else (middle, high)
            operations = run_within(high, source, text).check().usage.operations
            print(f"{len(text) / 1e6:4.1f} MB {label:12} {high:3} MiB {operations:10,} operations", flush=True)


if __name__ == "__main__":
    sections = {section.__name__: section for section in (loading, speed, growth, file)}
    for name in sys.argv[1:] or sections:
        sections[name]()
