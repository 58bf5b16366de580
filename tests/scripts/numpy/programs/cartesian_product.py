import itertools

import numpy as np

arrays = [np.array([1, 2]), np.array([4, 5]), np.array([6, 7])]
grid = np.stack(np.meshgrid(*arrays, indexing="ij"), -1).reshape(-1, 3)
print(grid, (grid == np.array(list(itertools.product(*arrays)))).all())
