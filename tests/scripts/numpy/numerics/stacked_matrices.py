import numpy as np

stack = np.random.default_rng(10).integers(-5, 6, (3, 2, 2))
print(np.linalg.det(stack), np.linalg.inv(stack)[0], (stack @ stack)[2], sep="\n")
print(np.linalg.norm(stack, axis=(1, 2)))
