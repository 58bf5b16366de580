def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Stack(list):
    def peek(self):
        return self[-1]


class Defaulting(dict):
    def __missing__(self, key):
        return key * 2


class Pair(tuple):
    def __new__(cls, a, b):
        return super().__new__(cls, (a, b))


class Name(str):
    def __str__(self):
        return "name"


class Meters(float):
    def __add__(self, other):
        return Meters(float(self) + other)


class Count(int):
    def __repr__(self):
        return f"Count({int(self)})"


class Tags(set):
    pass


class Reversing(list):
    def __iter__(self):
        return reversed(self)

    def __getitem__(self, index):
        return "item"


stack = Stack("ab")
stack += "c"
stack.label = 1
print(stack, stack.peek(), type(stack), type(stack + []), type(stack[:]), stack == list("abc"))
table = Defaulting(a=1)
print(table["a"], table["b"], table.get("b"), "b" in table, {**table}, type(table.copy()))
first, second = Pair(1, 2)
print(first, second, Pair(1, 2), {(1, 2): "found"}[Pair(1, 2)])
print(Name("x"), f"{Name('x')}", Name("x").upper(), repr(Name("x")), {"x": 1}[Name("x")], "-".join([Name("x")]))
print(Meters(1) + 1, type(Meters(1) + 1), type(1 + Meters(1)), Count(2), Count(2) + 1, [Count(1)], "abc"[Count(1)])
print(Tags([1]), Tags(), type(Tags([1]) | {2}))
a, b = Reversing([1, 2])
print(a, b, [*Reversing([1, 2])], [n for n in Reversing([1, 2])], Reversing([1])[0])
attempt(lambda: Pair(1))
