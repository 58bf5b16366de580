import numpy as np

data = np.array([10.2, 9.8, 10.5, 25.1, 9.9, 10.1, -3.0, 10.4])
q1, q3 = np.percentile(data, [25, 75])
iqr = q3 - q1
mask = (data < q1 - 1.5 * iqr) | (data > q3 + 1.5 * iqr)
print(q1, q3, iqr)
print("outliers", data[mask], "at", np.where(mask)[0])
print("clipped", np.clip(data, q1, q3))
