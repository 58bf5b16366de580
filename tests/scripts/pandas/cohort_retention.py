import pandas as pd

visits = pd.DataFrame({
    "user": [1, 1, 1, 2, 2, 3, 4, 4, 5, 6, 6],
    "day": ["2024-01-03", "2024-02-10", "2024-03-01", "2024-01-20", "2024-03-15", "2024-02-02", "2024-02-14", "2024-03-30", "2024-03-09", "2024-01-31", "2024-02-01"],
})
visits["month"] = pd.to_datetime(visits["day"]).dt.to_period("M")
visits["cohort"] = visits.groupby("user")["month"].transform("min")
visits["age"] = (visits["month"] - visits["cohort"]).apply(lambda offset: offset.n)
counts = visits.pivot_table(index="cohort", columns="age", values="user", aggfunc="nunique")
print(counts)
print(counts.divide(counts.iloc[:, 0], axis=0).round(2).fillna("-"))
