import numpy as np

income = np.sort(np.array([12, 55, 20, 31, 140, 18, 47]) * 1000.0)
lorenz = np.insert(income.cumsum() / income.sum(), 0, 0)
gini = np.abs(np.subtract.outer(income, income)).mean() / (2 * income.mean())
print(lorenz.round(3), round(gini, 4), f"{np.exp(np.log(income).mean()):,.0f}")
