import numpy as np
import pandas as pd

s = pd.Series([0.125, 2.675, 1e-7, 123456.789, -0.004])
print(s.round(2))
print(s.round(2).tolist(), [round(v, 2) for v in s])
print((s * 100).astype(int).tolist(), s.astype("float32").tolist()[1])
print(s.apply(np.floor).astype("Int64").tolist(), (s // 0.1).tolist(), (s % 1).round(3).tolist())
print(pd.Series([0.1] * 10).sum() == 1, pd.Series([0.1] * 10).cumsum().iloc[-1])
print(s.astype(str).tolist(), s.to_frame("v").to_csv(float_format="%.3g"))
