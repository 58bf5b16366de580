def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Point:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y


class Color:
    RED = "red"


def describe(value):
    match value:
        case None | True:
            return "singleton"
        case 0 | -1 | 2.5 | 1 + 2j | 1000 | b"raw":
            return "literal"
        case Color.RED:
            return "value"
        case int(n) if n > 100:
            return "large", n
        case (int() | float()) as number:
            return "number", number
        case str(text):
            return "text", text
        case []:
            return "empty"
        case [1, a, b] | [b, 2, a]:
            return "either", a, b
        case [[first, *_], *middle, {"k": last}]:
            return "nested", first, middle, last
        case [_, *rest]:
            return "sequence", rest
        case {"kind": "point", "at": Point(x, y=0), **others}:
            return "mapping", x, others
        case {}:
            return "any mapping"
        case Point(x, y) if x == y:
            return "diagonal"
        case Point(z=_):
            return "not reached"
        case _:
            return "other"


for value in (None, True, 1, False, -1, 1 + 2j, 1000, b"raw", "red", 500, 1.5, "ab", (), [1, 2, 3], (7, 2, 9)):
    print(describe(value))
for value in ([(1, 2), 3, 4, {"k": 5}], range(5), {"kind": "point", "at": Point(3, 0), "z": 1}, {"kind": 1}):
    print(describe(value))
for value in (Point(1, 1), Point(1, 2), b"xy", {1}, iter([1])):
    print(describe(value))


def binding(value):
    a = b = "unset"
    match value:
        case [a, 0]:
            pass
        case [_, b] if False:
            pass
    return a, b


def rebinds_subject(value):
    match value:
        case [value] if value > 5:
            return "large"
        case [_]:
            return "still the list", value


def against(kind):
    match Point(1, 2):
        case kind(_, _, _):
            pass


def twice():
    match Point(1, 2):
        case Point(_, x=_):
            pass


def duplicate_keys():
    match {"red": 1, "blue": 2}:
        case {Color.RED: _, "red": _}:
            pass


print(binding([1, 2]), rebinds_subject([1]))
for case in (lambda: against(Point), lambda: against(object), lambda: against(len), twice, duplicate_keys):
    attempt(case)
match = case = type = 1
match match, case:
    case 1, captured:
        print(captured)
match range(10**12):
    case [first, *_, last]:
        print(first, last)
