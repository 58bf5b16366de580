import numpy as np

for coefficients in ([1, -5, 6], [1, 2, 5], [2, 0, -8, 0]):
    roots = np.sort_complex(np.roots(coefficients)).round(6) + 0
    print(coefficients, np.real_if_close(roots), np.iscomplex(roots).any())
print(np.polyder([3, 0, 2, 1]), np.polymul([1, 1], [1, -1]), np.polyint([3, 2]))
