import pandas as pd

df = pd.DataFrame({"episode": range(1, 9), "viewers": [5.1, 5.3, 4.9, 12.8, 5.0, 5.2, 0.4, 5.1], "rating": [2.1, 2.2, 2.0, 6.5, 2.1, 2.3, 0.1, 2.2], "title": list("ABCDEFGH")})
numeric = df[["viewers", "rating"]]
scores = numeric.apply(lambda c: (c - c.median()) / (1.4826 * (c - c.median()).abs().median())).add_prefix("z_")
flagged = df.join(scores)[(scores.abs() > 3).any(axis=1)]
for index, row in flagged.iterrows():
    print(f"Row {index}: {row.to_dict()}")
print(flagged.to_dict("index"))
print(scores.abs().stack().nlargest(2))
print(df[~df.index.isin(flagged.index)].describe().loc["mean"])
