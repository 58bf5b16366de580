import numpy as np

np.random.seed(5)
Z = np.zeros((3, 4))
np.put(Z, np.random.choice(range(12), 3, replace=False), 1)
print(Z)
index = np.random.randint(0, 5, 12)
print(np.bincount(index, minlength=7), np.arange(5)[np.bincount(index, minlength=5) == 0])
