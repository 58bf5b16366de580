from collections.abc import Mapping, Sequence


class Proxy:
    def __init__(self, target):
        self.target = target

    @property
    def __class__(self):
        return type(self.target)


class Animal:
    pass


class Dog(Animal):
    pass


for target in ({}, Dog(), 3):
    proxy = Proxy(target)
    print([isinstance(proxy, kind) for kind in (Proxy, dict, Animal, (str, int), int | None, Mapping, Sequence)])
    match proxy:
        case Animal():
            print("an animal")
        case _:
            print("something else")
print(isinstance(Dog(), Proxy), isinstance(Dog(), dict), isinstance(Dog(), Mapping))
