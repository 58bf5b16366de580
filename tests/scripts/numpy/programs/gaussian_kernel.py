import numpy as np

X, Y = np.meshgrid(np.linspace(-1, 1, 5), np.linspace(-1, 1, 5))
G = np.exp(-(X * X + Y * Y) / 2.0)
print(G / G.sum())
print(np.mgrid[0:2, 0:3].reshape(2, -1).T.tolist())
