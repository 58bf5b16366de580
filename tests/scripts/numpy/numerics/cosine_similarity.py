import numpy as np

def cosine(u, v):
    return np.dot(u, v) / (np.linalg.norm(u) * np.linalg.norm(v))

rng = np.random.default_rng(3)
vectors = rng.normal(size=(4, 40))
print(cosine([1, 2, 3], [4, 5, 6]), cosine(vectors[0], vectors[1]))
unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
print(unit @ unit.T)
