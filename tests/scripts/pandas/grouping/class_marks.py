import numpy as np
import pandas as pd

marks = pd.DataFrame({"class": list("AAABBB"), "pupil": list("uvwxyz"), "math": [90, 72, 72, 55, np.nan, 81], "art": [60, 88, 79, 93, 70, 70], "when": pd.to_datetime(["2024-06-01"] * 3 + ["2024-06-03"] * 3)})
by_class = marks.groupby("class")
print(by_class[["math", "art"]].rank(ascending=False, method="min"))
print(by_class[["math", "art"]].agg(["mean", "min"]).stack(0))
print(by_class[["math", "art"]].idxmax().apply(lambda rows: marks.pupil[rows].values))
print(by_class.describe().T)
print((marks[["math", "art"]] >= 72).groupby(marks["class"]).mean().mul(100).round().astype(int).astype(str).add("%"))
print(by_class[["math", "art"]].quantile([0.1, 0.9]))
print(by_class.art.value_counts(bins=[0, 70, 100], sort=False))
print(by_class.art.mean().rename("class mean").reset_index().merge(marks).query("art > `class mean`").pupil.tolist())
