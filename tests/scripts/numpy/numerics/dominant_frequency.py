import numpy as np

rate = 100
t = np.arange(0, 1, 1 / rate)
signal = np.sin(2 * np.pi * 5 * t) + 0.5 * np.sin(2 * np.pi * 20 * t)
amplitudes = np.abs(np.fft.rfft(signal)) * 2 / len(t)
frequencies = np.fft.rfftfreq(len(t), 1 / rate)
top = np.argsort(amplitudes)[::-1][:2]
print(frequencies[top], amplitudes[top])
