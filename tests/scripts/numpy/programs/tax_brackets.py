import numpy as np

limits = np.array([0, 10_000, 40_000, 90_000, np.inf])
rates = np.array([0, 0.12, 0.24, 0.37])
incomes = np.array([8_000, 35_000, 72_500, 250_000])
taxed = np.clip(incomes[:, None] - limits[:-1], 0, np.diff(limits))
print(taxed, (taxed * rates).sum(axis=1), rates[np.searchsorted(limits, incomes) - 1], sep="\n")
