import numpy as np

points = np.array([[1, 1], [1.5, 2], [3, 4], [5, 7], [3.5, 5], [4.5, 5], [3.5, 4.5]])
centres = points[[0, 3]]
for step in range(10):
    labels = np.linalg.norm(points[:, None] - centres, axis=2).argmin(axis=1)
    moved = np.array([points[labels == k].mean(axis=0) for k in range(2)])
    if np.array_equal(moved, centres):
        break
    centres = moved
print(step, labels, centres, sep="\n")
