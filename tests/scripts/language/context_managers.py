def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Manager:
    def __init__(self, name, suppress=False, fails=None):
        self.name, self.suppress, self.fails = name, suppress, fails

    def __enter__(self):
        print("enter", self.name)
        if self.fails == "enter":
            raise OSError("enter")
        return self.name

    def __exit__(self, kind, error, traceback):
        print("exit", self.name, kind, repr(error), traceback is None)
        if self.fails == "exit":
            raise OSError("exit")
        return self.suppress


def leave(how):
    for _ in range(2):
        with Manager("a") as a, Manager("bc", suppress=how == "suppress") as (b, c):
            if how == "break":
                break
            if how == "continue":
                continue
            if how == "return":
                return a + b + c
            value = 1 / 0
        return value


def use(manager):
    with Manager("outer"), manager as (only,):
        raise KeyError("body")


class OnlyEnter:
    def __enter__(self):
        print("not reached")


class OnlyExit:
    def __exit__(self, *details):
        pass


for how in ("break", "continue", "return", "raise", "suppress"):
    attempt(lambda: leave(how))
for manager in (Manager("x", fails="enter"), Manager("x", fails="exit"), Manager("long"), OnlyEnter(), OnlyExit(), 5):
    attempt(lambda: use(manager))
try:
    with (Manager("p") as p, Manager("q", fails="exit"),):
        raise KeyError(p)
except OSError as error:
    print(repr(error.__context__))
