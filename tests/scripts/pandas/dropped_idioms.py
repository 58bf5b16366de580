import pandas as pd

df = pd.DataFrame({"name": ["a", "b", None], "score": [1, 2, 3]})
attempts = {
    "append": lambda: df.append({"name": "c"}, ignore_index=True),
    "applymap": lambda: df.applymap(str),
    "method": lambda: df.fillna(method="ffill"),
    "position": lambda: df.set_index("name")["score"][0],
    "mean": lambda: df.mean(),
    "truth": lambda: bool(df["score"] > 1),
    "column": lambda: df["missing"],
}
for label, attempt in attempts.items():
    try:
        attempt()
    except Exception as error:
        print(label, type(error).__name__)
try:
    df.loc[0, "score"] = 1.5
except TypeError as error:
    print(error)
part = df[df["score"] > 1]
part["score"] = 0
column = df["score"]
df.loc[0, "score"] = 9
print(df["score"].tolist(), part["score"].tolist(), column.tolist())
