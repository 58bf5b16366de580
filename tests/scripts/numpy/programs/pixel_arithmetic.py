import numpy as np

rgb = np.array([[[255, 0, 0], [0, 255, 0]], [[10, 20, 250], [200, 200, 200]]], dtype=np.uint8)
print(rgb + 100)
print(np.clip(rgb.astype(np.int16) + 100, 0, 255).astype(np.uint8)[1])
grey = np.dot(rgb[..., :3], [0.299, 0.587, 0.114])
print(grey, rgb.transpose(2, 0, 1).shape, rgb.nbytes)
