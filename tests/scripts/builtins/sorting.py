def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


nan = float("nan")
words = ["pear", "fig", "Apple", "é", "", "figs", "fig\0", "a long shared prefix: b", "a long shared prefix: a"]
print(sorted(words), sorted(words, key=len), sorted(words, key=len, reverse=True), sep="\n")
print(sorted([2, 1.5, True, -0.0, 0, 10**20, -(2**63), 2**53 + 1, float(2**53)]), sorted([3, nan, 1, 2, nan, 0]))
print(sorted({3: 0, 1: 0}), sorted("hello"), sorted([(1, "b"), (1,), (0, "z"), (1, "a")]), sorted([[2], [1, 5]]))

rows = [(n * 7 % 3, f"customer number {n * 11 % 5}", n * 13 % 7 / 2, n) for n in range(90)]
print([row[3] for row in sorted(rows)])
print([row[3] for row in sorted(rows, key=lambda row: (-row[0], row[1]), reverse=True)])
print([row[3] for row in sorted(rows, key=lambda row: [row[2]])])


class Version:
    def __init__(self, number):
        self.number = number

    def __lt__(self, other):
        print(f"{self.number}<{other.number}", end=" ")
        return self.number < other.number


print([version.number for version in sorted(map(Version, [4, 4, 3, 3, 1, 7, 2, 9, 0]))])

items = [3, 1, 2]
show(
    lambda: sorted([1, "a"]),
    lambda: sorted([None, None]),
    lambda: sorted([(1, {}), (1, {1: 2})] * 40),
    lambda: sorted(),
    lambda: sorted([], order=1),
    lambda: items.sort(key=lambda item: 1 / (item - 2)),
    lambda: items,
    lambda: items.sort(key=lambda item: print(items) or item),
    lambda: items.sort(key=lambda item: items.append(0) or -item),
    lambda: items,
)
