import numpy as np

big = np.arange(3000).reshape(30, 100)
print(big)
print(repr(np.linspace(0, 1, 1001)))
print(np.zeros((2, 2, 2), dtype=bool), np.empty((0, 3)), repr(np.array([])))
