import numpy as np
import pandas as pd

df = pd.DataFrame({"a": range(10), "b": [x * x for x in range(10)]})
chunks = [df[i:i + 4] for i in range(0, len(df), 4)]
print([c.b.sum() for c in chunks], chunks[-1])
hits = np.flatnonzero(df.b.isin([9, 64]))
print(df.iloc[np.unique(np.clip(np.add.outer(hits, [-1, 0, 1]), 0, 9))].index)
print(df.iloc[lambda d: d.index % 3 == 0, -1].tolist())
print(pd.concat([df.head(1), df.tail(1)]), df.drop(df.tail(8).index), sep="\n")
print(df.iloc[1::2].reset_index(drop=True) - df.iloc[::2].reset_index(drop=True))
