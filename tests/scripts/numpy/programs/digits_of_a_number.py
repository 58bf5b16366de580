import numpy as np

digits = np.array(list(str(9875321)), dtype=int)
print(digits, digits.sum(), digits.prod(), digits @ 10 ** np.arange(digits.size))
print(np.fromiter((int(d) ** 2 for d in "123"), dtype=np.int64), "".join(digits[::-1].astype(str)))
