import numpy as np

X = np.array([[50, 1], [80, 2], [120, 3], [65, 2], [150, 4], [95, 2]])
y = np.array([150, 230, 340, 200, 430, 260])
design = np.column_stack([np.ones(len(X)), X])
beta, residuals, rank, _ = np.linalg.lstsq(design, y, rcond=None)
print(beta.round(4), residuals.round(4), rank)
print(np.allclose(beta, np.linalg.inv(design.T @ design) @ design.T @ y))
