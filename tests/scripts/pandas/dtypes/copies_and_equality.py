import numpy as np
import pandas as pd

import copy

df = pd.DataFrame({"a": [1, 2], "tags": [["x"], ["y"]]})
shallow, deep = df.copy(deep=False), copy.deepcopy(df)
df.loc[0, "a"] = 9
df.at[0, "tags"].append("z")
print(shallow, deep, sep="\n")
print(df.a.equals(df.a.astype(float)), (df.a == df.a.astype(float)).all(), df.a.values.tolist() == [9, 2])
values = df.a.to_numpy(copy=True)
values[1] = 0
print(df.a.tolist(), np.array_equal(df.a, [9, 2]), hash(tuple(df.a)) == hash((9, 2)))
print(df.set_flags(allows_duplicate_labels=False).flags, df.axes, df.ndim)
