import abc
import copy
import functools
import typing


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(type(error).__name__, error)


def route(path):
    def mark(handler):
        handler.path = path
        return handler

    return mark


def model():
    """Documented."""


class Routes:
    @route("/a")
    @staticmethod
    def first():
        return 1

    @route("/b")
    @classmethod
    def second(cls):
        return cls.__name__

    @typing.final
    @staticmethod
    def third():
        return 3

    paths = [first.path, second.path, third.__final__]


for _ in range(3):
    print(Routes.paths, Routes.first(), Routes().first(), Routes.second(), Routes().second())
show(lambda: Routes.first.path, lambda: Routes.second.path)

for kind in (staticmethod, classmethod):
    wrapper = kind(route)
    print(wrapper.__name__, wrapper.__doc__, type(wrapper))
    wrapper.__name__, wrapper.__doc__, wrapper.extra = "other", "Assigned.", 1
    print(wrapper.__name__, wrapper.__doc__, wrapper.extra, route.__name__, route.__doc__)
    del wrapper.extra
    print(hasattr(wrapper, "extra"))
    for action in (abc.abstractmethod, functools.wraps(model), copy.copy):
        try:
            action(wrapper)
        except (AttributeError, TypeError) as error:
            print(type(error).__name__)
    print(wrapper.__name__, wrapper.__doc__)


class Compact:
    __slots__ = ()

    @functools.cached_property
    def value(self):
        print("never computed")


show(lambda: Compact().value)


class classproperty(classmethod):
    def __get__(self, instance, owner):
        return self.__func__(owner)


print(classproperty(model).__doc__, classproperty(model).__name__, classproperty(len).__module__)
