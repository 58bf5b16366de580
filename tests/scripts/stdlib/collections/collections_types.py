import copy
from collections import ChainMap, Counter, OrderedDict, UserDict, UserList, UserString, namedtuple


def show(thunk):
    try:
        print(repr(thunk()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


a, b = Counter("abracadabra"), Counter(a=1, z=2, b=-1)
show(
    lambda: (
        a,
        a["q"],
        a.most_common(2),
        a.most_common(1),
        a.most_common(0),
        a.total(),
        "".join(a.elements()),
        Counter(),
    )
)
show(
    lambda: (
        a + b,
        a - b,
        a | b,
        a & b,
        +b,
        -b,
        a >= Counter("ab"),
        Counter(a=0) == Counter(),
        Counter("a") == {"a": 1},
    )
)
a.subtract("aaz")
a.update({"r": 5})
a -= b
show(lambda: (a, copy.deepcopy(b), b.copy()))
show(lambda: a + {})
show(lambda: Counter.fromkeys("a"))
show(lambda: Counter(3))

order = OrderedDict(a=1, b=2, c=3)
order.move_to_end("a")
order.move_to_end("c", last=False)
show(
    lambda: (
        order,
        order.keys(),
        order.values(),
        order.items(),
        list(reversed(order)),
        order.keys() & {"a"},
        dict(order),
    )
)
show(
    lambda: (order == OrderedDict(a=1, b=2, c=3), order == dict(a=1, b=2, c=3), order | {"z": 0}, copy.deepcopy(order))
)
show(
    lambda: (
        order.popitem(last=False),
        order.popitem(),
        order.pop("q", 0),
        order.setdefault("n", []),
        OrderedDict.fromkeys("x"),
    )
)
show(lambda: order.move_to_end("q"))
show(lambda: OrderedDict().popitem())
try:
    for key in order:
        order.move_to_end(key)
except Exception as error:
    print(f"{type(error).__name__}: {error}")
order["self"] = order
show(lambda: order)

Point = namedtuple("Point", "x, y", defaults=[0])
show(
    lambda: (
        Point(1),
        Point(y=2, x=1).y,
        Point._make([3, 4])._asdict(),
        Point(1)._replace(y=5),
        Point._field_defaults,
        Point.__doc__,
    )
)
show(
    lambda: (
        namedtuple("R", ["a", "def", "a"], rename=True)._fields,
        copy.deepcopy(Point([1])),
        Point(1, 2) == (1, 2),
        namedtuple("E", "")(),
    )
)
show(lambda: Point())
show(lambda: Point(1)._replace(z=1))
show(lambda: Point._make([1]))
show(lambda: namedtuple("P", "a a"))
show(lambda: namedtuple("P", "_a"))
show(lambda: namedtuple("P", ["a):print(1"]))
try:
    Point(1).x = 2
except Exception as error:
    print(f"{type(error).__name__}: {error}")

chain = ChainMap({"a": 1}, {"a": 2, "b": 3})
chain["c"] = 4
show(lambda: (chain, list(chain.items()), len(chain), chain.new_child({"b": 0})["b"], chain.parents, chain | {"d": 1}))
try:
    del chain["b"]
except Exception as error:
    print(f"{type(error).__name__}: {error}")


class Lower(UserDict):
    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)


show(lambda: (Lower({"A": 1}, B=2), Lower(A=1).copy(), Lower(A=1) | {"C": 1}, Lower(A=1).get("a")))
show(
    lambda: (
        UserList([2, 1]) + [3],
        UserList("ab")[1:],
        UserList([1]) * 2,
        UserList([1]) < [2],
        UserList([1, 1]).count(1),
    )
)
show(
    lambda: (
        UserString("ab").upper(),
        UserString("a b").split(),
        "x" + UserString("y"),
        "a" in UserString("ab"),
        int(UserString("3")),
    )
)
