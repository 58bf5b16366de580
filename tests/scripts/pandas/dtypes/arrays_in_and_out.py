import numpy as np
import pandas as pd

data = np.array([[1.0, 2.0], [3.0, 4.0]])
df = pd.DataFrame(data, columns=["a", "b"])
data[0, 0] = 99
print(df.a.tolist())
out = df.assign(c=["x", "y"]).to_numpy()
print(out, out.dtype)
print(np.asarray(df).T, np.array(df.a.tolist()), np.column_stack([df.a, df.b * 2]))
print(df.to_records())
print(pd.Series([np.zeros(2), np.ones(2)]))
print(np.stack(pd.Series([np.zeros(2), np.ones(2)])).shape, np.vstack(df.apply(np.array, axis=1)))
