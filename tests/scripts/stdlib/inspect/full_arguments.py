import functools, inspect


class Made:
    def __init__(this, a, b=2): ...
    def __call__(self, c, *, d=4): ...


class Allocated:
    def __new__(cls, e: int): ...


for each in (Made, Made(1), Made(1).__call__, Allocated, functools.partial(lambda f, g: 0, 1)):
    print(inspect.getfullargspec(each))
