import numpy as np

rng = np.random.default_rng(7)
sample = np.array([12.1, 9.8, 11.4, 10.9, 13.3, 8.7, 10.2, 11.8])
means = rng.choice(sample, size=(100, sample.size), replace=True).mean(axis=1)
low, high = np.quantile(means, [0.025, 0.975])
print(f"95% CI: [{low:.3f}, {high:.3f}]")
