import numpy as np
import pandas as pd

print(pd.DataFrame({"a": 1, "b": [1.5, 2]}))
print(pd.DataFrame.from_dict({"r1": [1, "x"], "r2": [2, "y"]}, orient="index", columns=["n", "s"]))
print(pd.DataFrame({"x": {"a": 1, "b": 2}, "y": {"b": 3, "c": 4}}))
print(pd.DataFrame(zip("ab", [True, False]), columns=["k", "v"]).dtypes)
print(pd.DataFrame([[1, 2], [3]]))
print(pd.DataFrame(np.array([["a", 1], ["b", 2]]), columns=["k", "v"]).v.tolist())
print(pd.DataFrame({"a": 1, "b": 2}.items(), columns=["key", "value"]))
for bad in [lambda: pd.DataFrame({"a": 1}), lambda: pd.DataFrame({"a": [1], "b": [1, 2]}), lambda: pd.DataFrame([[1, 2, 3]], columns=["a", "b"])]:
    try:
        bad()
    except ValueError as e:
        print(e)
