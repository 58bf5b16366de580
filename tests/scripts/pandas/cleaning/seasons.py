import numpy as np
import pandas as pd

df = pd.DataFrame({"Season": ["1998/99", "1999/00", "2000/01", "2001/02"], "Division": ["2nd", "1st", "1st", "2nd"], "Place": ["1st ↑", "12th", "18th ↓", "3rd"], "Cup": [np.nan] * 4})
df["start"] = df.Season.str[:4].astype(int)
df["decade"] = (df.start // 10 * 10).astype(str) + "s"
df["place"] = df.Place.str.extract(r"^(\d+)").astype(int)
df["moved"] = df.Division != df.Division.shift(-1)
print(df)
print(df.Cup.dtype, df.Cup.fillna("none").tolist(), df.Cup.max(), df.Cup.mode().empty)
print(df.loc[df.start.isin(range(1999, 2001)), "place"].mean())
print(df.nsmallest(1, "place").squeeze()["Season"])
print(df.decade.unique().tolist(), sorted(df.Division.unique()), set(df.start) == {1998, 1999, 2000, 2001})
