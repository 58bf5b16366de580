def note(value):
    print("eval", value)
    return value


class Loud:
    def __getitem__(self, key):
        print("get", key)
        return 1

    def __setitem__(self, key, value):
        print("set", key, value)

    def __delitem__(self, key):
        print("del", key)


loud = Loud()


def target():
    print("target")
    return loud


def show(*args, **kwargs):
    print(args, kwargs)


target()[note("key")] = note("value")
target()[note("key")] += note(2)
target()[note(1) : note(2) : note(3)] *= note(4)
target()[note("a")] = target()[note("b")] = note("both")
target()[note("a")], target()[note("b")] = note(1), note(2)
del target()[note(1)], (target()[note(2), ...], [target()[::2]])
print({note("k1"): note("v1"), **note({"k2": 2}), note("k3"): note("v3")})
print({note(k): note(k * 2) for k in note([1, 2])})
show(note(1), key=note(2), *note([3]), **note({"more": 4}), last=note(5))
print(note(1) < note(2) < note(0) < note(9))
print(note(0) or note("") or note(3) and note(None))
print(note("yes") if note(False) else note("no"))
print(note(2) ** note(3) ** note(0), note(1) in note([1]))
print(f"{note(1)!r:{note('>')}{note(3)}}{note(2)}")


def decorator(name):
    print("make", name)

    def apply(function):
        print("apply", name)
        return function

    return apply


@decorator("outer")
@decorator("inner")
def decorated(a=note("default"), *, b=note("keyword default")):
    pass


@decorator("class")
class Derived(note(object)):
    note("body")


try:
    raise note(ValueError) from note(None)
except note(KeyError):
    pass
except note(ValueError):
    print("caught")
assert note(True), note("unused")
i, items = 0, [0, 0, 0]
i, items[i] = 2, 7
print(items)
items[i], i = 8, 0
print(items)
