import numpy as np
import pandas as pd

df = pd.DataFrame({"Country": ["A", "B", "C"], "2008": [1.1, 20.35, 3.3], "2009": [2.7, 21.1, 3.9], "2010": [0.35, 19.9, 4.45], "2011": [1.9, 22.25, None], "2012": [2.2, 18.7, 5.15],
                   "2013": [1.45, 20.2, 5.3], "2014": [3.1, 23.6, 6.05], "2015": [2.85, 24.15, 6.6], "2016": [0.7, 21.9, 7.1]}).set_index("Country")
print(df.mean(axis=1).to_dict())
print(df.sum(axis=1).tolist())
print(df.std(axis=1).tolist())
print(df.loc["A"].mean(), df.values.mean(), df.stack().mean(), df.mean().mean())
print(df.T.mean().tolist(), df.T.var().tolist())
print(df.dropna(axis=1).mean(axis=1).tolist())
print(df.apply(lambda r: np.polyfit(range(r.count()), r.dropna(), 1)[0], axis=1).round(4))
