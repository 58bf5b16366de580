import numpy as np

for attempt in (lambda: np.random.randint(5, 5), lambda: np.random.choice(3, 5, replace=False),
                lambda: np.random.choice(2, p=[0.5, 0.6]), lambda: np.random.normal(0, -1),
                lambda: np.random.seed(-1), lambda: np.random.choice([[1, 2], [3, 4]])):
    try:
        attempt()
    except ValueError as error:
        print("ValueError:", error)
