import pandas as pd

games = pd.DataFrame({"Date": pd.date_range("2023-09-03", periods=10, freq="W"), "Result": ["W 24–17", "W 30–3", "L 10–13 (OT)", "W 21–20", "W 17–14", "W 35–7", "T 20–20", "L 0–9", "L 14–28", "W 7–6"]})
games["outcome"] = games["Result"].str[0]
games[["us", "them"]] = games["Result"].str.extract(r"(\d+)–(\d+)").astype(int)
block = (games["outcome"] != games["outcome"].shift()).cumsum()
runs = games.groupby(block).agg(outcome=("outcome", "first"), length=("outcome", "size"), start=("Date", "min"), end=("Date", "max"))
print(runs)
print(runs[runs.outcome == "W"].sort_values("length").iloc[-1])
games["streak"] = games.groupby(block).cumcount() + 1
print(games.tail(4))
print(games.groupby(games.Date.dt.month_name(), sort=False)[["us", "them"]].sum().eval("us - them"))
print(games.groupby("outcome").groups)
