import numpy as np

H = np.array([[1, 1], [1, -1]]) / np.sqrt(2)
CNOT = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]])
Y = np.array([[0, -1j], [1j, 0]])
bell = CNOT @ np.kron(H, np.eye(2)) @ np.array([1, 0, 0, 0])
print(bell, H @ H, sep="\n")
print(np.vdot(bell, np.kron(Y, Y) @ bell), np.linalg.eigvalsh(Y))
print(np.linalg.eigh(Y).eigenvectors)
