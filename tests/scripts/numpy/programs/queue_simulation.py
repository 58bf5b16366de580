import numpy as np

rng = np.random.default_rng(seed=2024)
arrivals = np.cumsum(rng.exponential(2.0, 8))
service = rng.uniform(1, 3, 8)
finish = np.zeros(8)
for i in range(8):
    finish[i] = max(arrivals[i], finish[i - 1] if i else 0) + service[i]
print(np.round(finish - arrivals - service, 2), rng.poisson(3, 5), rng.integers(1, 10, (2, 2)))
