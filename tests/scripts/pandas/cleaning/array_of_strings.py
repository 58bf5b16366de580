import numpy as np
import pandas as pd

table = np.array([["Name", "Age", "Score"], ["Ann", "31", "88.5"], ["Bob", "27", "92"], ["Cy", "", "79.25"]])
df = pd.DataFrame(table[1:], columns=table[0])
print(df.columns, df.dtypes.tolist())
df = df.replace("", np.nan).astype({"Age": "float", "Score": "float"})
print(df.loc[df.Score.idxmax()].to_dict())
print(dict(zip(df.columns, df.iloc[0])))
print(df.columns.values.tolist(), list(df.columns.to_numpy()))
df.columns.values[0]
print(df.sort_values("Age").Name.to_numpy(), df.Name.array[0], df.Name.values[::-1].tolist())
print(np.array(df.Name), np.char.upper(df.Name.to_numpy(dtype=str)))
