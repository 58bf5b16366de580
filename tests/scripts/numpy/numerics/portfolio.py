import numpy as np

returns = np.array([0.08, 0.12, 0.1])
cov = np.array([[0.04, 0.006, 0.01], [0.006, 0.09, 0.02], [0.01, 0.02, 0.0625]])
weights = np.linalg.solve(cov, np.ones(3))
weights /= weights.sum()
print(weights, weights @ returns, np.sqrt(weights @ cov @ weights))
