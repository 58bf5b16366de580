import numpy as np

for rows in ([[4, 2], [1, 3]], [[2, 0, 0], [0, 3, 4], [0, 4, 9]], [[1, 2, 3], [4, 5, 6], [7, 8, 9]], [[0, -1], [1, 0]]):
    values, vectors = np.linalg.eig(np.array(rows))
    print(values, vectors, sep="\n")
