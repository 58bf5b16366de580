import numpy as np

image = np.zeros((5, 6), dtype=int)
image[1:3, 2:5] = [[1, 0, 2], [0, 3, 0]]
(top, left), (bottom, right) = np.argwhere(image).min(0), np.argwhere(image).max(0) + 1
print(image[top:bottom, left:right])
print(image[:, image.any(axis=0)][np.any(image, 1)].shape, image[np.nonzero(image)])
