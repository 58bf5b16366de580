from fractions import Fraction

import numpy as np

atoms = np.array([[3, 0, -1], [8, 0, 0], [0, 2, -2]])
solution = np.append(np.linalg.solve(atoms, [0, 2, 1]), 1)
fractions = [Fraction(x).limit_denominator(100) for x in solution]
scale = np.lcm.reduce([f.denominator for f in fractions])
print([int(f * scale) for f in fractions], np.array(fractions).sum())
