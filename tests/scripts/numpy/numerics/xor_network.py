import numpy as np

np.random.seed(1)
X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
y = np.array([[0], [1], [1], [0]])
W1, W2 = np.random.randn(2, 4), np.random.randn(4, 1)
sigmoid = lambda z: 1 / (1 + np.exp(-z))
for _ in range(20):
    hidden = sigmoid(X @ W1)
    output = sigmoid(hidden @ W2)
    delta = (output - y) * output * (1 - output)
    W1 -= X.T @ (delta @ W2.T * hidden * (1 - hidden))
    W2 -= hidden.T @ delta
print(output.ravel(), f"{np.mean((output - y) ** 2):.10f}")
