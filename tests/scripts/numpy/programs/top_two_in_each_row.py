import numpy as np

scores = np.array([[0.1, 0.7, 0.2, 0.9], [0.8, 0.3, 0.5, 0.4]])
top = np.argsort(scores, axis=1)[:, :-3:-1]
print(top, np.take_along_axis(scores, top, axis=1), sep="\n")
kept = np.zeros_like(scores)
np.put_along_axis(kept, top, 1, axis=1)
print(kept, np.sort(np.partition(scores[0], -2)[-2:]))
