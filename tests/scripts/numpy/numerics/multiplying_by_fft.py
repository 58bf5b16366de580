import numpy as np

a, b = [1, 2, 3], [4, 5, 6, 7]
size = len(a) + len(b) - 1
product = np.fft.ifft(np.fft.fft(a, size) * np.fft.fft(b, size))
print(product.real.tolist(), np.rint(product.real).astype(int), np.convolve(a, b))
