import pandas as pd

df = pd.DataFrame({"station": ["Alder", "Birch", "Cedar", "Dogwood", "Elm"], "km": [0.0, 2.4, 5.1, 9.8, 12.0]}, index=[10, 20, 30, 40, 50])
first, last = (df.index[df.station == name].item() for name in ("Birch", "Elm"))
print(df.loc[first:last].iloc[1:-1])
print(df.loc[last:first:-1, "station"].tolist())
print(df[df.index > first].head(1).station.values[0], df.loc[:first].shape[0] - 1)
gaps = df.km.diff()
print(df.station.shift()[gaps.idxmax()], df.station[gaps.idxmax()], gaps.max())
print(df.iloc[[-1]].T, df.iloc[len(df) // 2]["km"], sep="\n")
print(df.drop(index=df.index[1:3]).km.tolist(), df[1:3].index.tolist())
