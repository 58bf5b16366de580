import numpy as np

Q = np.arange(12).reshape(2, 3, 2) / 10
scores = np.einsum("bik,bjk->bij", Q, Q) / np.sqrt(Q.shape[-1])
scores = np.where(np.tril(np.ones((3, 3), bool)), scores, -np.inf)
weights = np.exp(scores) / np.exp(scores).sum(-1, keepdims=True)
print(np.matmul(weights, Q).round(4))
