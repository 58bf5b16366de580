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


import collections, enum, functools


class A:
    x = 1

    def m(self):
        return "A"

    @property
    def p(self):
        return self.q


class B(A):
    def m(self):
        return "B" + super().m()


def use(o):
    return o.x, o.m()


@warm
def case():
    r = []
    b = B()
    for i in range(9):
        r.append(use(b))
        if i == 1:
            A.x = 2
        if i == 2:
            B.x = 3
        if i == 3:
            b.x = 4
        if i == 4:
            B.x = property(lambda s: 5)
        if i == 5:
            del B.x
        if i == 6:
            b.m = lambda: "i"
        if i == 7:
            del b.m
            A.m = lambda s: "new"
    return r


@warm
def case():
    class K:
        def __init__(s, a):
            s.a = a

    r = []
    for i in range(8):
        k = K(i)
        r.append(k.a if not isinstance(k, int) else k)
        if i == 2:
            K.__init__ = lambda s, a: object.__setattr__(s, "a", -a)
        if i == 4:
            K.__setattr__ = lambda s, n, v: object.__setattr__(s, n, v * 2)
        if i == 6:
            K.__new__ = lambda c, a: 77
    return r


@warm
def case():
    class D:
        pass

    class K:
        d = D()

    k = K()
    r = []
    for i in range(6):
        r.append(k.d if i > 2 else type(k.d).__name__)
        r.append(type(K.d).__name__)
        if i == 2:
            D.__get__ = lambda s, o, t: 9
    return r


@warm
def case():
    class K:
        pass

    a, b = K(), K()
    r = []
    for i in range(6):
        r.append((a == b, a != b, a in [b], bool(a)))
        if i == 2:
            K.__eq__ = lambda s, o: True
            K.__len__ = lambda s: 0
    return r


@warm
def case():
    class L(list):
        def __getitem__(s, i):
            return "x"

        def __iter__(s):
            return iter("ab")

        def __len__(s):
            return 7

        def __contains__(s, x):
            return "y"

    l = L([1, 2])
    a, b = l
    return (
        l[0],
        l[:],
        a,
        b,
        [*l],
        list(l),
        tuple(l),
        len(l),
        5 in l,
        sum(1 for _ in l),
        sorted(l),
        "".join(l),
        max(l),
        list(reversed(l)),
        list(zip(l, l)),
        (lambda *a: a)(*l),
        [0] + l,
        sorted(set(l)),
        dict.fromkeys(l),
    )


@warm
def case():
    class D(dict):
        def __missing__(s, k):
            return k * 2

        def __setitem__(s, k, v):
            super().__setitem__(k.lower(), v)

    d = D(A=1)
    d["B"] = 2
    d["C"] += "x"
    d.update(E=1)
    d.setdefault("F", 1)
    return d, d["zz"], d.get("zz"), "{q}".format_map(d), "%(q)s" % d, type(d.copy()), type(d | {}), {**d}


@warm
def case():
    class D(dict):
        def __getitem__(s, k):
            return 0

        def keys(s):
            return ["a"]

        def __iter__(s):
            return iter(["a"])

    d = D(a=1, b=2)
    return {**d}, dict(d), (lambda **k: k)(**d), list(d.items()), d.get("a")


@warm
def case():
    class S(str):
        def __str__(s):
            return "str"

        def __hash__(s):
            return 1

        def __eq__(s, o):
            return True

    s = S("ab")
    return (
        f"{s}",
        f"{s:5}",
        "%s" % s,
        "{}".format(s),
        "".join([s]),
        s + "",
        str(s),
        type(s[:]),
        type(s.strip()),
        s == "q",
        "q" == s,
        "q" in [s],
        s != "ab",
    )


@warm
def case():
    class I(int):
        def __radd__(s, o):
            return "r"

        def __repr__(s):
            return "I"

        def __gt__(s, o):
            return "gt"

    i = I(3)
    return (
        1 + i,
        1.0 + i,
        i + 1,
        sum([i]),
        f"{i}",
        f"{i:d}",
        str(i),
        "%d %s" % (i, i),
        1 < i,
        [1, 2, 3, 4][i],
        "a" * i,
        range(i),
        type(+i),
        type(abs(i)),
        type(int(i)),
        type(round(i)),
        max(5, i),
        sorted([i, 7]),
    )


@warm
def case():
    class F(float):
        def __round__(s, n=None):
            return "r"

        def __format__(s, f):
            return "fmt" + f

    x = F(1.5)
    return round(x), f"{x}", f"{x:.2f}", "%.1f" % x, x * 2, sum([x, x]), float(x), type(x.real)


@warm
def case():
    P = collections.namedtuple("P", "x y")

    class Q(P):
        def __getitem__(s, i):
            return 0

    q = Q(1, 2)
    a, b = q
    return q.x, q[0], a, b, q == (1, 2), hash(q) == hash((1, 2)), "%s %s" % q, q + q, q._replace(x=5), q._asdict()


@warm
def case():
    class K:
        def __init__(s):
            return 1

    return K()


@warm
def case():
    class K:
        def __init__(s):
            yield

    return K()


@warm
def case():
    class K:
        def __init__(s, a):
            s.a = a
            s = None

    return K(1).a


@warm
def case():
    class K:
        def __init__(*a):
            a[0].a = a[1:]

    return K(1, 2).a


@warm
def case():
    class K:
        @property
        def p(s):
            raise AttributeError("in")

        def __getattr__(s, n):
            return n

    return K().p


@warm
def case():
    class K:
        @property
        def p(s):
            yield 1

    return list(K().p)


@warm
def case():
    class K:
        @property
        def p(s):
            return s.zz

    k = K()
    k.p


@warm
def case():
    class K:
        __slots__ = ("a", "b")

    k = K()
    k.b = 1
    del k.b
    k.a = 2
    print(k.a)
    return k.b


@warm
def case():
    class K:
        @functools.cached_property
        def p(s):
            print("calc")
            return 1

    k = K()
    k.p
    k.p
    del k.p
    return k.p, k.p


@warm
def case():
    class K:
        f = len
        g = staticmethod(len)
        h = str.upper
        i = functools.partial(max, 0)

    k = K()
    print(k.f("a"), k.g("a"))
    return k.h()


@warm
def case():
    class K:
        def __getattribute__(s, n):
            return lambda: n

        def m(s):
            pass

    return K().m()


@warm
def case():
    d = collections.defaultdict(list)
    d[1].append(1)
    d[1.0] += [2]
    d.default_factory = None
    return d, d[2]


@warm
def case():
    o = collections.OrderedDict(a=1, b=2)
    o["a"] = 3
    o.move_to_end("a")
    o["c"] = 1
    return o, list(o.items()), dict(o), {**o}, [*o], list(reversed(o)), o.popitem(False)


@warm
def case():
    class E(enum.IntEnum):
        A = 1
        B = 2

    class S(str, enum.Enum):
        X = "x"

    return (
        E.A == 1,
        E.A < E.B,
        f"{E.A}",
        f"{E.A:3}",
        f"{S.X}",
        f"{S.X:4}",
        "%s" % S.X,
        S.X == "x",
        {"x": 1}[S.X],
        [0, 1][E.A],
        S.X + "y",
        sum(E),
        sorted([E.B, 1.5, E.A]),
        "-".join([S.X]),
    )
