import numpy as np

np.random.seed(0)
points = np.vstack([np.random.randn(15, 2) + centre for centre in ([0, 0], [5, 5], [0, 6])])
centres = points[np.random.choice(len(points), 3, replace=False)]
for _ in range(4):
    labels = np.linalg.norm(points[:, None] - centres, axis=2).argmin(axis=1)
    centres = np.array([points[labels == k].mean(axis=0) for k in range(3)])
print(centres, np.bincount(labels))
