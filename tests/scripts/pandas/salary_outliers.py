import numpy as np
import pandas as pd

staff = pd.DataFrame([
    {"name": "Ann", "team": "eng", "salary": 120000, "boss": None},
    {"name": "Bo", "team": "eng", "salary": 135000, "boss": "Ann"},
    {"name": "Cy", "team": "eng", "salary": 98000, "boss": "Ann"},
    {"name": "Di", "team": "ops", "salary": 61000, "boss": "Ann"},
    {"name": "Ed", "team": "ops", "salary": None, "boss": "Di"},
    {"name": "Flo", "team": "ops", "salary": 450000, "boss": "Di"},
])
staff["salary"] = staff["salary"].fillna(staff.groupby("team")["salary"].transform("median"))
low, high = staff["salary"].quantile([0.25, 0.75])
print(staff.query("salary > @high + (@high - @low)")[["name", "salary"]])
staff["z"] = staff.groupby("team")["salary"].transform(lambda s: (s - s.mean()) / s.std())
print(staff.loc[staff.groupby("team")["salary"].idxmax()].reset_index(drop=True))
pairs = staff.merge(staff, left_on="boss", right_on="name", suffixes=("", "_boss"))
print(pairs.loc[pairs.salary > pairs.salary_boss, "name"].tolist())
summary = staff.groupby("team").agg({"salary": ["min", "max", "mean"], "name": "count"})
print(summary)
summary.columns = ["_".join(parts) for parts in summary.columns]
with pd.option_context("display.float_format", "{:,.0f}".format):
    print(summary.reset_index())
print(np.log10(staff["salary"]).round(2).tolist())
