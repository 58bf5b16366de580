import numpy as np

train = np.array([[1, 2], [2, 3], [3, 1], [6, 5], [7, 7], [8, 6]])
labels = np.array([0, 0, 0, 1, 1, 1])
for query in ([2, 2], [6, 6], [4.5, 4]):
    distances = np.sqrt(((train - query) ** 2).sum(axis=1))
    nearest = np.argsort(distances, kind="stable")[:3]
    print(query, nearest, distances[nearest].round(3), np.bincount(labels[nearest]).argmax())
