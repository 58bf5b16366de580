import numpy as np

ratings = np.array([[5, 4, 1], [4, 5, 1], [1, 1, 5], [1, 2, 4]], dtype=float)
U, s, Vt = np.linalg.svd(ratings, full_matrices=False)
approximation = U[:, :2] @ np.diag(s[:2]) @ Vt[:2]
print(s.round(4), approximation.round(2), f"{np.linalg.norm(ratings - approximation, 'fro'):.4f}", sep="\n")
