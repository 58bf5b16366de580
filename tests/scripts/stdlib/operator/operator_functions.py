import copy
import operator as op


def show(thunk):
    try:
        print(repr(thunk()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


show(
    lambda: [
        f(7, 2)
        for f in (
            op.add,
            op.sub,
            op.mul,
            op.truediv,
            op.floordiv,
            op.mod,
            op.pow,
            op.lshift,
            op.rshift,
            op.and_,
            op.or_,
            op.xor,
        )
    ]
)
show(lambda: [f(1, 2) for f in (op.lt, op.le, op.eq, op.ne, op.gt, op.ge, op.is_, op.is_not)])
show(lambda: [f(-3) for f in (op.neg, op.pos, op.abs, op.invert, op.index, op.truth, op.not_, op.is_none)])
items = [1, 2, 1]
show(
    lambda: (
        op.iadd(items, [3]) is items,
        op.countOf(items, 1),
        op.indexOf(items, 3),
        op.contains(items, 2),
        op.concat("a", "b"),
    )
)
show(
    lambda: (
        op.setitem(items, 0, 9),
        op.delitem(items, 1),
        op.getitem(items, slice(2)),
        op.length_hint(iter(items)),
        op.call(int, "7", base=8),
    )
)
show(
    lambda: (
        op.itemgetter(1)("ab"),
        op.itemgetter(1, 0)("ab"),
        op.attrgetter("real", "imag.real")(2j),
        op.methodcaller("split", sep="-")("a-b"),
    )
)
show(lambda: (op.itemgetter(1, "a"), op.attrgetter("a.b"), copy.deepcopy(op.methodcaller("m", 1, k=2)), op.add))
show(lambda: op.add(1))
show(lambda: op.concat(1, 2))
show(lambda: op.indexOf([], 1))
show(lambda: op.itemgetter())
show(lambda: op.itemgetter(1)())
show(lambda: op.attrgetter(1))
show(lambda: op.attrgetter("nope")(1))
show(lambda: op.methodcaller())
show(lambda: (op.__or__ is op.or_, op.__getitem__("ab", 1)))

for getter in (op.attrgetter("absent"), op.attrgetter("real.absent"), op.methodcaller("absent")):
    try:
        getter(1)
    except AttributeError as error:
        print(error.name, error.obj)
