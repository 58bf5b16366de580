"""Attribute lookups are cached, so each change is made after the lookup has been used."""


class Base:
    rate = 1

    def cost(self):
        return "base"


class Item(Base):
    def __init__(self):
        self.size = 2

    def cost(self):
        return "item+" + super().cost()


def look(item):
    return [(item.rate, item.size, item.cost()) for _ in range(2)][-1]


item = Item()
print(look(item))
Base.rate = 5
print(look(item))
Item.rate = 6
print(look(item))
item.rate = 7
print(look(item))
del item.rate
print(look(item))
Base.cost = lambda self: "patched"
print(look(item))
item.cost = lambda: "own"
print(look(item))
Item.size = property(lambda self: "property")
print(look(item))
del Item.size
print(look(item))
Item.__setattr__ = lambda self, name, value: print("set", name, value)
Item()
Item.__getattribute__ = lambda self, name: str
print(look(item))


class Wide:
    pass


shapes = []
for count in range(3):
    wide = Wide()
    if count % 2:
        wide.a, wide.b = 1, 2
    else:
        wide.b, wide.a = 3, 4
    shapes.append((wide.a, wide.b))
print(shapes)
Wide.__init__ = lambda self, value=0: print("init", value)
Wide(), Wide(1)
Wide.__new__ = lambda cls: "not an instance"
print(Wide())
