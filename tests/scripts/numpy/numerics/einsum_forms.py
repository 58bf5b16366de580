import numpy as np

a = np.arange(9).reshape(3, 3)
v = np.arange(3)
for subscripts, operands in [("ii", [a]), ("ii->i", [a]), ("ij->ji", [a]), ("ij->", [a]), ("ij,j", [a, v]),
                             ("i,j->ij", [v, v]), ("ij,ij->i", [a, a]), ("i,ij,j->", [v, a, v]), ("...j->...", [a])]:
    print(subscripts, repr(np.einsum(subscripts, *operands)))
