import numpy as np

weights = np.array([0.5, 0.3, 0.2])
returns = np.array([[0.01, 0.02, -0.01], [0.03, -0.01, 0.0], [-0.02, 0.01, 0.02], [0.015, 0.005, 0.01]])
covariance = np.cov(returns.T)
print(covariance)
print(f"{np.average(returns.mean(0), weights=weights):.4%} {np.sqrt(weights @ covariance @ weights):.4%}")
print(np.cumprod(1 + returns, axis=0)[-1])
