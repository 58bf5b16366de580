import numpy as np

links = np.array([[0, 1, 1, 0], [0, 0, 1, 0], [1, 0, 0, 1], [0, 0, 1, 0]], dtype=float)
M = (links / links.sum(axis=1, keepdims=True)).T
rank = np.full(4, 0.25)
for _ in range(12):
    rank = 0.15 / 4 + 0.85 * M.dot(rank)
print(np.around(rank, 4), rank.argmax())
