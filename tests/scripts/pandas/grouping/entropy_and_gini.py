import numpy as np
import pandas as pd

df = pd.DataFrame({"outlook": list("ssorrrossr"), "windy": [False, True, False, False, False, True, True, False, False, False], "play": list("nnyyynynyy")})


def entropy(labels):
    p = labels.value_counts(normalize=True)
    return -(p * np.log2(p)).sum()


for column in ["outlook", "windy"]:
    groups = df.groupby(column)["play"]
    print(column, entropy(df.play) - (groups.apply(entropy) * groups.size() / len(df)).sum())
counts = df.groupby(["outlook", "play"]).size().unstack().fillna(0)
print(1 - counts.div(counts.sum(axis=1), axis=0).pow(2).sum(axis=1))
print(df.outlook.map(df.play.eq("y").groupby(df.outlook).mean()).round(2).tolist())
print({key: part.play.tolist() for key, part in df.groupby(["windy"])})
print(df.groupby(["outlook", "windy"]).play.agg(lambda s: s.mode().tolist()).to_dict())
print(df.groupby("outlook").play.value_counts().sort_index().groupby(level=0).idxmax().str[1])
