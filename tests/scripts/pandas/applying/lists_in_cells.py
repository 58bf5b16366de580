import pandas as pd

df = pd.DataFrame({"film": ["A", "B", "C"], "genres": ["Drama, Crime", "Comedy", "Crime, Comedy, Drama"]})
df["list"] = df["genres"].str.split(", ")
df["n"] = df["list"].apply(len)
print(df)
print(df[df["list"].apply(lambda g: "Crime" in g)].film.tolist())
print(df["list"].apply(pd.Series))
print(pd.DataFrame(df["list"].tolist(), index=df.film).add_prefix("g"))
print(df["list"].explode().value_counts())
print(df["list"].sum())
print(df["list"].map(lambda g: tuple(sorted(g))))
