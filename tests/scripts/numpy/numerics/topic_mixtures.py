import numpy as np

rng = np.random.default_rng(4)
mixtures = rng.dirichlet([2, 1, 0.5], size=3)
print(mixtures, mixtures.sum(axis=1))
print(rng.multinomial(20, mixtures))
