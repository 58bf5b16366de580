import numpy as np
import pandas as pd

s = pd.Series([3.5, 1.0, 3.5, 2.25, np.nan])
counts = s.value_counts(dropna=False)
print(counts[3.5], counts.loc[np.nan], counts.index)
flags = (s > 2).value_counts()
print(flags[True], flags.get(False), flags.rename({True: "high", False: "low"}).to_dict())
print(flags.sort_index())
q = s.quantile([0.25, 0.5, 0.75])
print(q[0.5], q.loc[0.25:0.5].tolist(), q.index * 100)
q.index = [f"p{int(i * 100)}" for i in q.index]
print(q.to_frame().T.assign(spread=lambda d: d.p75 - d.p25))
