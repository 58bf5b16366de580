# Each case runs three times, since the VM takes a shortcut once it has seen an attribute.
from collections import defaultdict, namedtuple


def attempt(action):
    for _ in range(3):
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


class Slotted:
    __slots__ = ("x",)


class Borrower:
    x = Slotted.x


def assign():
    borrower = Borrower()
    borrower.x = 1


attempt(assign)
attempt(lambda: Borrower().x)


class Row(list):
    first = namedtuple("Pair", "first second").first


attempt(lambda: Row([1, 2]).first)


class Unbound:
    __getitem__ = isinstance


attempt(lambda: Unbound()[int])


class Flags(dict):
    __contains__ = dict.get


flags = Flags(on=5, off=0)
attempt(lambda: ("on" in flags, "off" in flags, "other" in flags))


class Ended:
    def __iter__(self):
        return self

    def __next__(self):
        raise StopIteration("from the class")


def delegating(iterator):
    yield (yield from iterator)


ended = Ended()
ended.__next__ = lambda: "from the instance"
attempt(lambda: next(delegating(ended)))


class Power:
    def __pow__(self, other, modulus=None):
        return "forward"

    def __rpow__(self, other, modulus=None):
        return "reflected"


class Heir(Power):
    pass


class Refinement(Power):
    def __rpow__(self, other, modulus=None):
        return "refined"


print(pow(Power(), Heir(), 5), pow(Power(), Refinement(), 5), pow(2, Heir(), 5))

match defaultdict(int, a=1), True:
    case defaultdict(whole), bool(flag):
        print(whole, flag)
