from collections.abc import Mapping, MutableMapping, MutableSequence, MutableSet


def show(thunk):
    try:
        print(repr(thunk()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Wrapper:
    def __init__(self, data=()):
        self.data = self.kind(data)

    def __len__(self):
        return len(self.data)

    def __repr__(self):
        return f"<{self.data}>"


class Indexed(Wrapper):
    def __getitem__(self, key):
        return self.data[key]

    def __setitem__(self, key, value):
        self.data[key] = value

    def __delitem__(self, key):
        del self.data[key]


class Table(Indexed, MutableMapping):
    kind = dict

    def __iter__(self):
        return iter(self.data)


class Row(Indexed, MutableSequence):
    kind = list

    def insert(self, index, value):
        self.data.insert(index, value)


class Bag(Wrapper, MutableSet):
    kind = set

    def __iter__(self):
        return iter(self.data)

    def __contains__(self, item):
        return item in self.data

    def add(self, item):
        self.data.add(item)

    def discard(self, item):
        self.data.discard(item)


table = Table({"a": 1})
table.update([("b", 2)], c=3)
show(
    lambda: (
        table.get("z"),
        table.setdefault("d", 4),
        table.pop("a"),
        table.popitem(),
        table == {"c": 3, "d": 4},
        {**table},
    )
)
show(lambda: (table.keys(), list(table.items()), table.keys() & {"c"}, 4 in table.values(), ("c", 3) in table.items()))
show(lambda: table.pop("z"))
row = Row([3, 1])
row += [2, 1]
row.reverse()
show(lambda: (row, row.index(1, 1), row.count(1), row.pop(), list(reversed(row)), 2 in row))
show(lambda: row.remove(9))
bag = Bag([1, 2, 3])
show(
    lambda: (
        bag & [2],
        bag | {9},
        bag - {1},
        bag ^ {3, 4},
        {1, 5} - bag,
        bag <= {1, 2, 3},
        bag > Bag([1]),
        bag == {1, 2, 3},
    )
)
bag ^= {1, 7}
bag &= {2, 7}
show(lambda: bag)
show(lambda: Mapping())
for subject in (table, row):
    match subject:
        case {"c": found}:
            print("mapping", found)
        case [first, *rest]:
            print("sequence", first, rest)
