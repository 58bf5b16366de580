import numpy as np


def entropy(labels):
    p = np.unique(labels, return_counts=True)[1] / len(labels)
    return -np.sum(p * np.log2(p))


play = np.array(list("nnyyynynyyyyyn"))
windy = np.array([0, 1, 0, 0, 0, 1, 1, 0, 0, 0, 1, 1, 0, 1], dtype=bool)
gain = entropy(play) - sum(part.mean() * entropy(play[part]) for part in (windy, ~windy))
print(f"{entropy(play):.4f} {gain:.4f}")
