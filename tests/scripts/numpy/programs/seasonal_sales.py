import numpy as np

sales = np.array([20, 35, 50, 25, 24, 41, 58, 29, 27, 46, 66, 33], dtype=float)
by_year = sales.reshape(-1, 4)
print((by_year / by_year.mean(axis=1)[:, None]).mean(axis=0))
centred = sales - sales.mean()
auto = np.correlate(centred, centred, "full")[len(sales) - 1 :]
print((auto / auto[0])[:5].round(3), np.diff(by_year.sum(1)))
