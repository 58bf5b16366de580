def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


n = "kept"
print([n * m for n in range(3) if n for m in range(n, 4) if m % 2], n)
print({n % 3 for n in range(9)}, {k: v for k, v in zip("ab", (1, 2))})
print([[n for n in range(n)] for n in range(3)], [n for n in n])
print([(a, b, c) for a, (b, *c) in [(1, "xyz")]])
print([f() for f in [lambda: n for n in range(3)]], [f() for f in [lambda n=n: n for n in range(3)]])
print([[f() for f in row] for row in [[lambda: (a, b) for b in range(a + 1)] for a in range(2)]])
print([last := n for n in range(3)], last, any((found := n) > 1 for n in range(5)), found)
slots = [0, 0]
print([slots[:] for slots[1] in range(2)])


def running_total(values):
    total = 0
    return [total := total + value for value in values], list((total := total * 2) for _ in "ab"), total


def read_early():
    return [1 for a in range(2) if later for later in range(2)]


def read_early_from_within():
    [stale for stale in range(2) for other in range(2)]
    return [1 for a in range(2) if [later for _ in "x"] for later in range(2)]


def keeps_local():
    n = "mine"
    try:
        [1 / n for n in (1, 0)]
    except ZeroDivisionError:
        return n


attempt(lambda: running_total([1, 2, 3]))
attempt(read_early)
attempt(read_early_from_within)
attempt(keeps_local)
attempt(lambda: (n for n in 5))
attempt(lambda: {[n] for n in range(1)})
source, factor = [1, 2], 1
lazy = (n * factor for n in source)
source, factor = [], 10
print(list(lazy), list(lazy))


class Table:
    size = 2
    rows = [n for n in range(size)]
    try:
        scaled = [n * size for n in rows]
    except NameError as error:
        print(error)
    makers = [lambda: n for n in rows]


print(Table.rows, Table.makers[0](), hasattr(Table, "n"))
