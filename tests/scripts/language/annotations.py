def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def note(value):
    print("eval", value)
    return value


def lazy(a: note(int), /, b: Later = 1, *rest: str, c: "text", **more: list[int]) -> None:
    local: undefined = 1
    return local


class Later:
    Alias = int
    x: Alias
    y: note(str) = "y"
    (z): undefined = 1
    __private: bool
    if False:
        skipped: int

    def method(self, value: Alias) -> Later:
        pass


def broken(a: undefined):
    pass


def closure():
    def inner(a: kind):
        pass

    kind = float
    return inner


variable: undefined = 1
note([0])[note(0)]: undefined
print("defined", lazy(1, c=2), hasattr(Later, "x"), Later.y, Later.z)
print(lazy.__annotations__)
print(lazy.__annotations__ is lazy.__annotations__, closure().__annotations__, closure.__annotations__)
print(Later.__annotations__, Later.method.__annotations__)
attempt(lambda: broken.__annotations__)
