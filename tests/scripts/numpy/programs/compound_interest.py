import numpy as np

years = np.arange(0, 31, 5)
rates = np.array([0.03, 0.05, 0.07])
table = 1000 * (1 + rates[:, np.newaxis]) ** years
np.set_printoptions(precision=2, suppress=True)
print(table)
print(np.ceil(np.log(2) / np.log1p(rates)).astype(int))
