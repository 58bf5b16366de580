"""Which overridden methods the built-in containers call, and which they pass over."""

import copy
import heapq
from collections import defaultdict, deque


class Masked(dict):
    def __iter__(self):
        return iter("z")

    def keys(self):
        return ["z"]

    def __getitem__(self, key):
        return 9


class Odd(list):
    def __iter__(self):
        return iter("?")


class Loud(defaultdict):
    def __setitem__(self, key, value):
        print("set", key)
        super().__setitem__(key, value)


print(Masked(a=1).copy(), Masked().copy())
extended, assigned = Odd("a"), Odd("b")
extended.extend(extended)
assigned[:] = assigned
print(extended, assigned)

print(Loud(int)["a"])
filled = defaultdict(lambda: filled.update(a="first") or "second")
print(filled["a"], dict(filled))

nan = float("nan")
print(heapq.nsmallest(1, [3, nan, 1]), heapq.nlargest(1, [1, nan, 3, 3.0]), heapq.nlargest(1, [nan, 1]))

walk = iter(deque("abc"))
next(walk)
print(list(copy.copy(walk)), list(walk))
for uncopyable in memoryview(b"a"), {}.keys(), {}.keys().mapping:
    try:
        copy.copy(uncopyable)
    except TypeError:
        print("refused")
