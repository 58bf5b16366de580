import numpy as np

a = np.arange(16).reshape(4, 4)
tiles = [tile for band in np.vsplit(a, 2) for tile in np.hsplit(band, 2)]
print(tiles)
print(np.moveaxis(np.array(tiles), 0, -1)[0], np.expand_dims(a, (0, -1)).shape)
print([a[::-1].diagonal(k).tolist() for k in range(-3, 4)])
