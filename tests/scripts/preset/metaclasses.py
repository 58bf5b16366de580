import abc
import enum

# A singleton.
class Singleton(type):
    instances = {}
    def __call__(cls, *args, **kwargs):
        if cls not in cls.instances:
            cls.instances[cls] = super().__call__(*args, **kwargs)
        return cls.instances[cls]
class Settings(metaclass=Singleton):
    pass
print(Settings() is Settings())

# A registry of plug-ins.
class Registered(type):
    registry = {}
    def __new__(mcs, name, bases, namespace):
        cls = super().__new__(mcs, name, bases, namespace)
        if bases:
            mcs.registry[name.lower()] = cls
        return cls
class Plugin(metaclass=Registered):
    pass
class Csv(Plugin):
    pass
print(Registered.registry)

# Fields that are gathered as an ORM gathers them.
class Field:
    pass
class ModelType(type):
    def __init__(cls, name, bases, namespace):
        super().__init__(name, bases, namespace)
        cls.fields = [key for key, value in namespace.items() if isinstance(value, Field)]
class User(metaclass=ModelType):
    name = Field()
    age = Field()
print(User.fields)

# A namespace that sees each definition.
class Recording(dict):
    def __setitem__(self, key, value):
        if not key.startswith("__"):
            print("defined", key)
        super().__setitem__(key, value)
class Watched(type):
    @classmethod
    def __prepare__(mcs, name, bases):
        return Recording()
class Sample(metaclass=Watched):
    a = 1
    b = a + 1

# A class that acts as a collection.
class Listing(type):
    def __iter__(cls):
        return iter(cls.items)
    def __len__(cls):
        return len(cls.items)
    def __repr__(cls):
        return f"<{cls.__name__} of {len(cls)}>"
class Sizes(metaclass=Listing):
    items = ["S", "M"]
print(list(Sizes), Sizes, "S" in Sizes)

# A test of instances by their members.
class Quacking(type):
    def __instancecheck__(cls, instance):
        return hasattr(instance, "append")
class Appendable(metaclass=Quacking):
    pass
print(isinstance([], Appendable), isinstance((), Appendable))

# A property of the class itself.
class Versioned(type):
    @property
    def label(cls):
        return cls.__name__.upper()
class Api(metaclass=Versioned):
    pass
print(Api.label)

# Keywords of a class statement.
class Tagged(type):
    def __new__(mcs, name, bases, namespace, tag=None):
        return super().__new__(mcs, name, bases, {**namespace, "tag": tag})
class Item(metaclass=Tagged, tag="x"):
    pass
print(Item.tag)

# Keywords for __init_subclass__.
class Handler:
    kinds = []
    def __init_subclass__(cls, kind, **more):
        super().__init_subclass__(**more)
        cls.kinds.append(kind)
class Text(Handler, kind="text"):
    pass
print(Handler.kinds)

# One that adds to ABCMeta.
class Strict(abc.ABCMeta):
    pass
class Shape(metaclass=Strict):
    @abc.abstractmethod
    def area(self): ...
try:
    Shape()
except TypeError as error:
    print(error)

# One that adds to that of enumerations.
class Lenient(enum.EnumMeta):
    def __getitem__(cls, name):
        return super().__getitem__(name.upper())
class Colour(enum.Enum, metaclass=Lenient):
    RED = 1
print(Colour["red"])

# A function in place of a metaclass.
def shouting(name, bases, namespace):
    return type(name.upper(), bases, namespace)
class Quiet(metaclass=shouting):
    pass
print(Quiet.__name__)
