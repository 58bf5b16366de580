from collections import Counter, defaultdict, deque


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


queue = deque("bc")
queue.appendleft("a")
queue.append("d")
queue.extend("ef")
queue.extendleft("yz")
queue.rotate(3)
queue.rotate(-1)
queue.insert(2, 0)
queue.remove("c")
queue[0] = "E"
del queue[-1]
print(queue, queue.pop(), queue.popleft(), queue[1], len(queue), "a" in queue, queue.index("a"), queue.count("a"))
queue.reverse()
queue += queue
print(queue, list(reversed(queue)), queue.copy() == queue, deque([1]) < deque([1, 0]), deque([1]) == [1], queue.maxlen)

recent = deque(range(10), maxlen=3)
recent.appendleft(0)
print(recent, recent + recent, recent * 2, deque([1, 2], 5) * 3, 0 * recent, deque("a", 0), bool(deque()), deque[int])
queue.clear()
queue.append(queue)
print(queue)

groups = defaultdict(list)
for word in ["ant", "bee", "ape"]:
    groups[word[0]].append(word)
counts = defaultdict(int, a=1)
counts["b"] += 2
tree = defaultdict(lambda: defaultdict(set))
tree[1][2].add(3)
print(groups, counts, dict(tree), counts.get("z"), "z" in counts, counts == {"a": 1, "b": 2}, isinstance(counts, dict))
print(counts.copy(), counts | {"c": 3}, {"c": 3} | counts, counts.default_factory, defaultdict(), defaultdict[str, int])
counts.default_factory = None


class Named(defaultdict):
    def __missing__(self, key):
        return f"<{key}>"


print(Named(int)["x"], Named(int, x=1))


def grow():
    for item in recent:
        recent.append(item)


show(
    lambda: deque().pop(),
    lambda: deque()[0],
    lambda: recent[1:],
    lambda: recent.index(99),
    lambda: recent.remove(99),
    lambda: recent.insert(0, 1),
    lambda: recent + [1],
    lambda: deque([], -1),
    lambda: deque([], "a"),
    lambda: hash(recent),
    grow,
    lambda: counts["z"],
    lambda: groups[[]],
    lambda: defaultdict(0),
    lambda: Counter([[1]]),
)


class Keyed(deque):
    def __getitem__(self, key):
        return key


show(lambda: "a" % deque(), lambda: b"a" % deque(), lambda: "%(a)s" % deque(), lambda: "%s" % deque([1]))
show(lambda: "a" % type("Plain", (deque,), {})(), lambda: "%(a)s" % Keyed())
