import numpy as np

x = np.linspace(0, np.pi, 21)
y = np.sin(x)
h = x[1] - x[0]
simpson = h / 3 * (y[0] + y[-1] + 4 * y[1:-1:2].sum() + 2 * y[2:-1:2].sum())
print(f"{np.trapezoid(y, x):.8f} {simpson:.8f}")
print(f"{np.abs(np.gradient(y, x) - np.cos(x)).max():.2e}")
