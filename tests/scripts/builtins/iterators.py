import copy


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


class Squares:
    def __len__(self):
        return 3

    def __getitem__(self, index):
        if index > 2:
            raise IndexError
        return index * index


table = {1: 2}
sources = [[1], (1,), "a", "é", range(1), table, table.values(), table.items(), {1}, Squares()]
print([type(iter(source)).__name__ for source in sources])
print([type(reversed(source)).__name__ for source in sources if not isinstance(source, set)])
print([iter(source).__length_hint__() for source in sources], list(Squares()), list(reversed(Squares())))

items = [1]
walk = iter(items)
print(next(walk), next(walk, "end"), items.append(2), next(walk, "end"), iter(walk) is walk)
print(list(iter([1, 2, 0, 3].pop, 0)), list(reversed("héé")), list("añ😀"))

print(list(enumerate("ab")), list(enumerate(start=2**63 - 1, iterable="ab")), list(enumerate(table.items(), 1)))
shared = iter(range(5))
print(
    list(zip(shared, shared)), list(shared), list(zip()), list(zip("a")), list(zip("ab", [1, 2, 3], (x for x in "xy")))
)
longer = iter([1, 2, 3])
print([pair for pair in zip(longer, "a")], list(longer))
print(
    list(map(str, [1])),
    list(map(pow, [2, 3], [3, 2, 1])),
    list(filter(None, [0, 1, ""])),
    list(filter(str.isupper, "aB")),
)

print(
    min(3, 1, 2),
    max("a", "b"),
    min([], default=None),
    max([1, 1.0]),
    min(1.0, 1),
    max(["a", "bb"], key=len),
    max(1, 2, key=None),
)
print(max(float("nan"), 1), max(1, float("nan")), min([2.5, 1, 7]), max({1: 9, 2: 0}), max((1, "a"), (1, "b")))
print(
    sum([]),
    sum([1, True]),
    sum([0.1] * 10),
    sum([1e100, 1, -1e100]),
    sum(x / 10 for x in range(9)),
    sum([2**63 - 1, 1, 0.5]),
)
print(
    sum([[1], [2]], []),
    sum([1], start=0.5),
    sum([-0.0], -0.0),
    sum([1e308, 1e308]),
    sum([1, 0.1, 1j, 0.2]),
    sum([0.5, 10**30]),
)
print(any([]), any([0, 2]), all([]), all([1, 0]), len(Squares()))

show(
    lambda: next(iter([])),
    lambda: next([]),
    lambda: iter(1),
    lambda: iter(1, 2),
    lambda: len(1),
    lambda: reversed({1}),
    lambda: enumerate([], "a"),
    lambda: list(zip([1], [], strict=True)),
    lambda: list(zip([], [], [1], strict=True)),
    lambda: list(map(max, [1], [1, 2], strict=True)),
    lambda: map(len),
    lambda: filter(None),
    lambda: min(),
    lambda: min(1),
    lambda: max([]),
    lambda: max(1, "a"),
    lambda: max(1, 2, default=3),
    lambda: sum(["a"]),
    lambda: sum(["a"], ""),
    lambda: sum([0.5, 10**400]),
)

for original in [*map(iter, sources), reversed([1, 2]), reversed("ab"), iter("aéb"), iter(range(2**64, 2**64 + 3))]:
    next(original)
    print(list(copy.copy(original)), list(original), end=" ")
show(lambda: copy.copy(table.keys()))

mixed = {(1, 2), (3, 4)}, reversed([(1, 2), "ab", [3, 4]]), enumerate(zip("ab", "cd")), enumerate(enumerate(table.items()))
print([[(right, left) for left, right in pairs] for pairs in mixed], dict(iter([(1, 2), "ab"])))
items = [1]
numbered = enumerate(items)
print([pair for pair in numbered], items.append(2), list(numbered))
