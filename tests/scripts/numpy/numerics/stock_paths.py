import numpy as np

np.random.seed(123)
s0, mu, sigma, days = 100, 0.05, 0.2, 20
dt = 1 / 252
shocks = np.random.normal((mu - sigma**2 / 2) * dt, sigma * np.sqrt(dt), (50, days))
prices = s0 * np.exp(shocks.cumsum(axis=1))
print(np.round(prices[0, :5], 4))
print(f"mean {prices[:, -1].mean():.4f}, 5% {np.percentile(prices[:, -1], 5):.4f}")
