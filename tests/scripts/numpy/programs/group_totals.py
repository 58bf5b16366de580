import numpy as np

region = np.array(["north", "south", "north", "east", "south", "north"])
sales = np.array([120.5, 80, 99.5, 210, 45, 60])
names, codes = np.unique(region, return_inverse=True)
totals = np.bincount(codes, weights=sales)
for name, total, mean in zip(names, totals, totals / np.bincount(codes)):
    print(f"{name:<6}{total:>8.2f}{mean:>8.2f}")
print(names[totals.argsort()[::-1]])
