import numpy as np

rng = np.random.default_rng(5)
arrivals = np.cumsum(rng.exponential(2.0, 15))
service = rng.gamma(2.0, 0.75, 15)
free, waits = 0.0, []
for arrival, duration in zip(arrivals, service):
    start = max(arrival, free)
    waits.append(start - arrival)
    free = start + duration
print(np.round(waits, 3), np.mean(waits))
