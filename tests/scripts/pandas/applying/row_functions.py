import numpy as np
import pandas as pd

df = pd.DataFrame({"first": ["Ann", "Bo", "Cy"], "w": [61.5, 90.0, 72.3], "h": [165, 180, 177]})

def bmi(row):
    value = row["w"] / (row["h"] / 100) ** 2
    return pd.Series({"bmi": round(value, 1), "over": value > 25})

print(df.apply(bmi, axis=1))
df[["lo", "hi"]] = df.apply(lambda r: (r.w - 1, r.w + 1), axis=1, result_type="expand")
df["tag"] = df.apply(lambda r: f"{r['first']}-{r.name}-{r['h']}", axis=1)
print(df)
print(df[["w", "h"]].apply(lambda r: f"{r['h']}", axis=1).tolist())
print(df[["w", "h"]].apply(lambda c: c.max() - c.min()))
print(df[["w", "h"]].apply([np.mean, np.sum, "std"]))
print(df[["w", "h"]].map("{:.1f}".format))
