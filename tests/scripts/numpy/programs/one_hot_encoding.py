import numpy as np

labels = np.array([2.5, 1.0, 2.5, 7.0])
classes, codes = np.unique(labels, return_inverse=True)
encoded = np.zeros((labels.size, classes.size), dtype=int)
encoded[np.arange(labels.size), codes] = 1
print(encoded, classes[encoded.argmax(1)], (labels[:, None] == classes).view(np.int8).sum(0))
