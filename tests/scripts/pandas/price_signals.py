import numpy as np
import pandas as pd

close = pd.Series([100, 101.5, 99.8, 102.2, 104.9, 103.1, 101.0, 105.6, 108.2, 107.4, 104.0, 109.9], index=pd.bdate_range("2024-05-01", periods=12), name="close")
df = close.to_frame()
df["return"] = df["close"].pct_change()
df["fast"] = df["close"].ewm(span=3, adjust=False).mean()
df["slow"] = df["close"].rolling(5).mean()
df["band"] = df["slow"] + 2 * df["close"].rolling(5).std()
df["signal"] = np.where(df["fast"] > df["slow"], 1, 0)
df["drawdown"] = df["close"] / df["close"].cummax() - 1
print(df.round(3).to_string())
print("worst day", df["drawdown"].idxmin().date(), f"{df['drawdown'].min():.2%}")
print(df["slow"].dropna().tolist())
print(df["close"].rolling(4).var().tolist()[3:])
print(df["fast"].iloc[-1], df["return"].std() * np.sqrt(252))
