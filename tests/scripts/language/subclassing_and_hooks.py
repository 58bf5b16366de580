import collections
import collections.abc
import copy
import dataclasses
import functools
import io
import logging
import time
import traceback
import warnings
from contextlib import ExitStack, contextmanager


@dataclasses.dataclass(frozen=True, slots=True)
class Point:
    x: int = dataclasses.field(default=1, doc="Across")


print(Point.__repr__.__qualname__, Point.__setattr__.__qualname__, Point(1).__eq__(other=Point(1)), Point.__slots__)


class FromOne(collections.Counter):
    def __missing__(self, key):
        return 1


print(FromOne() == FromOne(a=1), FromOne(a=1) == FromOne(), FromOne(a=2) <= FromOne())
print({"z": 1} | collections.ChainMap(collections.defaultdict(int), {"b": 2}))
keys = iter(collections.OrderedDict(a=1, b=2, c=3))
print(next(keys), keys.__reduce__(), list(copy.copy(keys)), list(keys))
items = collections.UserList([1, 2])
items.append(item=3)
print(items, items.count(item=1), collections.UserString("a").zfill(width=3))


class Growing(collections.abc.MutableSet):
    """Taking an item out may put another in."""

    def __init__(self):
        self.items = {3}

    def __contains__(self, item):
        return item in self.items

    def __iter__(self):
        return iter(self.items)

    def __len__(self):
        return len(self.items)

    def add(self, item):
        self.items.add(item)

    def discard(self, item):
        self.items.discard(item)
        if item:
            self.items.add(item - 1)


growing = Growing()
growing.clear()
print(growing.items)


@functools.cache
def cached():
    pass


print(cached.__reduce__(), cached.cache_parameters())


@contextmanager
def managed(first, second):
    yield


manager = managed(1, second=2)
print(manager.func.__name__, manager.args, manager.kwds)


def raise_again(kind, error, trace):
    raise error


stack = ExitStack()
stack.push(raise_again)
try:
    stack.__exit__(KeyError, KeyError("again"), None)
except KeyError as error:
    print(repr(error))


class Loud(logging.Logger):
    def critical(self, message):
        print("critical", message)


Loud("loud").fatal("message")
print(logging.Formatter.converter is time.localtime, logging.lastResort, logging.Filter("app").nlen)
print([logging.Formatter(fmt).usesTime() for fmt in ("%(asctime)s", "%(message)s {asctime} $asctime")])
stream = io.StringIO()
adapted = logging.getLogger("adapted")
adapted.addHandler(logging.StreamHandler(stream))
logging.LoggerAdapter(adapted, {}).warning("through")
print(repr(stream.getvalue()))

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("default")
    shared = {}
    for registry in ({}, {}, shared, shared):
        warnings.warn_explicit("again", UserWarning, "file.py", 1, registry=registry)
    print(len(caught))

failure = ValueError("before")
summary = traceback.TracebackException.from_exception(failure)
failure.args = ("after",)
failure.__notes__ = "not a list"
print(list(summary.format()), traceback.format_exception_only(failure))
