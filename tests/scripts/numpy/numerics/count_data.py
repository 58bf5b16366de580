import numpy as np

rng = np.random.default_rng(8)
print(rng.poisson(3.5, 10), rng.poisson([1, 20, 400]))
print(rng.geometric(0.25, 8), rng.negative_binomial(3, 0.4, 5))
print(rng.hypergeometric(7, 13, 5, 6), rng.multinomial(60, [1 / 6] * 6), rng.zipf(2.0, 6))
