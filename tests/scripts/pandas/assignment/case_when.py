import numpy as np
import pandas as pd

df = pd.DataFrame({"score": [95, 67, 82, 40], "bonus": [0, 5, np.nan, 10]})
df["grade"] = pd.Series("F", index=df.index).case_when([(df.score >= 90, "A"), (df.score >= 80, "B"), (df.score >= 60, "C")])
df.loc[df.bonus.notna(), "total"] = df.score + df.bonus
df.eval("half = score / 2", inplace=True)
df[["p", "q"]] = 0
df.loc[df.index[-2:], ["p", "q"]] = [[1, 2], [3, 4]]
df.score = df.score.clip(lower=50)
print(df)
try:
    df.loc[0, "score"] = 99.5
except TypeError as e:
    print(e)
try:
    df["short"] = [1, 2]
except ValueError as e:
    print(e)
