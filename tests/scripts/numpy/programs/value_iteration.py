import numpy as np

rewards = np.array([0, 0, 0, 1.0])
values = np.zeros(4)
moves = np.array([[0, 1], [0, 2], [1, 3], [3, 3]])
for _ in range(10):
    q = rewards[moves] + 0.9 * values[moves]
    values = q.max(axis=1)
print(values, np.array(["left", "right"])[q.argmax(axis=1)])
