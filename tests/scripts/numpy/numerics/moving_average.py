import numpy as np

prices = np.array([10, 11, 12.5, 12, 13.2, 14, 13.1, 15])
print(np.convolve(prices, np.ones(3) / 3, mode="valid"))
print(np.convolve([1, 2, 3], [0, 1, 0.5]), np.convolve([1, 2, 3, 4], [1, -1], "same"))
centred = prices - prices.mean()
print(np.correlate(centred, centred, "full")[len(prices) - 1 :] / centred.dot(centred))
