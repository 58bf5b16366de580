import numpy as np

np.random.seed(1)
walk = np.random.choice([-1, 1], size=40).cumsum()
print(walk)
print(walk.min(), walk.max(), (np.abs(walk) >= 4).argmax())
