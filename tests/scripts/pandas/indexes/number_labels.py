import numpy as np
import pandas as pd

df = pd.DataFrame(np.arange(12).reshape(3, 4), columns=[2018, 2019, 2020, "note"])
print(df.columns)
print(df[2019].tolist(), df.loc[:, 2019:2020].shape)
years = [c for c in df.columns if isinstance(c, int)]
print(df[years].diff(axis=1).mean())
print(df.rename(columns=str).columns)
print(df.drop([0, 2]).index, df.iloc[1:].index, df[df[2018] > 0].index, df.sort_values(2018, ascending=False).index)
print(df.set_axis(list("abcd"), axis=1).add_suffix("_x").keys())
print(df.columns.drop("note").astype(int).max())
print(df.reset_index().reset_index().columns.tolist())
