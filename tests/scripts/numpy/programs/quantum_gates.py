import numpy as np

H = np.array([[1, 1], [1, -1]]) / np.sqrt(2)
CNOT = np.eye(4)[[0, 1, 3, 2]]
state = CNOT @ np.kron(H, np.eye(2)) @ np.array([1, 0, 0, 0], dtype=complex)
print(state, np.abs(state) ** 2)
Y = np.array([[0, -1j], [1j, 0]])
print(np.array_equal(Y, Y.conj().T), np.linalg.eigvalsh(Y))
