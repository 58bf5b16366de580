def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


items = [3, 1, 2]
items.append(4)
items.extend("ab")
items.extend(range(2))
items.extend({7: 8})
items.extend({7: 8}.values())
items.extend({9})
items.insert(-1, None)
items.insert(100, "end")
items.insert(-100, "start")
print(items, items.pop(), items.pop(0), items.pop(-2), items.index("a"), items.count(1), items.copy() == items)
items.remove("b")
items.reverse()
items += items
items *= 2
print(items, len(items), 9 in items, "z" in items)
items.clear()
print(items, [0] * 3, 2 * [1, 2], [1] * -1, [1] + [2], list(), list("hé"), list(reversed([1, 2, 3])))

digits = list(range(10))
print(digits[2:5], digits[::-1], digits[8:2:-2], digits[-100:100], digits[5:2], digits[True], digits[:: 10**30])
digits[2:4] = "abc"
digits[::5] = [None] * 3
digits[7:1] = (x for x in [1.5])
print(digits)
del digits[::-3], digits[0], digits[1:3]
digits[:1] = digits
digits[::-1] = digits
print(digits)

looped = [1]
looped.append(looped)
print(looped, looped == looped, [1, 2] < [1, 3], [1] < [1, 0], [[1]] >= [[1]], [1] != [1.0], [] == ())

show(
    lambda: [][0],
    lambda: [1]["a"],
    lambda: [1][1.0],
    lambda: [1][10**30],
    lambda: [1][::0],
    lambda: [1]["a":],
    lambda: [].pop(),
    lambda: [1].pop(3),
    lambda: [1].remove(2),
    lambda: [1].index(2),
    lambda: [1, 2].index(1, 1),
    lambda: [1, 2].index(2, None),
    lambda: [1] + (2,),
    lambda: [1] * 1.5,
    lambda: [1] < ["a"],
    lambda: [1] < (1,),
    lambda: [].append(),
    lambda: [].insert(1),
    lambda: [].extend(1),
    lambda: [].sort(len),
    lambda: hash([]),
    lambda: list(1),
    lambda: [].__setitem__(0, 1),
    lambda: [].__delitem__(0),
    lambda: [1].__setitem__(slice(1), 1),
    lambda: [1, 2, 3].__setitem__(slice(None, None, 2), [1]),
)


class Stack(list):
    def top(self):
        return self[-1]


stack = Stack("xy")
stack += "z"
print(stack, stack.top(), type(stack).__name__, type(stack + stack).__name__, stack == ["x", "y", "z"], list[int])
