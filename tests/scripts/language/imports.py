def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


import math, math as again
from math import (floor, sqrt as root,)


def local():
    import math as inner
    from math import pi

    return inner is math, lambda: round(pi)


def missing_name():
    try:
        from math import absent
    except ImportError as error:
        return str(error)[:39]


def missing_module():
    try:
        import absent.inner
    except ModuleNotFoundError as error:
        return error.name, str(error)[:24]


class Holder:
    from math import ceil


print(math is again, floor(1.5), root(4), local()[0], local()[1](), Holder.ceil(1.5))
attempt(missing_name)
attempt(missing_module)
attempt(lambda: inner)
