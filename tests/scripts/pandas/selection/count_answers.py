import pandas as pd

df = pd.DataFrame({"Week": [1, 2, 3, 4, 5, 6], "Opponent": ["at Jets", "Bills", "at Colts", "Jets", "Bye", "at Bills"], "Result": ["W", "L", "W", "W", None, "L"]})
away = df.Opponent.str.startswith("at ")
print(away.sum(), sum(away & (df.Result == "W")), df[away].count()["Result"], df[~away].index.size)
print(df.Result.value_counts().get("W", 0), df.Result.value_counts()["L"], (df.Result.values == "W").sum())
teams = df.Opponent.str.removeprefix("at ")
print(teams[teams.duplicated()].tolist(), teams.value_counts().loc[lambda n: n > 1].index.to_list())
print(df.loc[df.Result.eq("L").idxmax() - 1, "Opponent"], df.loc[df.Result == "L", "Week"].iloc[-1])
print("Bye" in df.Opponent.values, "Bye" in df.Opponent, df.Opponent.tolist().index("Bye"))
print(df.Opponent.iloc[df.index.get_loc(df.index[df.Week == 3][0]) + 1])
