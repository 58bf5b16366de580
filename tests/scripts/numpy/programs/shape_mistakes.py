import numpy as np

a = np.ones((2, 3))
attempts = [lambda: a + np.ones(2), lambda: a.reshape(4, 2), lambda: a[2], lambda: bool(a), lambda: a.sum(axis=2)]
attempts += [lambda: np.vstack([a, np.ones(2)]), lambda: np.array([[1, 2], [3]]), lambda: np.max([])]
for attempt in attempts:
    try:
        attempt()
    except (ValueError, IndexError) as error:
        print(type(error).__name__, error)
