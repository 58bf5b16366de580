import numpy as np

square = np.array([[16, 3, 2, 13], [5, 10, 11, 8], [9, 6, 7, 12], [4, 15, 14, 1]])
sums = np.concatenate([square.sum(0), square.sum(1), [np.trace(square), np.trace(np.fliplr(square))]])
print(sums, np.all(sums == 34))
print(np.rot90(square))
print(square.reshape(2, 2, 2, 2).sum(axis=(1, 3)))
