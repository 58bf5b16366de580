import numpy as np

p = np.linspace(0, 1, 11)
posterior = p**6 * (1 - p) ** 3
posterior /= posterior.sum()
print(posterior)
print(p[posterior.argmax()], p[np.searchsorted(posterior.cumsum(), [0.05, 0.95])])
