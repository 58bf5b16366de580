import numpy as np
import pandas as pd

df = pd.DataFrame({"name": list("abcdef"), "height": [150, 160, 165, 172, 180, 191], "weight": [52, 61, 58, 70, 85, 88], "age": [41, 23, 35, 52, 19, 30], "pulse": [80, 72, 75, np.nan, 61, 64]})
corr = df.corr(numeric_only=True)
print(corr)
upper = corr.where(np.triu(np.ones(corr.shape), k=1).astype(bool))
pairs = upper.stack().dropna().abs().sort_values(ascending=False)
print(pairs.head(3))
print(pairs.idxmax())
print(corr["weight"].drop("weight").abs().idxmax())
print(df["height"].corr(df["weight"]))
print(df[["height", "age"]].corr(method="spearman").iloc[0, 1].round(3))
print(df.drop(columns="name").corrwith(df.weight).round(3).to_dict())
