import numpy as np

p = np.poly1d([1, -6, 11, -6])
print(p)
print(p.deriv(), p.integ(), sep="\n")
print(np.sort(p.roots), p(4), p([0, 1.5]))
quotient, remainder = np.polydiv(p, np.poly1d([1, -1]))
print(repr(quotient), repr(remainder), repr(p * p))
