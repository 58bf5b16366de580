def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Left:
    def __add__(self, other):
        print("Left.add")
        return NotImplemented

    def __iadd__(self, other):
        print("Left.iadd")
        return NotImplemented

    def __lt__(self, other):
        print("Left.lt")
        return NotImplemented

    def __matmul__(self, other):
        return "matmul"

    def __pow__(self, other, modulus=None):
        return "pow", other, modulus


class Right:
    def __radd__(self, other):
        return "Right.radd"

    def __gt__(self, other):
        return "Right.gt"

    def __rmul__(self, other):
        return "Right.rmul"

    def __rdivmod__(self, other):
        return "Right.rdivmod"


class Child(Left):
    def __radd__(self, other):
        return "Child.radd"

    def __gt__(self, other):
        return "Child.gt"


def in_place(left, right):
    left += right
    return left


print(Left() + Right(), Left() + Child(), 1 + Right(), [1] * Right(), in_place(Left(), Right()), divmod(1, Right()))
print(Left() < Right(), Left() < Child(), 1 < Right(), Left() @ 1, Left() ** 2, pow(Left(), 2, 3))
for case in (lambda: Left() + 1, lambda: in_place(Left(), 1), lambda: Left() < 1, lambda: Right() ** 2, lambda: ~Left()):
    attempt(case)


class Equal:
    def __eq__(self, other):
        return "equal"


class Indexed:
    def __getitem__(self, index):
        return [10, 20][index]

    def __len__(self):
        return 2


class Number:
    def __index__(self):
        return 1

    def __neg__(self):
        return "neg"

    def __abs__(self):
        return "abs"

    def __round__(self, digits=None):
        return "round", digits

    def __call__(self, *args):
        return args

    def __contains__(self, item):
        return item


class Broken:
    __iter__ = None

    def __bool__(self):
        return 1

    def __len__(self):
        return -1

    def __repr__(self):
        return 5

    def __hash__(self):
        return "h"


print(Equal() == 1, 1 == Equal(), Equal() != 1, Equal.__hash__, Left() == Left())
print(list(Indexed()), 20 in Indexed(), list(reversed(Indexed())), bool(Indexed()))
n = Number()
print("ab"[n], "abc"[n:], range(3)[n], hex(n), int(n), float(n), [0] * n, -n, abs(n), round(n, 2), n(1), 5 in n, 0 in n)
for function in (iter, bool, len, repr, hash, abs, next):
    attempt(lambda: function(Broken()))
attempt(lambda: hash(Equal()))
attempt(lambda: Left()[0])
attempt(lambda: 1 in Left())
n.__len__ = lambda: 3
attempt(lambda: len(n))
Number.__len__ = lambda self: 4
attempt(lambda: len(n))
del Number.__len__
attempt(lambda: len(n))
print(in_place([1], Right()), in_place([1], Indexed()))


class Repeater:
    def __index__(self):
        return 2

    def __rmul__(self, other):
        return "reflected"


class Items(list):
    pass


for repeated in ([1], Items([1])):
    repeated *= Repeater()
    print(repeated)
