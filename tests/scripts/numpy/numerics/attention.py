import numpy as np

rng = np.random.default_rng(0)
Q, K, V = rng.standard_normal((3, 2, 3, 4))
scores = np.einsum("bqd,bkd->bqk", Q, K) / np.sqrt(4)
weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
weights /= weights.sum(axis=-1, keepdims=True)
print(weights @ V)
print(np.allclose(scores * 2, Q @ K.transpose(0, 2, 1)))
