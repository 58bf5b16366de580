from contextlib import contextmanager
from decimal import Context, Decimal, getcontext, localcontext, setcontext
from itertools import islice

VALUES = ["1.234", "5.678", "9.876"]
LARGE, CENT = Decimal("1234.56"), Decimal("0.01")


def rounded(values):
    with localcontext(prec=2):
        for value in values:
            yield +Decimal(value)


@contextmanager
def digits(count):
    with localcontext(prec=count):
        yield


def managed(values):
    with digits(3):
        yield from map(Decimal, values)


def delegating(values):
    yield from rounded(values)


def first_over(limit, source):
    for value in source(VALUES):
        if value > limit:
            return value


for source in (rounded, managed, delegating):
    totals = []
    first = next(source(VALUES))
    totals.append(LARGE + CENT)
    for value in source(VALUES):
        break
    totals.append(LARGE + CENT)
    found = first_over(2, source)
    totals.append(LARGE + CENT)
    some = list(islice(source(VALUES), 2))
    totals.append(LARGE + CENT)
    has_any = any(value > 2 for value in source(VALUES))
    totals.append(getcontext().prec)
    held = source(VALUES)
    next(held)
    # While it lives, its context is the caller's too.
    totals.append(LARGE + CENT)
    held = None
    totals.append(LARGE + CENT)
    totals += [LARGE + value for _, value in enumerate(source(VALUES))]
    print(first, found, some, has_any, *totals)

# Closing it late must not undo what was set since.
next(rounded(VALUES))
setcontext(Context(prec=5))
print(getcontext().prec)
with localcontext(prec=6):
    next(rounded(VALUES))
print(getcontext().prec)
