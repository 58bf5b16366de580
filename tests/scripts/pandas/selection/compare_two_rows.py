import pandas as pd

df = pd.DataFrame({"Model": ["S", "X", "Y"], "Range": [405, 348, 330], "Price": [74990.0, 79990.0, 44990.0], "Seats": [5, 7, 5]})
s, y = df[df.Model == "S"], df[df.Model == "Y"]
print(s.Range - y.Range)
print(s.Range.values - y.Range.values, int(s.Range.iloc[0]) - int(y.Range.iloc[0]))
indexed = df.set_index("Model")
print(indexed.loc["S"] > indexed.loc["Y"])
print(indexed.loc[["S", "X"]].diff().iloc[-1].abs().idxmax())
print(indexed.idxmax().to_dict(), indexed.agg(["idxmin", "min"]))
print(indexed.apply(lambda c: c.nlargest(2).index.tolist()))
print("yes" if (indexed.Seats >= 5).all() else "no")
