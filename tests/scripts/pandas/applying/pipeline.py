import numpy as np
import pandas as pd

def add_tax(d, rate):
    return d.assign(gross=d["net"] * (1 + rate))

def label(value, low, high=100):
    return "low" if value < low else "high" if value > high else "mid"

df = pd.DataFrame({"net": [20, 80, 150], "a": ["x", "y", "z"], "b": ["p", None, "r"]})
out = df.pipe(add_tax, rate=0.2).assign(level=lambda d: d.gross.apply(label, args=(50,), high=120))
print(out)
print(df[["a", "b"]].apply(lambda r: "-".join(r.dropna()), axis=1))
print(df[["net", "a"]].astype(str).agg("_".join, axis=1).tolist())
print(df["a"] + " " + df["b"])
print(df["net"].transform([np.sqrt, np.log1p]))
print(np.vectorize(label)(df["net"], 50))
print(df.map(lambda x: x.upper() if isinstance(x, str) else x))
