class Sized:
    def __iter__(self):
        print("iter", end=" ")
        return iter([2, 1])

    def __len__(self):
        print("len", end=" ")
        return 2


class Hinting:
    def __init__(self, hint):
        self.hint, self.left = hint, 2

    def __iter__(self):
        print("iter", end=" ")
        return self

    def __next__(self):
        if not self.left:
            raise StopIteration
        self.left -= 1
        return self.left

    def __length_hint__(self):
        print("hint", end=" ")
        return self.hint


def extended(items):
    start = [0]
    start.extend(items)
    return start


def added(items):
    start = [0]
    start += items
    return start


for use in (list, sorted, extended, added, lambda x: [*x], lambda x: (0, *x), lambda x: max(*x, 0), tuple, set):
    print(use(Sized()), use(Hinting(100)), use(Hinting(NotImplemented)))

for hint in (-1, "many"):
    try:
        list(Hinting(hint))
    except (TypeError, ValueError) as error:
        print(repr(error))
