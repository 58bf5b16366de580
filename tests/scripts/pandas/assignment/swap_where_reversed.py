import numpy as np
import pandas as pd

df = pd.DataFrame({"start": [1, 9, 4], "end": [5, 2, 4], "who": ["a", "b", "c"]})
wrong = df.start > df.end
unchanged = df.copy()
unchanged.loc[wrong, ["start", "end"]] = unchanged.loc[wrong, ["end", "start"]]
print(unchanged)
df.loc[wrong, ["start", "end"]] = df.loc[wrong, ["end", "start"]].to_numpy()
df["days"] = [list(range(a, b + 1)) for a, b in zip(df.start, df.end)]
df.insert(1, "who", df.pop("who"))
df.loc[df.who == "c", "who"] = df.who.str.upper()
print(df)
print(df.explode("days").days.dtype, np.sort(df[["start", "end"]], axis=1))
