import numpy as np

t = np.arange(32) / 32
signal = 2 * np.sin(2 * np.pi * 3 * t) + 0.5 * np.cos(2 * np.pi * 7 * t)
amplitude = np.abs(np.fft.rfft(signal)) / 16
frequency = np.fft.rfftfreq(32, d=1 / 32)
strong = amplitude > 0.1
print(frequency[strong], amplitude[strong].round(6))
print(np.hanning(6).round(4), f"rms {np.sqrt(np.mean(np.square(signal))):.4f}")
