import itertools


def ending(value, items=()):
    yield from items
    return value


class Ending:
    def __iter__(self):
        return self

    def __next__(self):
        raise StopIteration("of a class")


def value_of(iterator):
    try:
        while True:
            next(iterator)
    except StopIteration as stop:
        return stop.value


def delegated(iterator):
    print("   ", (yield from iterator))


def exhausting(item):
    """Ends another generator meanwhile, whose value must not be passed on."""
    return sum(ending("of another", [0]))


ADAPTERS = {
    "map": lambda source: map(str, source),
    "map of two": lambda source: map(max, "abc", source),
    "strict map": lambda source: map(str, source, strict=True),
    "zip": lambda source: zip(source, "abc"),
    "zip that the other ends": lambda source: zip(source, "a"),
    "strict zip": lambda source: zip(source, strict=True),
    "enumerate": enumerate,
    "filter": lambda source: filter(exhausting, source),
    "nested": lambda source: enumerate(map(str, itertools.islice(filter(None, source), 9))),
    "accumulate": itertools.accumulate,
    "batched": lambda source: itertools.batched(source, 2),
    "chain": itertools.chain,
    "map of chain": lambda source: map(str, itertools.chain(source)),
    "compress": lambda source: itertools.compress(source, "abc"),
    "dropwhile": lambda source: itertools.dropwhile(exhausting, source),
    "filterfalse": lambda source: itertools.filterfalse(None, source),
    "groupby": itertools.groupby,
    "short islice": lambda source: itertools.islice(source, 1),
    "pairwise": itertools.pairwise,
    "starmap": lambda source: itertools.starmap(str, source),
    "takewhile": lambda source: itertools.takewhile(bool, source),
    "takewhile that stops": lambda source: itertools.takewhile(exhausting, source),
    "tee": lambda source: itertools.tee(source)[0],
    "zip_longest": itertools.zip_longest,
}
for name, adapt in ADAPTERS.items():
    adapter = adapt(ending([name], "ab"))
    print(name, value_of(adapter), value_of(adapter), value_of(adapt(Ending())), value_of(adapt(["a", "b"])))
    list(delegated(adapt(ending((1, 2), "ab"))))
