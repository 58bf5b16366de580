import numpy as np
import pandas as pd

df = pd.DataFrame({"grade": ["A", "B", "A", "F"], "points": [4, 3, 4, 0], "note": ["ok", "", "ok", "redo"]})
df.replace({"note": {"": np.nan}}, inplace=True)
df.dropna(inplace=True)
df.set_index("grade", inplace=True)
df.rename(index={"F": "E"}, inplace=True)
df.sort_index(ascending=False, inplace=True)
df.points = df.points.where(df.points > 0, other=0.5)
df.index.name = "mark"
df.columns = df.columns.map(str.capitalize)
print(df)
result = df.drop_duplicates(inplace=True)
print(result, len(df))
df.Extra = 1
print(df.columns.tolist())
