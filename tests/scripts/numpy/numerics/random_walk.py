import numpy as np

np.random.seed(7)
steps = np.random.choice([-1, 1], size=100)
walk = np.cumsum(steps)
print(walk[-10:], walk.max(), walk.min(), np.argmax(np.abs(walk) >= 5))
