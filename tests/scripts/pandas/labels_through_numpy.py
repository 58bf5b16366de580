import numpy as np
import pandas as pd

index = pd.Index([3.0, 1.0, 2.0], name="k")
print(np.array_split(index, 2), np.array_split(pd.date_range("2020", periods=3, tz="UTC"), 2))
print(np.cumsum(index), np.cumprod(index), np.clip(index, 1.5, 2), np.compress([1, 0, 1], index))
print(np.reshape(index, -1), np.squeeze(index), np.apply_along_axis(abs, 0, index), np.delete(index, 0))
print(np.argsort(pd.Series(pd.to_datetime(["2020", "2021"] * 20)), kind="stable").tolist())
print(np.array_split(pd.Categorical(list("aba")), 2), np.array_split(pd.Series(list("abac")).unique(), 2))
frame = pd.DataFrame({"a": [1.5, -2], "b": [3, np.nan]})
print(np.ptp(frame, axis=0), np.maximum.reduce(frame, 1), np.ptp(frame.a), repr(np.ptp(pd.date_range("2020", periods=2))))
print(np.divide(1, frame.a.to_numpy(), out=np.zeros(2), where=frame.a > 0))
