import numpy as np

np.random.seed(123)
heights = np.random.normal(loc=170, scale=10, size=200)
print(f"{heights.mean():.3f} {heights.std():.3f} {np.median(heights):.3f}")
density, edges = np.histogram(heights, bins=5, density=True)
print(density, round((density * np.diff(edges)).sum(), 10))
z = (heights - heights.mean()) / heights.std()
print(f"skew {np.mean(z**3):.4f} kurtosis {np.mean(z**4) - 3:.4f}")
