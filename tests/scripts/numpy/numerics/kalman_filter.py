import numpy as np

rng = np.random.default_rng(6)
F, H = np.array([[1, 1], [0, 1.0]]), np.array([[1.0, 0]])
x, P = np.zeros(2), np.eye(2) * 10
for z in np.arange(1, 7) + rng.normal(0, 0.3, 6):
    x, P = F @ x, F @ P @ F.T + 0.01 * np.eye(2)
    K = P @ H.T @ np.linalg.inv(H @ P @ H.T + 0.09)
    x, P = x + K @ (z - H @ x), (np.eye(2) - K @ H) @ P
print(x.tolist(), P, sep="\n")
