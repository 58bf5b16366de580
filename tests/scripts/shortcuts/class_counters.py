import abc


class Base:
    made = 0
    first = 0


class Child(Base):
    pass


class Abstract(abc.ABC):
    made = 1


def count(cls, step):
    for _ in range(4):
        cls.made += step
    return cls.made, cls().made, Base.made, Child.made, Child().made


def assign(cls, values):
    seen = []
    for value in values:
        cls.made = value
        seen += [cls.made, cls().made]
    return seen


print(count(Base, 1), count(Base, 0.5), count(Child, 1), count(Abstract, 1))
del Base.first, Child.made
print(count(Base, 2**61), count(Base, -(2**61)))
print(assign(Base, [1, 2, 3, "text", 4, 5, None, 6.5, 7, True, 8, 9]))
print(assign(Base, [1, 2, staticmethod(3), 4, 5, 6]))
del Base.made
try:
    count(Base, 1)
except AttributeError as error:
    print(error)
print(assign(Child, [1, 2, 3]), hasattr(Base, "made"))
