import numpy as np

x = np.array([1, 2, 3, 4, 5, 6])
y = np.array([2.1, 3.9, 6.2, 7.8, 10.1, 12.2])
slope, intercept = np.polyfit(x, y, 1)
predicted = np.polyval([slope, intercept], x)
r2 = 1 - np.sum((y - predicted) ** 2) / np.sum((y - y.mean()) ** 2)
print(f"y = {slope:.4f}x + {intercept:.4f}, R^2 = {r2:.5f}")
print(np.corrcoef(x, y))
