import itertools as it


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


def head(iterable, count=6):
    return list(it.islice(iterable, count))


print(head(it.count()), head(it.count(2.5, -1), 3), head(it.count(2**63 - 1), 2), it.count(3), it.count(1, 2))
print(head(it.cycle("ab"), 5), list(it.cycle([])), list(it.repeat(1, 2)), it.repeat("a"), it.repeat(1, -1))
print(list(it.accumulate([1, 2, 3])), list(it.accumulate([3, 1, 4], max)), list(it.accumulate("ab", initial="_")))
print(
    list(it.batched("abcde", 2)),
    list(it.pairwise("abc")),
    list(it.pairwise("")),
    list(it.starmap(pow, [(2, 3), [3, 2]])),
)
print(list(it.chain("ab", [], [1])), list(it.chain.from_iterable(["ab", "c"])), list(it.compress("abc", [1, 0, 1])))
print(list(it.dropwhile(bool, [1, 0, 2])), list(it.takewhile(bool, [1, 0, 2])), list(it.filterfalse(None, [1, 0, ""])))
print(
    [(key, list(group)) for key, group in it.groupby("aaBbc", str.lower)], [list(g) for _, g in list(it.groupby("aab"))]
)
print(list(it.zip_longest("ab", [1], fillvalue="-")), list(it.zip_longest()), list(it.zip_longest([], [])))

source = iter(range(20))
print(
    list(it.islice(source, 1, 6, 2)),
    next(source),
    list(it.islice(source, 3, 3)),
    next(source),
    list(it.islice("abc", 1, None)),
)

first, second = it.tee(range(150))
print(sum(head(first, 100)), next(second), [sum(copy) for copy in it.tee(first, 3)], sum(second), it.tee([], 0))

for rows in [
    it.product("ab", "xy"),
    it.product("01", repeat=3),
    it.product(),
    it.product("a", ""),
    it.permutations("abc"),
    it.permutations("abcd", 2),
    it.permutations("a", 2),
    it.permutations("a", 0),
    it.combinations("abcd", 2),
    it.combinations("", 0),
    it.combinations("ab", 3),
    it.combinations_with_replacement("abc", 2),
    it.combinations_with_replacement("", 1),
]:
    print(type(rows).__name__, ["".join(row) for row in rows], list(rows))

show(
    lambda: it.count("a"),
    lambda: it.islice([], -1),
    lambda: it.islice([], -1, 2),
    lambda: it.islice([], 1, 2, 0),
    lambda: it.batched([], 0),
    lambda: list(it.batched("abc", 2, strict=True)),
    lambda: list(it.chain(1)),
    lambda: it.tee([], -1),
    lambda: it.product([], repeat=-1),
    lambda: it.combinations([], -1),
    lambda: it.combinations([]),
    lambda: it.permutations([], "a"),
    lambda: it.zip_longest(fill=1),
    lambda: it.cycle(),
    lambda: it.starmap(len),
)
