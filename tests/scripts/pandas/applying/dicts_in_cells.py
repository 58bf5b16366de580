import pandas as pd

df = pd.DataFrame({"id": [1, 2, 3], "info": [{"city": "Rome", "zip": 100}, {"city": "Oslo"}, {}]})
print(df)
print(df["info"].apply(lambda d: d.get("zip")))
print(pd.concat([df.drop("info", axis=1), df["info"].apply(pd.Series)], axis=1))
print(df.join(pd.DataFrame(df.pop("info").tolist())))
df["tags"] = [[] for _ in range(len(df))]
df.at[1, "tags"] = ["new", "vip"]
df.loc[0, "tags"].append("old")
print(df)
df["sq"], df["cube"] = zip(*df["id"].map(lambda x: (x ** 2, x ** 3)))
print(df.to_dict("list"))
