import numpy as np

for rows in ([[1, 2], [3, 4]], [[6, 1, 1], [4, -2, 5], [2, 8, 7]], [[1, 2, 3], [4, 5, 6], [7, 8, 9]],
             [[2, 0], [0, 4]], [[1, 0, 2, -1], [3, 0, 0, 5], [2, 1, 4, -3], [1, 0, 5, 0]]):
    print(np.linalg.det(rows), np.linalg.matrix_rank(rows))
print(np.linalg.slogdet([[1, 2], [3, 4]]))
