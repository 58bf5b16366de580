def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


triple = (1, "a", 2.5)
print(triple, (1,), (), triple[1:], triple[::-1], triple + (4,), triple * 2, triple.index("a"), triple.count(1.0))
print(tuple("ab"), tuple([1]), tuple(x for x in range(5)), tuple(triple) is triple, triple[:] is triple)
print(hash(()), hash((1, 2)), hash((1.5, (2, None))), hash(tuple(range(40))), hash((-1, 10**30)))
print((1, 2) < (1, 2, 0), (1, "b") > (1, "a"), (1,) == [1], list(reversed(triple)))
holder = ([],)
holder[0].append(holder)
print(holder)

part = slice(1, None, 2)
print(part, slice(3), part.start, part.stop, part.step, part.indices(10), slice(None, None, -1).indices(4))
print(part == slice(1, None, 2), part < slice(2, 3), hash(slice(1, 2, 3)), slice(-(10**30), 10**30).indices(10**20))


class Two:
    def __index__(self):
        return 2


print("abcd"[Two() :], triple[Two()], [0] * Two(), triple[: Two()])
show(
    lambda: ()[0],
    lambda: triple["a"],
    lambda: triple.index(7),
    lambda: triple + [1],
    lambda: hash((1, [])),
    lambda: tuple(1),
    lambda: tuple(1, 2),
    lambda: slice(),
    lambda: part.indices(-1),
    lambda: slice(1, 2, 0).indices(3),
    lambda: slice("a").indices(3),
)
