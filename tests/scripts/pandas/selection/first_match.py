import pandas as pd

df = pd.DataFrame({"year": [1990, 1994, 1998, 2002], "host": ["Italy", "USA", "France", "Japan"], "goals": [115, 141, 171, 161]}).set_index("year")
print(df.index[df.goals.gt(140)][0], df.goals.gt(140).idxmax(), df[df.goals > 140].first_valid_index())
print(df.index.get_loc(1998), df.index.get_indexer([1995], method="nearest"))
print(df.loc[1992:1999])
print(df.goals.asof(2000), df.truncate(before=1998).host.tolist())
print(df.index.max() - df.index.min(), df.index.to_series().diff().mean())
print(df.reindex(range(1990, 1996)).ffill())
print(df.at[1994, "host"], df.iat[-1, -1], df.loc[[1994], "host"].iloc[0])
print(df.index + 2, (df.index > 1995).sum())
