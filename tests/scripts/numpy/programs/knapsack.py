import numpy as np

best = np.zeros(11, dtype=int)
for weight, value in [(5, 10), (4, 40), (6, 30), (3, 50)]:
    best[weight:] = np.maximum(best[weight:], best[:-weight] + value)
    print(best)
