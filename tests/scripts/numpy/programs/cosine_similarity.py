import numpy as np

docs = ["the cat sat", "the dog sat", "cats and dogs", "the cat and the dog"]
vocabulary = sorted({word for doc in docs for word in doc.split()})
counts = np.array([[doc.split().count(word) for word in vocabulary] for doc in docs])
weights = counts * np.log(len(docs) / np.count_nonzero(counts, axis=0))
unit = weights / np.linalg.norm(weights, axis=1, keepdims=True)
similarity = unit @ unit.T
np.fill_diagonal(similarity, 0)
print(similarity.round(3), np.unravel_index(similarity.round(9).argmax(), similarity.shape))
