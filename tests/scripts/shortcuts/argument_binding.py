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


def f(a, b=2, /, c=3, *args, d, e=5, **kw):
    return a, b, c, args, d, e, kw


def g(*args, **kw):
    return args, kw


def h(a, b, c=1):
    return a, b, c


def k(*, x=[], y=None):
    return x, y


def gen(a, b=2, *c, d=4, **e):
    yield a, b, c, d, e


class C:
    def m(self, __x=1, **k):
        return __x, k

    def t(self):
        return self.m(__x=2)

    @classmethod
    def cm(cls, a, b=1):
        return cls.__name__, a, b

    @staticmethod
    def sm(a, b=1):
        return a, b

    def __call__(self, *a, **k):
        return a, k


warm(lambda: f(1, d=1))
warm(lambda: f(1, 2, 3, 4, d=1, a=3, b=4))
warm(lambda: f(1, 2, 3, c=1, d=1))
warm(lambda: f(d=1))
warm(lambda: f(1))
warm(lambda: f(1, args=3, kw=4, d=0))
warm(lambda: g(args=1, kw=2))
warm(lambda: g(*[1], **[]))
warm(lambda: g(*[1], **None))
warm(lambda: g(*(), **0))
warm(lambda: g(**""))
warm(lambda: g(*None))
warm(lambda: g(*"ab"))
warm(lambda: g(*{1: 2}))
warm(lambda: g(*[1], **{}))
warm(lambda: g(1, *[2], 3, **{}, **{}))
warm(lambda: g(**{1: 2}))
warm(lambda: g(a=1, **{"a": 2}))
warm(lambda: h(1, a=1))
warm(lambda: h(1, 2, d=1))
warm(lambda: h(b=1))
warm(lambda: h(*[1, 2, 3, 4]))
warm(lambda: h(c=1, b=2, a=3))
warm(lambda: k(1))
warm(lambda: k(y=2))
warm(lambda: k(z=1))
warm(lambda: k(xx=1))
warm(lambda: list(gen(1)))
warm(lambda: list(gen(1, 2, 3, d=5, z=1)))
warm(lambda: gen())
warm(lambda: list(gen(*range(12))))
warm(lambda: C().t())
warm(lambda: C().m(_C__x=3))
warm(lambda: C.cm(b=2, a=1))
warm(lambda: C().cm(1, b=3))
warm(lambda: C().sm(b=2, a=1))
warm(lambda: C.sm(1, b=1))
warm(lambda: C()(1, a=2))
warm(lambda: C.m(self=C()))
warm(lambda: C().m(self=1))


@warm
def case():
    d = {}
    r = g(*(), **d)
    r[1]["x"] = 1
    return d, r


@warm
def case():
    l = [1, 2]
    r = g(*l)
    l.append(3)
    return r


@warm
def case():
    t = (1, 2)
    return g(*t)[0] == t


@warm
def case():
    def q(a, b=1, *, c=2):
        return a, b, c

    r = [q(1), q(a=1)]
    q.__defaults__ = (7, 8, 9)
    q.__kwdefaults__ = {"c": 0}
    r += [q(), q(b=1)]
    q.__kwdefaults__["c"] = 5
    r += [q(1)]
    q.__kwdefaults__ = None
    print(r)
    return q(1)


@warm
def case():
    def q(a, b=1):
        return a, b

    r = [q(1)]
    q.__defaults__ = None
    return q(1)


@warm
def case():
    def q(a, *, b=1):
        def i():
            return a, b

        return i

    return q(1)(), q(a=2, b=3)()
