import numpy as np

P = np.array([[0.9, 0.075, 0.025], [0.15, 0.8, 0.05], [0.25, 0.25, 0.5]])
values, vectors = np.linalg.eig(P.T)
stationary = np.real(vectors[:, np.argmax(np.isclose(values, 1))])
print(stationary, stationary / stationary.sum())
print(np.linalg.matrix_power(P, 20))
