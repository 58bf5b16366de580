import numpy as np

np.random.seed(42)
rolls = np.random.randint(1, 7, size=(200, 2))
totals = rolls.sum(axis=1)
values, counts = np.unique(totals, return_counts=True)
for value, count in zip(values, counts):
    print(f"{value:2d}: {count / len(totals):.3f}")
print("mean", totals.mean())
