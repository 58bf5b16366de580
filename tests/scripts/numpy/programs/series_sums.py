import numpy as np

n = np.arange(1, 201)
print(np.sum(1 / n**2), 4 * np.sum((-1.0) ** (n - 1) / (2 * n - 1)))
print(n[(n % 3 == 0) | (n % 5 == 0)].sum(), np.sum(n) ** 2 - np.sum(n**2), 1 + np.sum(1 / np.cumprod(n[:15])))
print(np.cbrt(8), np.power(2, 10), np.mod(-7, 3), np.log10(1000), np.e, np.sqrt(16))
