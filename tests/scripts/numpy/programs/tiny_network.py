import numpy as np

np.random.seed(3)
X = np.random.randn(4, 3)
W1, W2 = np.random.randn(3, 5) * np.sqrt(2 / 3), np.random.uniform(-1, 1, (5, 1))
hidden = np.maximum(0, X @ W1)
print(np.tanh(hidden @ W2).round(5), (hidden > 0).mean())
