import pandas as pd

sizes = pd.CategoricalDtype(["S", "M", "L", "XL"], ordered=True)
df = pd.DataFrame({"size": pd.Series(["M", "S", "L", "M", "S"], dtype=sizes), "colour": pd.Categorical(["red", "red", "blue", "blue", "red"]), "n": [1, 2, 3, 4, 5]})
print(df.groupby("size").n.sum())
print(df.groupby(["size", "colour"], observed=False).n.agg(["sum", "mean"]))
print(df.groupby("colour")["size"].agg(["max", "first"]))
print(df.groupby("colour")["size"].value_counts())
print(df.pivot_table(index="size", columns="colour", values="n", observed=False, aggfunc="count"))
print(pd.crosstab(df["size"], df.colour, dropna=False, margins=True))
wide = df.pivot_table(index="colour", columns="size", values="n")
print(wide.columns, wide.reset_index(), sep="\n")
print(df.groupby("size", sort=False).n.max().index)
