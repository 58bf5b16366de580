import numpy as np

basis = []
for v in np.array([[1.0, 1, 0], [1, 0, 1], [0, 1, 1]]):
    w = v - sum(np.dot(v, b) * b for b in basis)
    basis.append(w / np.sqrt(np.inner(w, w)))
Q = np.array(basis)
with np.printoptions(precision=4, suppress=True):
    print(Q)
np.testing.assert_allclose(Q @ Q.T, np.eye(3), atol=1e-12)
