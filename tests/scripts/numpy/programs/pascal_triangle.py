import numpy as np

row = np.array([1])
for _ in range(6):
    print(np.array2string(row, separator=", ").center(28).rstrip())
    row = np.pad(row, (0, 1)) + np.pad(row, (1, 0))
print(np.multiply.outer(np.arange(1, 5), np.arange(1, 5)))
