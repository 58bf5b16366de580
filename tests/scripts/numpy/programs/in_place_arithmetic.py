import numpy as np

A, B = np.ones(3), np.ones(3) * 2
np.add(A, B, out=B)
np.divide(A, 2, out=A)
np.negative(A, out=A)
print(np.multiply(A, B, out=A))
counts = np.arange(3)
try:
    counts += 0.5
except TypeError as error:
    print(error)
