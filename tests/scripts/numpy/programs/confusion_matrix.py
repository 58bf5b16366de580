import numpy as np

truth = np.array([0, 1, 2, 2, 1, 0, 1, 2, 2])
guess = np.array([0, 2, 2, 2, 1, 0, 0, 1, 2])
matrix = np.zeros((3, 3), dtype=int)
np.add.at(matrix, (truth, guess), 1)
precision, recall = np.diag(matrix) / matrix.sum(0), np.diag(matrix) / matrix.sum(1)
print(matrix, precision, recall, sep="\n")
print({"accuracy": np.trace(matrix) / matrix.sum(), "f1": (2 * precision * recall / (precision + recall)).round(2)})
