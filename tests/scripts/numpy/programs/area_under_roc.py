import numpy as np

truth = np.array([1, 0, 1, 1, 0, 0, 1, 0])
score = np.array([0.9, 0.8, 0.7, 0.6, 0.55, 0.4, 0.3, 0.1])
hits = truth[np.argsort(-score)]
tpr = np.append(0, np.cumsum(hits) / hits.sum())
fpr = np.append(0, np.cumsum(1 - hits) / (1 - hits).sum())
print(tpr, fpr, np.trapezoid(tpr, fpr))
