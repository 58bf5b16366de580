import numpy as np
import pandas as pd

df = pd.DataFrame({"Col1": [1, 4, 7, 10, 13, 16], "Col2": [2, 5, 8, 11, 14, 17], "Type": [1, 1, 2, 2, 3, 3]})
order = [2, 4, 0, 3, 1, 5]
moved = df.iloc[order].reset_index(drop=True)
print((moved["Type"] != df["Type"]).sum())
print(df.sample(frac=1, random_state=42))
train = df.sample(n=4, random_state=1)
print(df.drop(train.index))
print(df.sample(3, replace=True, weights="Type", random_state=0).index.tolist())
for part in np.array_split(df.index, 2):
    print(df.loc[part].Col1.sum())
print(df.take([-1, 0]))
print(df[::2][["Col2"]].values.flatten())
