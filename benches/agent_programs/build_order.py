"""Order a project's tasks, and find its critical path."""
import functools
import graphlib
from collections import deque

needs = {f"t{n}": {f"t{n * k % n}" for k in (3, 5)} | {f"t{n // 2}", f"t{n * 2 // 3}"} if n else set() for n in range(5000)}
cost = {name: len(name) + int(name[1:]) % 7 for name in needs}
order = list(graphlib.TopologicalSorter(needs).static_order())

@functools.cache
def finish(name):
    return cost[name] + max(map(finish, needs[name]), default=0)

users = {}
for name, wanted in needs.items():
    for each in wanted:
        users.setdefault(each, []).append(name)
reached, queue = {"t3"}, deque(["t3"])
while queue:
    fresh = set(users.get(queue.popleft(), ())) - reached
    reached |= fresh
    queue.extend(fresh)
print(len(order), max(map(finish, order)), len(reached))
