import numpy as np

np.random.seed(42)
rolls = np.random.randint(1, 7, size=(200, 2)).sum(axis=1)
values, counts = np.unique(rolls, return_counts=True)
print(np.column_stack((values, counts)).T)
print("P(7) =", np.mean(rolls == 7))
