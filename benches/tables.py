"""Times common operations on a frame, in the sandbox and with the host's pandas.

python benches/tables.py [ROWS]
"""

import contextlib
import io
import math
import sys

from interpretthis import Config, Interpreter

SETUP = """
import time
import numpy as np
import pandas as pd

a = np.arange({rows})
keys = [f"k{{number * 7 % 13}}" for number in range({rows})]
df = pd.DataFrame({{"k": keys, "g": a * 31 % 5, "i": a * 7919 % 1000, "f": a * 104729 % 9973 / 7, "id": a}})
r = pd.DataFrame({{"k": [f"k{{number}}" for number in range(13)], "z": range(13)}})
recs, cols = df.head(100).to_dict("records"), df.head(100).to_dict("list")

def measure(work):
    work()
    least = float("inf")
    for _ in range({repeats}):
        start = time.perf_counter()
        work()
        least = min(least, time.perf_counter() - start)
    print(least)
"""
OPERATIONS = """
pd.DataFrame(recs)
pd.DataFrame(cols)
df["i"]
df[["i", "f"]]
df[df["i"]>500]
df[(df.k=="k1")&(df.f<700)]
df["i"]*2+df["f"]
df.assign(z=df.f/2)
df.f.mean()
df.f.std()
df.describe()
df.sort_values("f")
df.sort_values(["k", "i"])
df.groupby("k")["f"].sum()
df.groupby(["k", "g"])["f"].mean().reset_index()
df.groupby("k").agg(a=("i", "sum"), b=("f", "max"), n=("i", "size"))
df.groupby("k").f.transform("mean")
df.groupby("k").f.median()
df.groupby("k").apply(lambda x:x.f.sum())
df.k.value_counts()
df.i.nunique()
df.merge(r, on="k")
df.merge(df, on="id")
df.pivot_table(index="k", columns="g", values="f", aggfunc="sum")
pd.concat([df, df])
df.drop_duplicates(["k", "g"])
df.fillna(0)
df.dropna()
df.rename(columns={"i":"j"})
df.drop(columns=["i"])
df.set_index("k").reset_index()
df.loc[5, "f"]
df.iloc[5]
df.f.rolling(7).mean()
df.f.rank()
df.nlargest(5, "f")
df.k.map({"k1":1, "k2":2})
df.i.apply(lambda x:x+1)
df.head(2000).apply(lambda r:r["i"]+r["f"], axis=1)
[r["i"] for _, r in df.head(2000).iterrows()]
df.head(2000).to_dict("records")
df.i.isin([1, 2, 3])
df.query("i>500 and g==1")
df.melt("id", ["i", "f"])
pd.cut(df.f, 5)
repr(df)
df.head(100).to_string()
df.f.mask(df.i>500, 1.0)
""".strip().splitlines()


def main():
    rows = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    source = SETUP.format(rows=rows, repeats=30 if rows < 10_000 else 3)
    source += "".join(f"measure(lambda: {operation})\n" for operation in OPERATIONS)
    ours = Interpreter(config=Config.agent(max_operations=10**10)).execute(source).check().stdout
    with contextlib.redirect_stdout(io.StringIO()) as theirs:
        exec(source, {})
    ratios = []
    print(f"{'ours, µs':>10} {'pandas':>10} {'speed':>6}")
    for operation, mine, real in zip(OPERATIONS, ours.split(), theirs.getvalue().split(), strict=True):
        ratios.append(float(real) / float(mine))
        print(f"{float(mine) * 1e6:10.0f} {float(real) * 1e6:10.0f} {ratios[-1]:6.2f}  {operation}")
    print(f"geometric mean: {math.exp(sum(map(math.log, ratios)) / len(ratios)):.2f}")


if __name__ == "__main__":
    main()
