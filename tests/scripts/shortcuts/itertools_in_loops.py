import itertools as it


def consume(make):
    """Each way of drawing items gives the same ones, and leaves the iterator at its end."""
    looped = []
    iterator = make()
    for item in iterator:
        looped.append(item)
    assert next(iterator, "end") == "end"
    assert looped == list(make()) == [item for _, item in enumerate(make())] == list(it.chain(make()))
    paired = []
    iterator = make()
    try:
        for first, second in iterator:
            paired.append((first, second))
    except (TypeError, ValueError) as error:
        paired += [str(error), next(iterator, "end")]
    print(looped, paired)


pairs = [(1, 2), [3, 4], "ab", (5, 6, 7), (8, 9)]
for size in range(5):
    consume(lambda: it.product("ab", repeat=size))
    consume(lambda: it.permutations("abc", size))
    consume(lambda: it.combinations("abcd", size))
    consume(lambda: it.combinations_with_replacement("ab", size))
    consume(lambda: it.islice(pairs, size, None, 2))
    consume(lambda: it.islice(it.count(2**63 - 3), size))
    consume(lambda: it.islice(it.cycle(pairs[:size]), 2, 9))
    consume(lambda: it.repeat((1, 2), size))
    consume(lambda: it.pairwise(range(size)))
consume(lambda: it.product("ab", range(2), repeat=2))
consume(lambda: it.product("ab", []))
consume(lambda: it.islice(it.permutations(range(20), 2), 17, 22))
consume(lambda: it.chain(pairs, [], {1: 2}.items(), zip("ab", "cd")))
consume(lambda: it.chain(it.chain(it.chain(it.chain(it.chain(it.pairwise("abc")))))))
consume(lambda: it.accumulate([1, 2, 2**63 - 4, 1, -5, 0.5, True]))
consume(lambda: it.accumulate(enumerate("ab")))
consume(lambda: it.accumulate("abc", initial=">"))
consume(lambda: it.accumulate([1, 2, 3], initial=10))

# A slice draws no more from its source than it gives.
source = iter(range(10))
for _ in it.islice(source, 3):
    pass
print(next(source), list(it.islice(source, 1, 4, 2)), next(source))

growing = [1]
for total in it.accumulate(it.chain(growing)):
    if total < 20:
        growing.append(total)
print(growing)


class Doubled(it.chain):
    def __next__(self):
        return 2 * super().__next__()


print([item for item in Doubled([1, 2], [3])], list(it.islice(Doubled([1, 2, 3]), 2)))
