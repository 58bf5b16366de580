import numpy as np

np.random.seed(1)
regions = np.random.choice(["north", "south", "east"], size=12, p=[0.5, 0.3, 0.2])
sales = np.random.uniform(100, 500, size=12).round(2)
print(regions, sales, sep="\n")
print({str(region): round(float(sales[regions == region].sum()), 2) for region in np.unique(regions)})
