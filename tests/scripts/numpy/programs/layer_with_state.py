import copy

import numpy as np


class Dense:
    def __init__(self, inputs, outputs, rng):
        self.W = rng.normal(0, 0.5, (inputs, outputs))
        self.b = np.zeros((1, outputs))

    def step(self, x, target):
        error = x.dot(self.W) + self.b - target
        self.W -= 0.1 * x.T.dot(error)
        self.b -= 0.1 * error.sum(axis=0, keepdims=True)
        return float(np.square(error).mean())


layer = Dense(2, 1, np.random.RandomState(0))
before = copy.deepcopy(layer)
print([round(layer.step(np.eye(2), np.array([[1], [-1]])), 5) for _ in range(3)])
print((layer.W - before.W).T)
