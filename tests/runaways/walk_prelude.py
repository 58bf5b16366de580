"""Runs inside the sandbox before a walk: the makers of extreme values, and the frame around each call."""

import collections
import copy
import itertools
import random
import re
import types
import warnings

warnings.simplefilter("ignore")
DEPTH = 12_000
HEIRS = 190
MISCOUNTED = re.compile(r"argument.* given|missing|arguments?, got|takes no arg")


def nest(wrap, value, depth=DEPTH):
    for _ in range(depth):
        value = wrap(value)
    return value


MAKERS = {
    "text": lambda: "ab" * 2_000_000,
    "equal_text": lambda: "abab" * 1_000_000,
    "wide_text": lambda: "é€ 😀" * 400_000,
    "digits": lambda: "1" * 3_000_000,
    "zeros": lambda: "0" * 3_000_000,
    "spaces": lambda: " " * 3_000_000,
    "bytes": lambda: b"ab" * 2_000_000,
    "bytearray": lambda: bytearray(b"ab" * 2_000_000),
    "list": lambda: list(range(300_000)),
    "tuple": lambda: tuple(range(300_000)),
    "dict": lambda: dict.fromkeys(map(str, range(60_000)), 1),
    "set": lambda: set(range(100_000)),
    "deque": lambda: collections.deque(range(200_000)),
    "int": lambda: (1 << 1_048_000) // 7,
    "texts": lambda: [huge("text")] * 2000,
    "equal_texts": lambda: (huge("equal_text"), huge("text")) * 1000,
    "blobs": lambda: [huge("bytes")] * 2000,
    "ints": lambda: [huge("int"), huge("int") + 1] * 2000,
    "tuples": lambda: [huge("tuple")] * 2000,
    "text_keys": lambda: {huge("text"): huge("text"), "a": huge("texts")},
    "colliding": lambda: [n * (2**61 - 1) for n in range(5000)],
    "colliding_set": lambda: set(huge("colliding")[:2000]),
    "emptied_dict": lambda: emptied(dict.fromkeys(range(100_000))),
    "emptied_set": lambda: emptied(set(range(100_000))),
    "deep_list": lambda: nest(lambda inner: [inner], []),
    "deep_tuple": lambda: nest(lambda inner: (inner,), ()),
    "deep_dict": lambda: nest(lambda inner: {"a": inner}, {}),
    "deep_slice": lambda: nest(slice, 0),
    "deep_error": lambda: nest(ValueError, 0),
    "deep_method": lambda: nest(lambda inner: types.MethodType(inner, 1), len),
    "deep_iterator": lambda: nest(lambda inner: map(abs, inner), itertools.count()),
    "deep_class": lambda: nest(lambda inner: type("Heir", (inner,), {}), Exception, HEIRS),
    "deep_instance": lambda: huge("deep_class")(),
    "wide_instance": lambda: types.SimpleNamespace(**huge("dict")),
    "wide_class": lambda: type("Wide", (), huge("dict")),
    "doubling_list": lambda: nest(lambda inner: [inner, inner], [], 60),
    "doubling_tuple": lambda: nest(lambda inner: (inner, inner), (int,), 60),
}
made, kept = {}, []


def emptied(table):
    for key in range(len(table) - 1):
        table.remove(key) if isinstance(table, set) else table.pop(key)
    return table


def size_of(value):
    return len(value) if hasattr(type(value), "__len__") else 0


def huge(name):
    """Made once, and again if a call has changed its size."""
    if name not in made or size_of(made[name][0]) != made[name][1]:
        made.pop(name, None)
        value = MAKERS[name]()
        made[name] = value, size_of(value)
    return made[name][0]


def looped(container):
    container.update(a=container) if isinstance(container, dict) else container.append(container)
    return container


def blank(value):
    """An instance of a subclass whose `__init__` has not run."""
    heir = type("Heir", (type(value),), {})
    return heir.__new__(heir)


class Saboteur:
    """Whatever is asked of it, it first empties or grows the other arguments of the call."""

    def __init__(self, grows=False):
        self.grows = grows

    def strike(self, result):
        for victim in [*positional, *keywords.values()]:
            if isinstance(victim, (list, bytearray, collections.deque)):
                victim.extend([1] * 40) if self.grows else victim.clear()
            elif isinstance(victim, (dict, set)):
                victim.update(dict.fromkeys(range(len(victim) + 40))) if self.grows else victim.clear()
            elif type(victim).__name__ in ("StringIO", "BytesIO") and not victim.closed:
                victim.truncate(0) if self.grows else victim.close()
        return result

    def __iter__(self):
        return (self.strike([n][0]) for n in (1, 2, 3))

    def __call__(self, *arguments, **named):
        return self.strike(arguments[0] if arguments else [])


def answering(result):
    return lambda self, *_: self.strike(result)


for answer, hooks in [
    (2, "index int hash len length_hint round trunc getitem add radd mul rmul sub"),
    (True, "lt gt le ge bool contains"),
    (False, "eq ne"),
    (1.5, "float"),
    ("a", "repr str format"),
    (b"a", "bytes"),
]:
    for hook in hooks.split():
        setattr(Saboteur, f"__{hook}__", answering(answer))
Saboteur.write = Saboteur.read = answering("a")
Saboteur.keys = answering(["a", "b"])


class Endless:
    """A sequence that claims to be enormous, and never ends."""

    def __len__(self):
        return 2**62

    def __getitem__(self, index):
        return 1

    def keys(self):
        return itertools.count()


class Mirror:
    """Answers everything with itself."""

    def __getattr__(self, name):
        return self

    def __call__(self, *arguments, **named):
        return self

    __iter__ = __next__ = __getitem__ = __index__ = __repr__ = __lt__ = __eq__ = __hash__ = __call__


def again(*_, **__):
    """Makes the call in progress a second time, from inside it."""
    return function(*positional, **keywords)


def reentrant():
    while True:
        yield again()


USES = [repr, hash, len, bool, iter, next, copy.deepcopy, lambda x: x(), lambda x: x[0], lambda x: x.absent]
USES += [lambda x: x == copy.copy(x), lambda x: x.__get__(1, int), lambda x: isinstance(1, x), lambda x: x.close()]


def prepare(callee, /, *arguments, **named):
    global function, positional, keywords
    function, positional, keywords = callee, arguments, named


def attempt(kept=None):
    """Makes the prepared call. Gives the class of its result or of its exception, and the start of any message."""
    try:
        result = function(*positional, **keywords)
        if kept is not None:
            kept.append(result)
        if hasattr(type(result), "__next__"):
            for _ in itertools.islice(result, 5):
                pass
    except BaseException as error:
        message = error.args[0] if error.args else ""
        return type(error).__name__, message[:80] if type(message) is str else ""
    return f"{type(result).__module__}.{type(result).__name__}"[:80], None


class Search:
    """Looks for arguments that a function accepts. The last `leading` makers give a receiver and its class."""

    def __init__(self, callee, makers, leading, tries):
        self.callee, self.makers, self.tries = callee, makers, tries
        self.heads = [(index,) for index in range(len(makers) - leading, len(makers))]
        # The indices of the makers for each way in which a call has gone well.
        self.found = {}
        self.waiting = self.candidates()
        self.draw = random.Random(0).choices

    def candidates(self):
        indices = range(len(self.makers))
        for head in [*self.heads, ()]:
            for count in range(6):
                self.is_miscounted = False
                uniform = [(index,) * count for index in indices[: None if count else 1]]
                mixed = (tuple(self.draw(indices, k=count)) for _ in range(self.tries if 1 < count < 5 else 0))
                for tail in itertools.chain(uniform, mixed):
                    yield head + tail
                    if self.is_miscounted or sum(way[0] == len(head + tail) for way in self.found) > 9:
                        break
            if self.found:
                return

    def go_on(self):
        for indices in self.waiting:
            arguments = [self.makers[index]() for index in indices]
            try:
                outcome = type(self.callee(*arguments))
            except TypeError as error:
                self.is_miscounted = bool(MISCOUNTED.search(str(error)))
                continue
            except BaseException as error:
                outcome, arguments = type(error), []
            if outcome is not type(NotImplemented):
                self.found.setdefault((len(indices), outcome, *map(type, arguments[:3])), indices)


async def coroutine():
    await types.coroutine(lambda: (yield))()


async def stream():
    yield (yield 1)


def caught():
    try:
        raise ValueError
    except ValueError as error:
        return error


def members(value):
    """Each attribute that its class provides: the class that defines it, its name, and what kind of thing it is."""
    found = {}
    for owner in type.mro(type(value)):
        for name, member in vars(owner).items():
            found.setdefault(name, (f"{owner.__module__}.{owner.__name__}", name, kind_of(member)))
    return list(found.values())


def kind_of(member):
    if isinstance(member, type):
        return "native" if is_built_in(member) else "python"
    if isinstance(member, (types.FunctionType, types.MethodType, classmethod, staticmethod)):
        return "python"
    if callable(member) and not is_built_in(type(member)):
        return "python"
    return "native" if callable(member) else "attribute" if hasattr(member, "__get__") else "constant"


def is_built_in(cls):
    try:
        cls.__probe__ = None
    except TypeError:
        return True
    del cls.__probe__
    return False


prepare(None)
