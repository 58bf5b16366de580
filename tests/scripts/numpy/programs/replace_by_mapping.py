import numpy as np

a = np.array([[1, 3], [2, 1]])
mapping = {1: 10, 2: 20, 3: 30}
print(np.vectorize(mapping.get)(a), np.array([0, 10, 20, 30])[a], np.choose(a - 1, [7, 8, 9]), sep="\n")
np.putmask(a, a > 1, a**2)
print(a, np.extract(a > 1, a), np.compress([False, True], a, axis=1))
