import numpy as np
import pandas as pd

grades = pd.DataFrame(
    {"math": [91, 58, 77, 84, np.nan], "physics": [85, 62, 77, 95, 70], "art": [60, 90, 77, np.nan, 88]},
    index=pd.Index(["Ada", "Ben", "Cam", "Dot", "Eli"], name="student"),
)
grades["mean"] = grades.mean(axis=1).round(2)
grades["best"] = grades[["math", "physics", "art"]].idxmax(axis=1)
grades["letter"] = pd.cut(grades["mean"], [0, 70, 78, 85, 100], labels=list("DCBA"))
grades["place"] = grades["mean"].rank(ascending=False, method="min").astype(int)
print(grades)
print(grades.describe().round(2))
long = grades.reset_index().melt(id_vars="student", value_vars=["math", "physics", "art"], var_name="subject", value_name="score")
print(long.dropna().sort_values(["subject", "score"], ascending=[True, False]).groupby("subject").head(2).to_string(index=False))
for name, row in grades.iterrows():
    print(f"{name:<5}{row['mean']:>7.1f} {row.letter}")
