import numpy as np
from numpy.polynomial import Polynomial

p = Polynomial([1, -3, 2])
print(p, p.roots(), p.degree(), p(2.5))
print(p**2 - 1)
fit = Polynomial.fit([0, 1, 2, 3], [1, 3, 11, 25], 2).convert()
print(fit.coef.round(6))
