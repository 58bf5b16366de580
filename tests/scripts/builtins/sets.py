def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


numbers = {5, 100, 17, 64, 8}
numbers.add(33)
numbers.discard(17)
numbers.discard(17)
numbers.remove(5)
print(
    numbers, len(numbers), 8 in numbers, numbers.copy(), set(), frozenset(), frozenset([3, 1]), set(range(0, 200, 25))
)
print({n * 37 % 101 for n in range(20)}, {(x, y) for x in range(3) for y in range(2)}, {1.5, -1, 0.25, 10**20})

left, right = set(range(0, 90, 9)), set(range(0, 90, 15))
print(left | right, left & right, left - right, left ^ right, sep="\n")
print(left.union([1], (2,)), left.intersection(range(40), [9, 18]), left.difference([0], {9: 1}))
print(left.symmetric_difference([0, 1]), left.issubset(range(90)), left.issuperset([9]), left.isdisjoint(right))
print(
    {1} < {1, 2}, {1} <= {1}, {1} > {1}, {1} == frozenset([1]), {1} != {1.0}, frozenset([1]) | {2}, {1} | frozenset([2])
)
left |= {1}
left &= set(range(50))
left -= {9}
left ^= {0, 2}
left.update([70], [71])
left.difference_update([70])
left.intersection_update(range(80))
left.symmetric_difference_update([1, 3])
print(left, [left.pop() for _ in range(3)], left)

nested = {frozenset([1]), frozenset()}
print({1} in nested, hash(frozenset()), hash(frozenset([1, 2, 3])), nested)
nested.remove({1})
nested.clear()


class Tags(set):
    pass


print(nested, Tags([1]), Tags(), type(Tags([1]) | {2}).__name__, set[int])


def grow():
    seen = {1}
    for item in seen:
        seen.add(item + 1)


show(
    lambda: {[]},
    lambda: [] in {1},
    lambda: set().add({}),
    lambda: set().pop(),
    lambda: set().remove((1, 2)),
    lambda: {1} | [2],
    lambda: {1} < [1],
    lambda: {1}.intersection([[]]),
    lambda: {1}.union(other=1),
    lambda: {1}[0],
    lambda: hash({1}),
    lambda: set(1),
    lambda: frozenset().add(1),
    lambda: set.add(frozenset(), 1),
    grow,
)
