def warm(case):
    """Runs it until its caches are filled, and prints each distinct outcome."""
    outcomes = []
    for _ in range(3):
        try:
            outcome = repr(case())
        except Exception as error:
            outcome = f"{type(error).__name__}: {error}"
        if outcome not in outcomes:
            outcomes.append(outcome)
    print(*outcomes, sep=" then ")


import collections


@warm
def case():
    l = []
    l.extend(len(l) for _ in range(4))
    return l


@warm
def case():
    l = [1]
    l += (len(l) for _ in range(4))
    return l


@warm
def case():
    s = set()
    s.update(len(s) for _ in range(4))
    return s


@warm
def case():
    d = {}
    d.update((len(d), 1) for _ in range(4))
    return d


@warm
def case():
    seen = set()
    seen.update(x for x in [1, 2, 1, 3] if x not in seen and not print(x))
    return seen


@warm
def case():
    q = collections.deque()
    q.extend(len(q) for _ in range(4))
    return q


@warm
def case():
    q = bytearray()
    q.extend(len(q) for _ in range(4))
    return q


@warm
def case():
    c = collections.Counter()
    c.update(len(c) for _ in range(4))
    return c


@warm
def case():
    l = []
    try:
        l.extend(1 // x for x in [1, 1, 0])
    except Exception:
        pass
    return l


@warm
def case():
    l = [1, 2, 3]
    l[:] = (x + len(l) for x in l)
    return l


warm(lambda: sum(x for x in [1, 2.5, True, 2**63, 0.1]))
warm(lambda: sum(0.1 for _ in range(10)))
warm(lambda: sum(x for x in [2**62, 2**62, 2**62, -1]))
warm(lambda: sum((x for x in [0.1] * 10), 1))
warm(lambda: sum((x for x in [1e100, 1.0, -1e100, 1]), 0))
warm(lambda: sum((x for x in [[1], [2]]), []))
warm(lambda: sum(x for x in [True]))
warm(lambda: sum((x for x in []), True))
warm(lambda: sum((x for x in [-0.0]), -0.0))
warm(lambda: sum(x for x in [1, "a"]))
warm(lambda: sum(x for x in [1e308, 1e308, -1e308]))
warm(lambda: sum(x for x in [0.1, 1j, 0.2, 0.3]))
warm(lambda: sum(x for x in [0.1, 10**400]))
warm(lambda: sum(x for x in [0.1, 2**53 + 1, 0.1, 3]))
warm(lambda: max(x for x in [1, 1.0, True]))
warm(lambda: min(x for x in [1.0, 1, True]))
warm(lambda: max(x for x in [float("nan"), 1, 2]))
warm(lambda: max(x for x in [1, float("nan"), 2]))
warm(lambda: max(x for x in [2**53 + 1, 2.0**53]))
warm(lambda: min(x for x in [2**53 + 1, 2.0**53]))
warm(lambda: max(x for x in [0.0, -0.0]))
warm(lambda: min(x for x in [0.0, -0.0]))
warm(lambda: max(x for x in []))
warm(lambda: max((x for x in []), default=1))
warm(lambda: max((x for x in [1, 2]), default=10))
warm(lambda: max(x for x in [1, "a"]))
warm(lambda: max(x for x in [None]))
warm(lambda: max(x for x in [(1, 2), (1, "a")]))
warm(lambda: max((x for x in [1, -3, 2]), key=abs))
warm(lambda: min(x for x in ["é", "z", "\U0001f600", "\uffff"]))
warm(lambda: max(x for x in ["\U0001f600", "\uffff"]))
warm(lambda: any(x for x in [0, "", [], 0.0, None, (), {}]))
warm(lambda: all(x for x in [1, "a", float("nan"), [0]]))
warm(lambda: "".join(x for x in ["a", 1]))
warm(lambda: sorted(x for x in [3, 1.5, True]))
warm(lambda: dict((x, 1) for x in [1, 1.0, True]))
warm(lambda: set(x for x in [1.0, 1, True]))
warm(lambda: dict(x for x in ["ab", "cd"]))
warm(lambda: dict(x for x in [(1, 2), (1, 2, 3)]))
warm(lambda: dict(x for x in [(1, 2), 3]))
warm(lambda: set(x for x in [1, []]))
warm(lambda: tuple(x for x in "aé"))
warm(lambda: bytes(x for x in [1, 256]))
warm(lambda: frozenset(x for x in [8, 0, 16, 24]))


@warm
def case():
    it = (x for x in [0, 0, 1, 0, 5])
    return any(it), list(it)


@warm
def case():
    it = (x for x in range(9))
    return 3 in it, list(it)


@warm
def case():
    it = (x for x in range(9))
    a, b = it


@warm
def case():
    it = (x for x in range(9))
    try:
        a, b = it
    except ValueError:
        return list(it)


@warm
def case():
    def a():
        yield 1
        yield sum(b())
        for x in b():
            yield x
        yield next(b())
        yield from b()
        yield list(map(lambda v: next(b()) + v, b()))[0]

    def b():
        x = yield 10
        print(x)
        yield 20

    return list(a()), sum(a()), max(a())


@warm
def case():
    def a():
        try:
            1 / 0
        except Exception:
            yield 1
            yield 2
            raise

    return list(a())


@warm
def case():
    def a():
        yield 1
        yield next(z)

    z = a()
    return list(z)


@warm
def case():
    def a():
        yield 1
        yield z.gi_running
        yield z.gi_suspended

    z = a()
    return list(z), z.gi_running


@warm
def case():
    def a():
        yield 1
        next(iter([]))

    return sum(a())


@warm
def case():
    def a():
        try:
            yield from [1, 2, "x", 4]
        finally:
            print("fin")

    z = a()
    try:
        sum(z)
    except TypeError:
        print("te")
    return list(z)
