import numpy as np

ages = np.array([23, 45, 31, 35, 62, 18, 27, 41, 39, 55, 29, 33])
counts, edges = np.histogram(ages, bins=4)
for count, low, high in zip(counts, edges, edges[1:]):
    print(f"{low:5.1f}-{high:5.1f} | {'#' * count}")
labels = np.array(["young", "middle", "senior"])
print(labels[np.digitize(ages, [30, 50])])
