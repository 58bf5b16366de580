import numpy as np

t = np.arange(6)
y = np.array([100, 61, 36, 22.5, 13.4, 8.3])
(rate, start), covariance = np.polyfit(t, np.log(y), 1, cov=True)
print(f"half-life {np.log(2) / -rate:.4f}, start {np.exp(start):.2f}, error {np.sqrt(np.diag(covariance))[0]:.5f}")
print(np.poly1d(np.polyfit(t, y, 2)))
