# Checks for a variable of an earlier turn.
if "cache" not in globals():
    cache = {}
print(cache, "cache" in globals(), "other" in locals())

# Falls back to a default.
limit = globals().get("limit", 10)
print(limit)

# Asks dir() whether a name is defined.
print("limit" in dir(), "nothing" in dir())

# Makes numbered variables.
for index in range(3):
    globals()[f"part_{index}"] = index * index
print(part_0, part_1, part_2)

# Dispatches to a function by its name.
def handle_add(a, b):
    return a + b
print(globals()["handle_" + "add"](2, 3))

# Runs every function whose name starts with test_.
def test_one():
    return 1
def test_two():
    return 2
print([(name, function()) for name, function in list(globals().items()) if name.startswith("test_")])

# Fills a template from the variables.
city, year = "Oslo", 2031
print("{city} in {year}".format(**globals()), "%(city)s" % locals(), "{year}".format_map(vars()))

# Spreads a dict into variables.
globals().update({"alpha": 1}, beta=2)
print(alpha + beta)

# Removes a variable if it is there.
print(globals().pop("alpha", None), globals().pop("alpha", None))
del globals()["beta"]
print("beta" in globals())

# Sets one only the first time.
globals().setdefault("runs", []).append(1)
print(runs)

# Treats the namespace as a dict.
print(isinstance(globals(), dict), globals() is locals(), dict(globals())["city"], globals()["__name__"])

# Keeps a function's arguments.
def connect(host, port=80, *, secure=False):
    return locals()
print(connect("a", secure=True))

# Formats from a function's variables, with one that a closure shares.
def greet(name):
    mark = "!"
    def shout():
        return mark * 2
    return "{name}{mark}".format(**locals()) + shout()
print(greet("Ada"))

# Tests whether a branch has set a variable.
def last_even(numbers):
    for number in numbers:
        if number % 2 == 0:
            found = number
    return found if "found" in locals() else None
print(last_even([1, 2, 3]), last_even([1]))

# Reads the variables of a comprehension.
def labels(unit):
    return ["{size}{unit}".format(**locals()) for size in (1, 2)]
print(labels("kg"), ["{size}".format(**locals()) for size in (3,)])

# Copies the arguments of a constructor.
class Point:
    def __init__(self, x, y):
        self.__dict__.update({name: value for name, value in locals().items() if name != "self"})
print(vars(Point(1, 2)))

# Defines class attributes in a loop.
class Colours:
    for name in ("red", "green"):
        locals()[name.upper()] = name
print(Colours.RED, Colours.GREEN)

# Lists its own variables.
def listing(b, a):
    c = 0
    return dir(), vars()
print(listing(1, 2))

# Cleans up in finally what may not have been made.
def guarded():
    try:
        raise KeyError("early")
        handle = 1
    except KeyError:
        return "failed"
    finally:
        print("handle" in locals())
print(guarded())

# Reads a generator's variables.
def counter():
    total = 0
    while True:
        total += 1
        yield locals()
print(next(counter()))
