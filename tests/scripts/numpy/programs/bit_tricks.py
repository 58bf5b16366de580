import numpy as np

n = np.array([5, 12, 255], dtype=np.uint8)
bits = np.unpackbits(n[:, None], axis=1)
print(bits, bits.sum(axis=1), np.packbits(bits[:, ::-1]))
print(n ^ (n >> 1), ~n, np.bitwise_xor.reduce(n), np.binary_repr(-5, width=8), np.base_repr(255, 16))
print((np.arange(4)[:, None] & (1 << np.arange(2)) > 0).astype(int).tolist())
