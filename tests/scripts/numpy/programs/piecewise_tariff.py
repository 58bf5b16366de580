import numpy as np

usage = np.array([40.0, 120, 260, 510])
print(np.piecewise(usage, [usage <= 100, usage > 300], [lambda u: u * 0.1, lambda u: 40 + (u - 300) * 0.3, 25]))


@np.vectorize
def band(units):
    return "low" if units < 100 else "medium" if units < 300 else "high"


print(band(usage))
