def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def echo():
    try:
        received = yield "ready"
        while received != "stop":
            try:
                received = yield [received, (yield "second")]
            except KeyError as error:
                received = yield f"caught {error}"
        return "done"
    finally:
        print("cleanup")


g = echo()
attempt(lambda: g.send(1))
print(next(g), g.send(1), g.send(2), g.throw(KeyError("k")))
attempt(lambda: g.send("stop"))
attempt(lambda: next(g))
attempt(lambda: g.throw(ValueError("finished")))
g = echo()
next(g)
print(g.close(), g.close(), list(g))
attempt(lambda: echo().throw(ValueError("unstarted")))
attempt(lambda: echo().throw(5))


def outer():
    result = yield from echo()
    nothing = yield from [result]
    return nothing, result


g = outer()
print(next(g), g.send(1), g.throw(KeyError), g.send("stop"))
attempt(lambda: next(g))
g = outer()
next(g)
g.close()


def stubborn():
    try:
        yield 1
    except GeneratorExit:
        yield 2


def returns_on_close():
    try:
        yield
    except GeneratorExit:
        return "closing value"


def leaks():
    yield next(iter(()))


def reenters():
    yield next(g)


for make in (stubborn, returns_on_close):
    g = make()
    next(g)
    attempt(g.close)
attempt(lambda: list(leaks()))
g = reenters()
attempt(lambda: next(g))


def handles():
    try:
        raise KeyError("own")
    except KeyError:
        yield 1
        raise


def bare():
    raise


g = handles()
next(g)
attempt(bare)
attempt(lambda: next(g))


def yields_in_finally():
    try:
        return "value"
    finally:
        yield "first"


g = yields_in_finally()
print(next(g), g.__name__, iter(g) is g, list((lambda: (yield 1))()))
attempt(lambda: next(g))


def walk(tree):
    for node in tree:
        yield from walk(node) if isinstance(node, list) else (node,)


def dead_yield():
    return
    yield


print(list(walk([1, [2, [3, []], 4]])), list(dead_yield()))


def keeps_variable():
    value = "old"
    try:
        value = yield
    except KeyError as error:
        yield value, error.__context__


g = keeps_variable()
next(g)
try:
    1 / 0
except ZeroDivisionError:
    print(g.throw(KeyError))
