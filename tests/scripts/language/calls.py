def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def full(a, b=2, /, c=3, *rest, d, e=5, **more):
    return a, b, c, rest, d, e, more


def plain(a, b, c=0):
    return a, b, c


def only(a, /, *, b):
    return a, b


attempt(lambda: full(1, d=4))
attempt(lambda: full(1, 2, 3, 4, 5, d=6, a=7, z=8))
attempt(lambda: full(*"ab", *"cd", **{"d": 1}, e=2, **{"f": 3}))
attempt(lambda: full())
attempt(lambda: full(1))
attempt(lambda: plain())
attempt(lambda: plain(1))
attempt(lambda: plain(1, 2, 3, 4))
attempt(lambda: plain(1, 2, a=1))
attempt(lambda: plain(1, 2, zzz=1))
attempt(lambda: plain(a=1, **{"a": 2}))
attempt(lambda: plain(**{"a": 1}, **{"a": 2}))
attempt(lambda: plain(**{1: 2}))
attempt(lambda: plain(*1))
attempt(lambda: plain(0, *1))
attempt(lambda: plain(**1))
attempt(lambda: only(a=1, b=2))
attempt(lambda: only(1, 2))
attempt(lambda: only(1, 2, b=3))
attempt(lambda: (lambda: 0)(1))
attempt(lambda: "text"())


def remembers(item, seen=[]):
    seen.append(item)
    return seen


def changes(**kwargs):
    kwargs["new"] = 1


options = {}
changes(**options)
print(remembers(1), remembers(2), options)
print(full.__name__, full.__defaults__, full.__kwdefaults__, full.__doc__, full.__module__)
plain.__defaults__ = (8, 9)
plain.label = "attribute"
print(plain(1), plain.label)


class Source:
    def keys(self):
        return ["a", "b"]

    def __getitem__(self, key):
        return key * 2


print(plain(**Source()), {**Source()})


def documented():
    """  First.

    Second.
      Third.
    """


print(repr(documented.__doc__))
