import numpy as np

cube = np.arange(24).reshape(2, 3, 4)
print(cube[..., 1], cube[:, [0, 2], [1, 3]], cube.sum(axis=(0, 2)), cube.mean(-1, keepdims=True).shape, sep="\n")
print(np.swapaxes(cube, 0, 2)[1], np.flip(cube, (0, 1))[0, 0], cube[cube % 7 == 0], np.squeeze(cube[:1, :1]))
