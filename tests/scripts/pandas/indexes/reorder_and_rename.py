import pandas as pd

df = pd.DataFrame({"Name ": ["x", "y"], "Total Score": [3, 4], "ID#": [7, 8]})
df = df.rename(columns=dict(zip(df.columns, ["name", "score", "id"])), errors="raise")
print(df[["id"] + [c for c in df if c != "id"]])
print(df.reindex(columns=["score", "extra", "name"]))
print(df.columns.insert(1, "new"), df.columns.isin(["id"]), df.columns[-1], df.columns + "_1")
df = df.set_index(["id", "name"], drop=False).rename_axis(["i", "n"])
print(df.index.to_frame(index=False), df.index.nlevels, df.axes[1])
print(df.reset_index(level=0, drop=True).rename(index=str.upper))
try:
    df.columns = ["a"]
except ValueError as e:
    print(e)
