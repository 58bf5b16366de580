import pandas as pd

df = pd.DataFrame({"region": list("NNNSS"), "rep": ["a", "a", "b", "c", "d"], "quarter": ["Q1", "Q2", "Q1", "Q2", "Q2"], "rev": [10.5, 20, 5, 7.25, 9], "deals": [1, 2, 1, 1, 3]})
report = pd.pivot_table(df, index=["region", "rep"], columns="quarter", values=["rev", "deals"], aggfunc={"rev": "sum", "deals": "max"}, margins=True, fill_value=0)
print(report)
print(report["rev"].drop("All", level=0).sort_values("All", ascending=False))
print(report.swaplevel(axis=1).sort_index(axis=1).loc["N", "Q1"])
print(report.rev.div(report.rev.iloc[-1]).map("{:.0%}".format))
print(report.query("region == 'S'").stack().reset_index())
print(df.pivot_table(index="region", columns="quarter", values="rev", aggfunc=["sum", "count"]).T.round(1))
print(report.to_csv())
