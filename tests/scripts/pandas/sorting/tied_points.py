import pandas as pd

df = pd.DataFrame({"team": list("ABCDEFGH"), "pts": [10, 14, 10, 7, 14, 10, 3, 7], "gd": [2, 9, -1, 0, 11, 2, -15, -8]})
print(df.sort_values(["pts", "gd"], ascending=False))
print(df.nlargest(3, "pts"))
print(df.nlargest(3, "pts", keep="all").team.tolist())
print(df.nsmallest(2, ["pts", "gd"]))
for method in ["min", "dense", "first", "average"]:
    df[method] = df["pts"].rank(method=method, ascending=False)
print(df)
print(df.pts.value_counts())
print(df.pts.drop_duplicates().nlargest(2).iloc[-1])
