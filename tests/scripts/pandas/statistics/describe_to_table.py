import pandas as pd

df = pd.DataFrame({"mpg": [18.0, 15.0, 36.1, 24.0, 27.2, 31.5], "cyl": [8, 8, 4, 6, 4, 4], "origin": ["us", "us", "jp", "eu", "jp", "jp"], "new": [False, False, True, False, True, True]})
stats = df.describe().T
stats["iqr"] = stats["75%"] - stats["25%"]
stats["cv"] = stats["std"] / stats["mean"]
print(stats.round(2))
print(df.describe(exclude="number"))
print(df.describe().loc[["mean", "50%"], "mpg"].to_dict())
print(df.mode().iloc[0])
print(df[["mpg", "cyl"]].quantile([0.1, 0.9]))
print(df.select_dtypes("number").agg(["skew", "kurt", lambda s: s.max() - s.min()]))
print(df.corr(numeric_only=True).round(2))
