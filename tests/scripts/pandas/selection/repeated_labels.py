import pandas as pd

df = pd.concat([pd.DataFrame({"v": [1, 2], "w": ["a", "b"]}), pd.DataFrame({"v": [3, 4], "w": ["c", "d"]})])
print(df.loc[0])
print(df.loc[df.v.idxmax(), "w"])
print(df[~df.index.duplicated(keep="last")])
df["double"] = df.v * 2
df.loc[1, "v"] = 0
print(df.loc[df.index.repeat([1, 0, 0, 1])])
print(df.index.is_unique, df.index.value_counts().to_dict())
for attempt in [lambda: df.reindex([0, 1]), lambda: df.to_dict("index"), lambda: df.assign(z=pd.Series([1, 2, 3], index=[0, 0, 1]))]:
    try:
        attempt()
    except ValueError as e:
        print(e)
