import numpy as np

print(np.roots([1, -6, 11, -6]), np.roots([1, 0, 1]), np.roots([2, -3, 0, 5]), sep="\n")
