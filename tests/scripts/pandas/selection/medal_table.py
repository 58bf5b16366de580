import pandas as pd

df = pd.DataFrame({"Nation": ["Kenya", "Ethiopia", "Morocco", "Uganda", "Eritrea"], "Gold": [5, 3, 1, 0, 0], "Silver": [2, 4, 0, 1, 0], "Bronze": [1, 2, 3, 1, 2]})
df["Total"] = df.iloc[:, 1:].sum(axis=1)
print(df[(df[["Gold", "Silver", "Bronze"]] > 0).all(axis=1)])
print(df[df["Total"] == df["Total"].max()]["Nation"].tolist())
print(df[df["Gold"].between(1, 3)].shape)
print(df.set_index("Nation").loc["Morocco":"Eritrea", "Silver":])
print(df.set_index("Nation").drop(columns="Total").idxmax(axis=1))
print(len(df[~df.Nation.isin(["Kenya", "Uganda"]) & (df.Bronze >= 2)]))
print(", ".join(df.loc[lambda d: d.Gold == 0, "Nation"]))
