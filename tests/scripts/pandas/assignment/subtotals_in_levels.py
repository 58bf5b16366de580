import pandas as pd

df = pd.DataFrame({"dept": ["a", "a", "b"], "item": ["x", "y", "x"], "n": [1, 2, 4], "cost": [1.5, 2.5, 8.0]}).set_index(["dept", "item"])
df.loc[df.n > 1, "big"] = True
print(df)
df = df.drop(columns="big")
for dept in df.index.levels[0]:
    df.loc[(dept, "subtotal"), :] = df.loc[dept].sum()
df = df.sort_index()
print(df)
df.loc["Total"] = df.xs("subtotal", level="item").sum()
print(df)
print(df.index)
