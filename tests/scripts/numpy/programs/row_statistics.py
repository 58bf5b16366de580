import numpy as np

data = np.array([[3, 7, 7, 1], [4, 4, 9, 2], [8, 5, 5, 5]])
print(np.apply_along_axis(lambda row: np.bincount(row).argmax(), 1, data))
print(np.median(np.abs(data - np.median(data, axis=1, keepdims=True)), axis=1))
for (i, j), value in np.ndenumerate(data[:1, :2]):
    print(i, j, value)
print([int(x) for x in np.nditer(data.T)][:5])
