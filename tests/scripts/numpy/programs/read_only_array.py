import numpy as np

Z = np.arange(4)
Z.flags.writeable = False
try:
    Z[0] = 1
except ValueError as error:
    print(error)
print(np.broadcast_to(Z, (2, 4)), Z.copy().flags.writeable)
