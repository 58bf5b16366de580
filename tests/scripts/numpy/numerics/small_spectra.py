import numpy as np

print(np.fft.fft([1, 2, 3, 4]), np.fft.fft([1, 0, -1, 0, 1, 0, -1, 0]), np.fft.rfft([1, 2, 3, 4, 5]), sep="\n")
print(np.fft.ifft(np.fft.fft([1, 2, 3])), np.fft.fftshift(np.fft.fftfreq(5, 0.1)))
