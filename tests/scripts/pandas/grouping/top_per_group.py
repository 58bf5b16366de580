import pandas as pd

df = pd.DataFrame({"Sp": ["M1", "M1", "M1", "M2", "M2", "M4", "M4", "M4"], "Mt": ["S1", "S1", "S3", "S3", "S4", "S2", "S2", "S2"], "Value": list("anckbgdu"), "count": [3, 2, 5, 8, 10, 2, 7, 7]})
print(df[df.groupby(["Sp", "Mt"])["count"].transform(max) == df["count"]])
print(df.loc[df.groupby("Sp")["count"].idxmin()])
print(df.sort_values("count", ascending=False).groupby("Sp").head(2))
print(df.groupby("Sp")["count"].nlargest(2))
print(df.groupby("Sp").apply(lambda g: g.nlargest(1, "count")))
print(df.groupby("Sp", group_keys=False).apply(lambda g: g.sort_values("Value").iloc[:1]))
print(df.groupby("Sp").nth(-1))
df["rank"] = df.groupby("Sp")["count"].rank(method="dense", ascending=False).astype(int)
print(df.query("rank == 2"))
