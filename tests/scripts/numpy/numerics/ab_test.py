import numpy as np

np.random.seed(99)
a, b = np.random.binomial(1000, 0.11), np.random.binomial(1000, 0.13)
posterior_a = np.random.beta(1 + a, 1001 - a, 500)
posterior_b = np.random.beta(1 + b, 1001 - b, 500)
print(a, b, (posterior_b > posterior_a).mean(), posterior_a[:2])
