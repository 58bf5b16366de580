import numpy as np

key = np.array([[3, 3], [2, 5]])
plain = np.frombuffer(b"HELP", dtype=np.uint8) - ord("A")
cipher = key @ plain.reshape(-1, 2).T % 26
print((cipher.T.flatten() + 65).astype(np.uint8).tobytes().decode())
determinant = int(round(np.linalg.det(key)))
inverse = pow(determinant, -1, 26) * np.round(determinant * np.linalg.inv(key)).astype(int) % 26
print(inverse, "".join(chr(n + 65) for n in (inverse @ cipher % 26).ravel(order="F")))
