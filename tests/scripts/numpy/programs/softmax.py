import numpy as np


def softmax(z):
    e = np.exp(z - np.max(z, axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


logits = np.array([[2.0, 1.0, 0.1], [1000, 1001, 990]])
probabilities = softmax(logits)
print(probabilities)
one_hot = np.eye(3)[[0, 1]]
print(f"loss {-np.mean(np.sum(one_hot * np.log(probabilities), axis=1)):.6f}")
