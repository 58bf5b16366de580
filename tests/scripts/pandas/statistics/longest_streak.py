import pandas as pd

df = pd.DataFrame({"game": range(1, 11), "result": list("WWLWWWDLLW")})
run = (df["result"] != df["result"].shift()).cumsum()
df["streak"] = df.groupby(run).cumcount() + 1
print(df.T)
wins = df[df.result == "W"]
end = wins.streak.idxmax()
print(wins.streak.max(), df.loc[end - wins.streak.max() + 1:end, "game"].tolist())
df["points"] = df.result.map({"W": 3, "D": 1}).fillna(0).astype(int).cumsum()
print(df.loc[(df.points >= 10).idxmax()])
print(df.points.searchsorted(10), df.result.eq("L").argmax())
