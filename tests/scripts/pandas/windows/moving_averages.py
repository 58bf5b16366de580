import numpy as np
import pandas as pd

np.random.seed(0)
prices = pd.DataFrame({"Close": 100 + np.random.randn(30).cumsum()}, index=pd.bdate_range("2024-01-02", periods=30, name="Date"))
prices["SMA5"] = prices.Close.rolling(window=5).mean()
prices["STD"] = prices.Close.rolling(5).std()
prices["EMA"] = prices.Close.ewm(span=10, adjust=False).mean()
delta = prices.Close.diff()
gain, loss = delta.clip(lower=0).rolling(14).mean(), (-delta.where(delta < 0, 0)).rolling(14).mean()
prices["RSI"] = 100 - 100 / (1 + gain / loss)
prices["drawdown"] = prices.Close / prices.Close.expanding().max() - 1
print(prices.tail())
print(prices.STD.iloc[-1], prices.SMA5.iloc[-1], prices.EMA.iloc[-1], prices.RSI.max())
print(prices.Close.resample("W-FRI").ohlc().round(2))
print(prices.drawdown.idxmin(), prices.Close.pct_change().rolling(10).std().iloc[-1] * np.sqrt(252))
