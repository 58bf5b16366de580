import pandas as pd

df = pd.DataFrame({"Player": ["A. Smith (C)", "B. Jones", "C. O'Neil"], "Height": ["6' 2\"", "5' 11\"", "6' 8\""], "Weight": ["210 lb", "185 lb", None]})
parts = df.Height.str.extract(r"(?P<ft>\d+)' (?P<inch>\d+)").astype(int)
df["cm"] = parts.dot([30.48, 2.54]).round(1)
df["kg"] = df.Weight.str.split().str[0].astype(float).mul(0.4536).round()
df["captain"] = df.Player.str.contains("(C)", regex=False)
print(df)
print(df.Height.tolist(), df.Player.values)
print(df.loc[df.cm.idxmax()].drop(["Height", "Weight"]).to_json())
print(df[["cm", "kg"]].mean(skipna=False).tolist())
