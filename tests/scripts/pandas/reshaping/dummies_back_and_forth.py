import pandas as pd

df = pd.DataFrame({"id": [1, 2, 3, 4], "colour": ["red", "blue", None, "red"], "size": [1, 3, 2, 1], "ok": [True, False, True, True]})
train = pd.get_dummies(df, columns=["colour", "size"])
print(train, train.values.dtype, sep="\n")
fresh = pd.get_dummies(df.tail(1), columns=["colour", "size"]).reindex(columns=train.columns, fill_value=0)
print(fresh.iloc[0].tolist())
print(train.filter(like="colour_").idxmax(axis=1).str.split("_").str[1].tolist())
print(train.drop(columns="id").corr().iloc[0].round(2))
print(pd.get_dummies(df.colour, prefix="", prefix_sep="").mul(df["size"], axis=0))
print(train.melt("id").query("value").groupby("id").variable.agg(",".join))
print(pd.get_dummies(pd.cut(df["size"], 2)).columns, pd.get_dummies(df.set_index("id").astype(str)).shape)
