import numpy as np

image = np.arange(25, dtype=float).reshape(5, 5) ** 2 % 17
padded = np.pad(image, 1, mode="edge")
kernel = np.array([[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]])
out = np.empty_like(image)
for i, j in np.ndindex(image.shape):
    out[i, j] = np.sum(padded[i : i + 3, j : j + 3] * kernel)
print(out)
