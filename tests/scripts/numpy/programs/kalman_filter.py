import numpy as np

x, P = np.zeros((2, 1)), np.eye(2) * 100
F, H = np.array([[1, 1], [0, 1]]), np.array([[1, 0]])
for z in [1.1, 1.9, 3.2, 3.9]:
    x, P = F @ x, F @ P @ F.T
    K = P @ H.T @ np.linalg.inv(H @ P @ H.T + 0.5)
    x, P = x + K * (z - (H @ x).item()), (np.eye(2) - K @ H) @ P
print(x.squeeze().round(4), np.sqrt(P.diagonal()).round(4))
