import numpy as np
import pandas as pd

left = pd.DataFrame({"k": [1.0, 2.0, np.nan, 2.0], "c": pd.Categorical(["x", "y", "x", "z"]), "v": list("abcd")})
right = pd.DataFrame({"k": [2, 2, 3], "c": ["y", "z", "y"], "v": [True, False, True]})
for how in ("inner", "left", "right", "outer"):
    merged = left.merge(right, on="k", how=how)
    print(merged, merged.dtypes.astype(str).tolist(), sep="\n")
print(left.merge(right, on=["k", "c"], sort=True).dtypes)
print(left.merge(left, on="k").shape, left.merge(right.rename(columns={"k": "key"}), left_on="k", right_on="key").columns)
print(left.set_index(["k", "c"]).join(right.groupby("c").v.sum(), rsuffix="_n"))
print(pd.concat([left.c, right.c]).dtype, pd.concat([left.k, right.v]).tolist())
for attempt in (lambda: left.merge(right, on="z"), lambda: left[["k"]].merge(right[["c"]]), lambda: pd.concat(left, right)):
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__)
