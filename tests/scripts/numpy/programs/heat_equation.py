import numpy as np

u = np.zeros(9)
u[4] = 100
for _ in range(6):
    u[1:-1] += 0.25 * (u[2:] - 2 * u[1:-1] + u[:-2])
print(u, u.sum())
print(np.diag(np.full(4, -2)) + np.diag(np.ones(3), 1) + np.eye(4, k=-1))
