import numpy as np

scores = np.array([88, 92, 79, 93, 85, 67, 74, 99, 81, 58])
print("Mean:", np.mean(scores), "Median:", np.median(scores))
print(f"Std: {np.std(scores):.3f}, sample std: {scores.std(ddof=1):.3f}")
print("Quartiles:", np.percentile(scores, [25, 50, 75]))
grades = np.select([scores >= 90, scores >= 80, scores >= 70], ["A", "B", "C"], default="F")
print(dict(zip(*np.unique(grades, return_counts=True))))
