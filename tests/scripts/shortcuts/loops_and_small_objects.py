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
    it = iter(range(8))
    return list(zip(it, it, it)), list(it)


@warm
def case():
    it = iter([1, 2, 3])
    return [(a, b) for a, b in zip(it, it)], list(it)


@warm
def case():
    it = iter([1, 2, 3])
    return [(a, b) for a, b in zip(it, "a")], list(it)


@warm
def case():
    l = [1]
    it = iter(l)
    for x in it:
        pass
    l.append(2)
    return list(it)


@warm
def case():
    l = [1]
    it = enumerate(l, 2**63 - 1)
    l += [2, 3]
    return [(a, b) for a, b in it]


@warm
def case():
    l = [1, 2, 3, 4]
    r = []
    for x in reversed(l):
        l.pop()
        l and l.pop()
        r.append(x)
    return r


@warm
def case():
    d = {1: 1, 2: 2}
    for x in d:
        del d[x]
        d[x + 10] = 1
    return d


@warm
def case():
    d = {1: 1, 2: 2}
    for a, b in d.items():
        d[a + 5] = 1


@warm
def case():
    s = {1, 2}
    for a in s:
        s.add(a + 5)


@warm
def case():
    for a, b in [(1, 2), [3, 4], "xy", (1,)]:
        print(a, b)


@warm
def case():
    for a, b in (x for x in [(1, 2), [3, 4], "xy", {5: 1, 6: 2}, (1, 2, 3)]):
        print(a, b)


@warm
def case():
    l = [1, 2, 3]
    t = (1, 2, 3)
    return [
        (l[a:b], t[a:b], "aéc"[a:b])
        for a in (None, -9, -1, 0, True, 2, 9, 2**63, -(2**63))
        for b in (None, -9, -1, 0, 2, 2**63 - 1)
    ]


@warm
def case():
    l = [1]
    return l[:] is l


@warm
def case():
    x = 5
    w = 4
    return f"{x}", f"{x:{w}}", f"{f'{x}'}", f"{x}{w}", f"{'a':{w}}", f"{True}", f"{x=}", f"{x:{w}.{w}f}", type(f"{x}")


@warm
def case():
    a, b = 1, 1.0
    return {a: 1, b: 2}, {b, a}, {a: 1, True: 3, "a": 1}, {(1,): 1, (1.0,): 2}


@warm
def case():
    a = []
    return {a: 1}


@warm
def case():
    a = []
    return {1, a}


@warm
def case():
    a = 1
    return {"a": a, "b": 2, "a": 3}


@warm
def case():
    r = [{"a": i, "b": 2} for i in range(3)]
    r[0]["c"] = 1
    del r[1]["a"]
    r[1]["a"] = 9
    r[2].popitem()
    return r


@warm
def case():
    fs = []
    for i in range(3):

        def z(x=i):
            return x, i

        fs.append(z)
    fs[0].t = 1
    return [z() for z in fs], hasattr(fs[1], "t"), fs[0] == fs[1]


@warm
def case():
    m = -(2**63)
    o = -1
    return (
        m // o,
        m % o,
        -m,
        abs(m),
        m * o,
        m - 1,
        m**2,
        m >> 63,
        m >> 64,
        1 << 62,
        1 << 63,
        o << 63,
        divmod(m, o),
        ~m,
        m / o,
        round(m, -1),
        int(float(m)),
        m / 3,
    )


@warm
def case():
    z = 0
    return (
        z / -5,
        z * -1.0,
        -z,
        z**z,
        0.0**z,
        (-8) ** (1 / 3),
        2**-1,
        True & True,
        True | z,
        True ^ True,
        True + True,
        -True,
        ~z,
        True * 1.5,
        True // True,
        True << True,
    )


@warm
def case():
    x = 1e308
    return x * 10, x + x, (x * 10) ** 2, x**2


@warm
def case():
    x = 1e-200
    return x**2, (-x) ** 3, 5 % -0.0


@warm
def case():
    a = 2**53 + 1
    b = float(2**53)
    return (
        a == b,
        a > b,
        b < a,
        a in [b],
        {a: 1}.get(b),
        a != b,
        1 if a > b else 0,
        (a,) > (b,),
        sorted([a, b]),
        max(b, a),
    )


@warm
def case():
    n = float("nan")
    t = (n, 1)
    return (
        t == (n, 1),
        t == t,
        (n,) <= (n,),
        [n] == [n],
        n == n,
        {t: 1}[(n, 1)],
        n in (n,),
        (float("nan"),) == (float("nan"),),
    )


@warm
def case():
    d = {"a": 1, "b": 2}
    del d["a"]
    try:
        d["a"]
    except KeyError:
        print("k")
    d["a"] = 5
    del d["b"]
    return d["a"], d


@warm
def case():
    d = {"a": 1}
    del d["b"]


@warm
def case():
    l = [1, 2, 3]
    del l[-1], l[True]
    del l[3]


@warm
def case():
    class X(dict):
        def __delitem__(s, k):
            print("d")

    x = X(a=1)
    del x["a"]
    return x


@warm
def case():
    o = collections.OrderedDict(a=1, b=2)
    del o["a"]
    o["a"] = 1
    c = collections.Counter()
    del c["z"]
    q = collections.deque([1, 2, 3])
    del q[1]
    return o, c, q


@warm
def case():
    class K:
        __call__ = len

    return K()("ab")


@warm
def case():
    class K(list):
        __call__ = list.append

    k = K()
    k(1)
    return k


@warm
def case():
    class K:
        __call__ = [].append

    return K()(1)


@warm
def case():
    class K:
        __call__ = dict.fromkeys

    return K()("a")


@warm
def case():
    class K:
        t = int
        u = dict
        v = str.upper
        w = "a".upper

    k = K()
    return k.t("1"), k.u([(1, 2)]), k.w(), K.v("a")


@warm
def case():
    import types

    return types.MethodType(len, [1])(), types.MethodType(max, 1)(2, 3, 4)


@warm
def case():
    del (1, 2)[True]
