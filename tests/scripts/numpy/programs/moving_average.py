import numpy as np

prices = np.array([101.5, 102.0, 99.75, 103.25, 104.0, 106.5, 105.0])
print(np.convolve(prices, np.ones(3) / 3, mode="valid").round(4))
running = np.cumsum(np.insert(prices, 0, 0))
print((running[3:] - running[:-3]) / 3)
windows = np.lib.stride_tricks.sliding_window_view(prices, 3)
print(windows.max(axis=1), windows.shape)
