import numpy as np

omega = 2 * np.pi * np.array([50, 500, 5000])
Z = 100 + 1j * omega * 0.1 + 1 / (1j * omega * 1e-6)
print(np.round(Z, 2), np.abs(Z).round(2), np.angle(Z, deg=True).round(2), sep="\n")
print(np.emath.sqrt(-4), np.conj(Z[0]).round(1))
