# What is remembered of classes stays true while they change, also when there are enough of them to enlarge the cache.
import functools


class Meta(type):
    pass


class Base(metaclass=Meta):
    shared = "first"


kinds = [Meta(f"K{n}", (Base,), {f"a{m}": m for m in range(30)}) for n in range(60)]
things = [kind() for kind in kinds]
print(sum(getattr(thing, f"a{m}") for thing in things for m in range(30)), {thing.shared for thing in things})
Base.shared = "second"
kinds[3].a1 = "own"
print({thing.shared for thing in things}, things[3].a1, {kind.shared for kind in kinds})


class Lone:
    pass


for value in ("a", "b", staticmethod(len)):
    print(getattr(Lone, "x", None))
    Lone.x = value
Lone()
Lone.__init__ = lambda self: print("made")
lone = Lone()
Base.held = lone
print(type(Base.held).__name__, type(things[0].held).__name__)
Lone.__get__ = lambda self, instance, owner: "described"
print(Base.held, things[0].held)

print([isinstance(1, Base) for _ in range(2)], [hash(Base) == hash(Base) for _ in range(2)], Base in {Base: 1})
Meta.__instancecheck__ = lambda cls, value: value == 1
Meta.__hash__ = lambda cls: 7
Meta.shared = property(lambda cls: "of the metaclass")
print([isinstance(1, Base) for _ in range(2)], hash(Base), Base.shared, isinstance(globals(), dict))
for kind in kinds[:2]:
    things[5].__class__ = kind
    print(things[5].__class__.__name__)


class Annotated:
    x: int


class Bare:
    __slots__ = ("__weakref__",)


print(Annotated.__annotate__(1), Bare.__annotate__, hasattr(Bare, "__weakref__"))
Annotated.__annotate__ = lambda format: {"y": str}
print(Annotated.__annotations__)


# A comparison that uses the cache in which its operands are being looked up.
@functools.lru_cache(maxsize=100)
def remembered(key):
    return 1


class Key:
    def __hash__(self):
        return 0

    def __eq__(self, other):
        return remembered("a") != remembered("b")


print([remembered(Key()) for _ in range(3)])
