import numpy as np

data = np.array([[1234.5678, 0.00012], [-9.1, 42]])
print(data)
print(np.array2string(data, precision=2, suppress_small=True, separator=", "))
print(np.array_str(data, precision=1), np.format_float_scientific(data[0, 0], 2), np.char.mod("%.1f%%", data[1]))
print(" | ".join(f"{value:>10,.2f}" for value in data.ravel()), str(data.astype(np.float32)[0, 0]))
