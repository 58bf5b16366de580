import numpy as np

value = np.array([100, 110, 104, 120, 90, 95, 130, 117.0])
peak = np.maximum.accumulate(value)
drawdown = (value - peak) / peak
end = np.argmin(drawdown)
print(drawdown, f"{drawdown[end]:.1%}", np.argmax(value[:end]), end)
returns = np.diff(value) / value[:-1]
print("Sharpe:", round(returns.mean() / returns.std() * np.sqrt(252), 4))
