import numpy as np

boxes = np.array([[0, 0, 4, 4], [2, 2, 6, 6], [5, 0, 7, 3]], dtype=np.float32)
low, high = np.maximum(boxes[:, None, :2], boxes[:, :2]), np.minimum(boxes[:, None, 2:], boxes[:, 2:])
overlap = np.prod(np.clip(high - low, 0, None), axis=2)
area = np.prod(boxes[:, 2:] - boxes[:, :2], axis=1)
print(repr(overlap / (area[:, None] + area - overlap)))
