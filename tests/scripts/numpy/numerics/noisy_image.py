import numpy as np

rng = np.random.default_rng(1)
image = rng.integers(0, 256, size=(3, 4, 3), dtype=np.uint8)
gray = image @ np.array([0.299, 0.587, 0.114])
print(image[0], gray.astype(np.uint8), sep="\n")
print(rng.permuted(image[..., 0], axis=1))
