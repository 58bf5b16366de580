from dataclasses import dataclass

class Animal:
    legs = 4
    def speak(self):
        return "..."
class Dog(Animal):
    def speak(self):
        return "woof"
class Puppy(Dog):
    pass
dog = Dog()

# Reads an attribute with a default.
print(getattr(dog, "legs"), getattr(dog, "wings", 0))

# Calls a method by its name.
print(getattr(dog, "speak")(), getattr("ab", "upper")())

# Sets attributes from a dict.
for key, value in {"name": "Rex", "age": 3}.items():
    setattr(dog, key, value)
print(dog.name, dog.age)

# Removes one.
delattr(dog, "age")
print(hasattr(dog, "age"))

# Turns an object into a dict.
print(vars(dog), dog.__dict__)

# Lists the public members.
print([name for name in dir(dog) if not name.startswith("_")])

# Shows the order of the bases.
print([cls.__name__ for cls in Puppy.__mro__], Puppy.__mro__[1] is Dog)

# Shows the direct bases.
print(Puppy.__bases__, Animal.__bases__, bool.__bases__)

# Walks an exception's ancestors.
print(" < ".join(cls.__name__ for cls in type(KeyError()).__mro__))

# Makes another of its own class.
class Vector:
    def __init__(self, x):
        self.x = x
    def __add__(self, other):
        return self.__class__(self.x + other.x)
    def __eq__(self, other):
        return isinstance(other, self.__class__) and self.__dict__ == other.__dict__
print(Vector(1) + Vector(2) == Vector(3))

# Counts instances on the class.
class Counted:
    count = 0
    def __init__(self):
        self.__class__.count += 1
Counted(), Counted()
print(Counted.count)

# Gives a dict attributes.
class AttrDict(dict):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.__dict__ = self
settings = AttrDict(debug=True)
settings.level = 2
print(settings, settings.debug)

# Shares state between instances.
class Borg:
    shared = {}
    def __init__(self):
        self.__dict__ = self.shared
Borg().colour = "red"
print(Borg().colour)

# Changes an object's state by changing its class.
class Closed:
    def toggle(self):
        self.__class__ = Open
class Open:
    def toggle(self):
        self.__class__ = Closed
door = Closed()
door.size = 2
door.toggle()
print(type(door).__name__, door.size)

# Serialises objects through their __dict__.
import json
print(json.dumps([Vector(1)], default=lambda value: value.__dict__))

# Lists what a class itself defines.
print([name for name, value in Dog.__dict__.items() if callable(value)])

# Hands unknown attributes to another object.
class Wrapper:
    def __init__(self, inner):
        self._inner = inner
    def __getattr__(self, name):
        return getattr(self._inner, name)
print(Wrapper([3, 1]).index(1))

# Sorts records by a field that is named at run time.
@dataclass
class Row:
    size: int
print(sorted([Row(2), Row(1)], key=lambda row: getattr(row, "size")))

# Picks a function from a module.
import math
print(getattr(math, "sqrt")(16), "floor" in dir(math))

# Imports everything.
from itertools import *
from math import *
print(list(pairwise([floor(pi), 4])))
