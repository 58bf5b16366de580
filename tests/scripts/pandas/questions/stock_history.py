import io

import pandas as pd

raw = """Date,Close/Last,Volume,High,Low
"Jan 19, 2018",$12.40,"1,204,100",$12.90,$12.01
"Jan 18, 2018",$12.95,-,$13.10,$12.20
"Dec 29, 2017",$11.02,"980,500",$11.50,$10.75
"Dec 28, 2017",$10.50,"2,110,000",$10.80,$9.90
"Nov 30, 2017",$9.75,"640,000",$9.99,$9.10
"""
df = pd.read_csv(io.StringIO(raw), parse_dates=["Date"], index_col="Date", thousands=",", na_values="-").sort_index()
prices = df.columns.drop("Volume")
df[prices] = df[prices].replace(r"\$", "", regex=True).astype(float)
df.info()
print(df.resample("ME").agg({"Close/Last": "last", "High": "max", "Volume": "mean"}))
print(df.groupby([df.index.year, df.index.month]).High.idxmax())
print(df.loc["2017-12", "Close/Last"].pct_change().iloc[-1], df.index.to_series().diff().max())
print(pd.concat([df.High - df.Low, (df.High - df["Close/Last"].shift()).abs()], axis=1).max(axis=1).ewm(alpha=1 / 3, min_periods=2).mean())
print(pd.qcut(df.Volume, [0, 0.25, 0.75, 1], labels=["Low", "Medium", "High"]).value_counts(normalize=True).to_dict())
