import numpy as np
import pandas as pd

scores = pd.Series([91, 85, np.nan, 40, 72, 101], name="score")
grade = pd.cut(scores, [0, 60, 80, 100], labels=[1, 2, 3])
print(grade)
print(grade.astype(float).mean(), grade.astype(str).tolist(), grade.isna().sum())
print(grade.value_counts(dropna=False, sort=False))
print(grade.map({1: "fail", 2: "pass", 3: "pass"}))
print(grade.describe())
print(pd.DataFrame({"score": scores, "grade": grade}).sort_values(["grade", "score"], ascending=False))
print(grade.to_numpy(), grade.tolist(), grade.dropna().astype(int).sum())
print(grade == 3, grade.isin([1, 2]).sum())
