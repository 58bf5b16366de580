"""Compare cache sizes on a trace of requests."""
import random
from collections import OrderedDict

class Cache:
    def __init__(self, size):
        self.size, self._items = size, OrderedDict()

    def __contains__(self, key):
        return key in self._items

    def __len__(self):
        return len(self._items)

    def __getitem__(self, key):
        self._items.move_to_end(key)
        return self._items[key]

    def __setitem__(self, key, value):
        self._items[key] = value
        if len(self) > self.size:
            self._items.popitem(last=False)

random.seed(7)
trace = [(random.choice("abc"), int(random.expovariate(0.01))) for _ in range(15000)]
for size in (50, 200, 800):
    cache, hits = Cache(size), 0
    for key in trace:
        if key in cache:
            hits += cache[key]
        else:
            cache[key] = 1
    print(f"{size:>4} {hits / len(trace):.1%}")
