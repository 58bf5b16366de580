import numpy as np

M = np.array([[2, 1, -1, 8], [-3, -1, 2, -11], [-2, 1, 2, -3]], dtype=float)
for i in range(3):
    pivot = i + np.argmax(np.abs(M[i:, i]))
    M[[i, pivot]] = M[[pivot, i]]
    M[i] /= M[i, i]
    for j in range(3):
        if j != i:
            M[j] -= M[j, i] * M[i]
    print(M)
