def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


odd = range(1, 20, 2)
print(odd, range(3), len(odd), odd[3], odd[-1], odd[2:5], odd[::-1], list(odd), list(reversed(odd)))
print(7 in odd, 8 in odd, 7.0 in odd, "a" in odd, True in odd, odd.index(7), odd.count(7), odd.count(7.0))
print(odd.start, odd.stop, odd.step, bool(range(0)), list(range(5, 0, -2)), list(range(5, 0)), range(True))
print(range(0) == range(5, 2), range(1, 2, 5) == range(1, 2), odd == range(1, 21, 2), odd != list(odd), hash(odd))

vast = range(-(10**30), 10**30, 7)
print(vast[10**20], vast[-1], vast[5 :: 10**29], 10**29 in vast, vast.index(vast[10**25]), bool(vast))
print(next(iter(vast)), next(reversed(vast)), type(iter(vast)).__name__, type(iter(odd)).__name__)
edge = 2**63
print(list(range(edge - 2, edge + 1)), list(range(edge - 3, edge - 1, 5)), list(reversed(range(-edge, 2 - edge))))
print(
    list(range(edge - 1, -edge, -edge)),
    list(reversed(range(5, -1, -edge))),
    [n for n in range(-edge, edge - 1, edge - 1)],
)
show(
    lambda: range(),
    lambda: range(1.5),
    lambda: range(1, 2, 0),
    lambda: odd[10],
    lambda: odd["a"],
    lambda: odd.index(2),
    lambda: odd.index("a"),
    lambda: odd < odd,
    lambda: len(vast),
)
