import numpy as np

image = np.arange(16).reshape(4, 4) % 5
spectrum = np.fft.fft2(image)
print(spectrum, np.abs(np.fft.fftshift(spectrum)).round(2), np.fft.ifft2(spectrum).real, sep="\n")
