import numpy as np

seeds = np.random.SeedSequence(12345).spawn(3)
for rng in map(np.random.default_rng, seeds):
    print(rng.integers(0, 100, 4), rng.random(dtype=np.float32))
print(np.random.Generator(np.random.MT19937(1)).standard_normal(2))
