def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def fail():
    raise ValueError("failed")


def walrus_in_later_operand():
    x = 1
    print(x + (x := 2), x)
    print((x := 3) + (x := 4), x)
    print([x, (x := 5), x], x < (x := 6), x < (x := 7) < (x := 8))
    x += (x := 100)
    print(x, {x: (x := 1)}, f"{x:{(x := 4)}}|")
    items = [10, 20]
    print(items[(items := [0, 1])[1]])
    index = 0
    items[index] += (index := 1)
    items[(index := 0) + 1] = index
    print(items, x + sum([(x := n) for n in range(3)]), x)


def failed_assignment_keeps_the_old_value():
    x = y = "old"
    try:
        x = 0 or fail()
    except ValueError:
        print(x)
    try:
        x = [n for n in (1, 2) if n < 2 or fail()]
    except ValueError:
        print(x)
    try:
        x = [*"ab", fail()]
    except ValueError:
        print(x)
    try:
        x = 1 < 2 < fail()
    except ValueError:
        print(x)
    try:
        x, y = 1, fail()
    except ValueError:
        print(x, y)
    try:
        x, y = iter([1, 2, 3])
    except ValueError:
        print(x, y)
    try:
        for x, y in [(1,)]:
            pass
    except ValueError:
        print(x, y)


def destination_is_read_later():
    x = 2
    x = 0 or x
    x = (x + 1) * x
    x = [x, *[x], x]
    x = [n + len(x) for n in x]
    x = {"first": 1, **{"second": x}}
    x = lambda default=x: default
    x = x()
    x = f"{len(x)}{x}"
    print(x)
    a, b, c = 1, 2, 3
    a, b, c = c, a, b
    a, a = b, c
    pair = (4, 5)
    pair, other = pair
    print(a, b, c, pair, other)
    a = b = [1, 2]
    a, b = c = a
    print(a, b, c)


def returned_value_is_fixed():
    x = 1
    try:
        return x
    finally:
        x = 2


def returns_the_caught_exception():
    try:
        fail()
    except ValueError as error:
        return error


def changed_by_a_closure():
    x = 1

    def bump():
        nonlocal x
        x += 10
        return x

    x += bump()
    return x + bump(), x


walrus_in_later_operand()
failed_assignment_keeps_the_old_value()
destination_is_read_later()
attempt(returned_value_is_fixed)
attempt(returns_the_caught_exception)
attempt(changed_by_a_closure)
