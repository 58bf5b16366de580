import enum
import functools
import types
from collections import Counter, OrderedDict, defaultdict


class Field(enum.StrEnum):
    NAME = "name"
    X = "x"


class Old(str, enum.Enum):
    AGE = "age"


def gathered(**fields):
    return fields


def passed_on(*args, **fields):
    return gathered(**fields, more=3)


def named(name, **rest):
    return name, rest


class Record:
    def __init__(self, **fields):
        self.fields = fields


row = {Field.NAME: "Ada", Old.AGE: 36, Field.X: 1}
print(gathered(**row), [f"{key}" for key in gathered(**row)])
print(passed_on(**row), named(**row), Record(**row).fields)
print(gathered(name=1, x=2), gathered(**{"name": 1, "x": 2}))
print(dict(**row), dict({"a": 1}, **row), OrderedDict(**row), defaultdict(int, **row))
print(Counter(**{Field.X: 2}), functools.partial(gathered, **row)(), functools.partial(gathered, **row).keywords)
print(functools.cache(gathered)(**row), types.SimpleNamespace(**row).name, "{name} {age}".format(**row))
table = {}
table.update(**row)
print(table, all(key is original for key, original in zip(gathered(**row), row)))
