import numpy as np

np.random.seed(0)
signal = np.linspace(0, 1, 32) + np.random.normal(0, 0.1, 32)
spectrum = np.fft.rfft(signal)
spectrum[4:] = 0
print(np.fft.irfft(spectrum, 32)[:8])
