import numpy as np
import pandas as pd

rng = np.random.RandomState(5)
returns = pd.DataFrame(rng.normal(0, 0.02, (24, 3)), columns=["mkt", "x", "y"], index=pd.period_range("2022-01", periods=24, freq="M"))
beta = returns[["x", "y"]].rolling(12).cov(returns.mkt).div(returns.mkt.rolling(12).var(), axis=0)
print(beta.dropna().head(3))
print(returns.rolling(6).corr().tail(6))
print(returns.x.rolling(6).corr(returns.y).idxmax())
print((1 + returns).rolling(12).apply(np.prod, raw=True).sub(1).tail(2))
print(returns.groupby(returns.index.year).apply(lambda r: (1 + r).prod() - 1))
print(returns.resample("Q").sum().head(3))
print(returns.expanding(3).agg({"x": ["mean", "std"], "y": "kurt"}).iloc[2:5])
print(returns.to_timestamp(how="end").index[:2], returns.ewm(com=2).mean().iloc[-1].tolist())
