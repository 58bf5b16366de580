def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Data:
    def __set_name__(self, owner, name):
        print("named", owner.__name__, name)
        self.name = "_" + name

    def __get__(self, instance, owner=None):
        return "on class" if instance is None else instance.store.get(self.name)

    def __set__(self, instance, value):
        instance.store[self.name] = value * 2

    def __delete__(self, instance):
        print("deleted")


class NonData:
    def __get__(self, instance, owner=None):
        return "computed"


class Owner:
    data = Data()
    lazy = NonData()

    def __init__(self):
        self.store = {}

    @property
    def size(self):
        "The size."
        return self.store["size"]

    @size.setter
    def size(self, value):
        self.store["size"] = value

    @property
    def fixed(self):
        return self.absent

    @classmethod
    def make(cls):
        return cls.__name__

    @staticmethod
    def helper(value):
        return value


class Heir(Owner):
    def __getattr__(self, name):
        return "fallback " + name


def assign_fixed(owner):
    owner.fixed = 1


def delete_size(owner):
    del owner.size


def delete_absent(owner):
    del owner.absent


owner = Owner()
owner.data = 2
owner.size = 1
owner.size += 1
print(owner.data, Owner.data, owner.lazy, owner.size, Owner.size.__doc__)
owner.lazy = "shadowed"
del owner.data
print(owner.lazy, Heir.make(), Heir().make(), owner.helper(1), Heir().fixed, Heir().other)
for case in (assign_fixed, delete_size, delete_absent, lambda owner: owner.fixed, lambda _: Owner.absent):
    attempt(lambda: case(owner))
print(owner.make == Owner.make, owner.__init__.__self__ is owner, owner.__init__.__func__ is Owner.__init__)


class Watched:
    def __getattribute__(self, name):
        print("get", name)
        return super().__getattribute__(name)

    def __setattr__(self, name, value):
        object.__setattr__(self, name, [value])

    def __delattr__(self, name):
        print("del", name)


watched = Watched()
watched.x = 1
del watched.x
print(watched.x)


class Slotted:
    __slots__ = ("fixed", "__hidden")

    def hide(self):
        self.__hidden = 1
        return self._Slotted__hidden


class Open(Slotted):
    pass


def assign_other(value):
    value.other = 1
    return value.other


attempt(lambda: Slotted().fixed)
for value in (Slotted(), Open(), object(), 5, int):
    attempt(lambda: assign_other(value))
print(Slotted().hide())


class Checked(property):
    "The class's own."


print(Checked(Owner.size.fget).__doc__, Checked(doc="Given.").__doc__, classmethod(assign_other).__module__)
