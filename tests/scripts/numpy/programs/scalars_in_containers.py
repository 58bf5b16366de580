import numpy as np

a = np.array([3, 1, 2])
print(list(a), sorted(a), max(a), sum(a), {value: value**2 for value in a})
print(tuple(a / 2), set(a) == {1, 2, 3}, "abcd"[a[0]], list(range(a[2])), f"{a[0]:03d} {a.mean():.1e}")
print(type(a[0]), type(a.tolist()[0]), round(a.mean()), round(a.std(), 2), divmod(a[0], 2))
