def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def two(value):
    a, b = value
    return a, b


def starred(value):
    first, *middle, last = value
    return first, middle, last


def nested(value):
    (a, [b, *c]), d = value
    return a, b, c, d


def nothing(value):
    [] = value


for value in ("ab", [1], (1, 2, 3), {1: 2, 3: 4, 5: 6}, iter("abc"), range(2), 5, None):
    attempt(lambda: two(value))
for value in ("ab", "abcd", "a", 1.5):
    attempt(lambda: starred(value))
attempt(lambda: nested([(1, "xyz"), 2]))
attempt(lambda: nothing(()))
attempt(lambda: nothing([1]))
(*everything,) = range(3)
print(everything, [*"ab", 1, *()], (*"ab",), {*[1], 2}, {**{"a": 1}, "a": 2, **{"b": 3}})
attempt(lambda: [*5])
attempt(lambda: {*5})
attempt(lambda: {**5})
attempt(lambda: {**[(1, 2)]})
print({(1, 2): "found"}[*[1, 2]], {"a": 1, "b": 2, "a": 3}, {1: "x", 1.0: "y", True: "z"})
for head, *tail in ("ab", "c"):
    print(head, tail)
for item in *"a", *"b":
    print(item)
