import numpy as np

x = np.array([1, 1, 2, 2, 2, 3, 1, 1, 1, 1])
starts = np.r_[0, np.flatnonzero(x[1:] != x[:-1]) + 1]
lengths = np.diff(np.r_[starts, len(x)])
print(list(zip(x[starts].tolist(), lengths.tolist())))
print(np.split(x, starts[1:]), np.add.reduceat(x, starts))
print(np.array_equal(np.repeat(x[starts], lengths), x))
