import numpy as np

x = np.array([1.0, 3, 2, 5, 4, 6, 5, 8])
spectrum = np.fft.fft(x)
spectrum[np.abs(np.fft.fftfreq(8)) > 0.2] = 0
print(np.fft.ifft(spectrum).real.round(5), np.fft.fftshift(np.fft.fftfreq(4)))
print(np.unwrap([0, 3, -3, -1]).round(4), np.sinc([0, 0.5]))
