import json

import numpy as np
import pandas as pd

df = pd.DataFrame({"k": ["a", "b"], "n": [1, 2], "x": [0.1, np.nan]})
print(df.to_dict())
print(df.set_index("k").to_dict("index"))
print(dict(zip(df.k, df.n)))
print(json.dumps(df.fillna(0).to_dict(orient="split")))
print(df.values)
print(df.to_records(index=False).tolist())
print(list(df.iterrows())[0])
try:
    json.dumps({"total": df.n.sum()})
except TypeError as e:
    print(e)
print(type(df.n.sum()), type(df.n.tolist()[0]), type(df.n), type(df))
