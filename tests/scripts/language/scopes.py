def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


x = "global"


def read_before_assignment():
    print(x)
    x = 1


def bound_on_one_path(flag):
    if flag:
        value = 1
    return value


def deleted_in_a_loop():
    value = 0
    for _ in range(2):
        print(value)
        del value


def loop_that_never_runs():
    for item in []:
        pass
    return item


def unbound_after_except():
    error = 1
    try:
        raise KeyError
    except KeyError as error:
        pass
    return error


def deleted_in_finally():
    value = 1
    try:
        value = 2
    finally:
        del value
    return value


def empty_cell():
    def inner():
        return late

    attempt(inner)
    late = 1
    attempt(inner)
    del late
    attempt(inner)
    return late


def delete_twice():
    value = 1
    del value
    del value


def only_annotated():
    x: int
    return x


def delete_global():
    global missing
    del missing


for case in (read_before_assignment, deleted_in_a_loop, loop_that_never_runs, unbound_after_except):
    attempt(case)
for case in (deleted_in_finally, empty_cell, delete_twice, only_annotated, delete_global):
    attempt(case)
attempt(lambda: bound_on_one_path(True))
attempt(lambda: bound_on_one_path(False))


def declares_global():
    x = "local"

    def middle():
        global x

        def inner():
            return x

        return inner()

    return middle()


def class_in_function():
    x = y = z = "enclosing"

    class Inner:
        nonlocal z
        before = x, y
        x = "class"
        z = "changed"
        after = x
        seen = [x for _ in range(1)]
        first = [letter for letter in x]

        def method(self):
            return x

        del x
        last = x

    return Inner.before, Inner.after, Inner.seen, Inner.first, Inner().method(), Inner.last, z


def counters():
    count = 0

    def make():
        def bump():
            nonlocal count
            count += 1
            return count

        return bump

    return make()(), make()(), count


attempt(declares_global)
attempt(class_in_function)
attempt(counters)


class Declares:
    global from_class
    from_class = 5


print(from_class, hasattr(Declares, "from_class"))


def names():
    global promoted

    def promoted():
        pass

    class Local:
        def method(self):
            return lambda: 0

    return promoted.__qualname__, Local().method().__qualname__, (n for n in ()).__qualname__


print(names())
