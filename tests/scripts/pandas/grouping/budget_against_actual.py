import numpy as np
import pandas as pd

df = pd.DataFrame({"dept": ["Ops", "Ops", "Dev", "Dev", "Dev", "HR"], "month": pd.PeriodIndex(["2024-01", "2024-02", "2024-01", "2024-02", "2024-04", "2024-02"], freq="M"), "plan": [100, 100, 250, 250, 300, 40], "spent": [90.5, 130, 240, 280.25, 0, 41]})
df[["plan_ytd", "spent_ytd"]] = df.groupby("dept")[["plan", "spent"]].cumsum()
print(df)
print(df.groupby("dept").agg({"spent": "cumsum", "plan": "cummax"}))
wide = df.pivot(index="dept", columns="month", values="spent").reindex(columns=pd.period_range("2024-01", "2024-04", freq="M"))
wide["Total"] = wide.sum(axis=1)
wide.loc["All"] = wide.sum()
print(wide)
print(df.groupby(df.month.dt.quarter)[["plan", "spent"]].sum().pipe(lambda d: d.spent / d.plan - 1))
print(df.groupby("dept").month.agg(["min", "max"]), df.groupby("month").spent.sum().to_timestamp(), sep="\n")
print(df.groupby("dept").apply(lambda g: np.polyfit(range(len(g)), g.spent, 1)[0] if len(g) > 1 else None).round(3))
