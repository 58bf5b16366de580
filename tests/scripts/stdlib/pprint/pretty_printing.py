import collections
import dataclasses
import pprint


def attempt(action, *args, **kwargs):
    try:
        print(repr(action(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


@dataclasses.dataclass
class Order:
    name: str
    lines: list


data = {"z": list(range(9)), "a": {"text": "some words that need to be split", "pair": (1,)}, "set": {3, 1, 2}}
pprint.pprint(data, width=34)
pprint.pp(data, width=24, compact=True, indent=2)
pprint.pprint(data, depth=1)
pprint.pprint(Order("first", [b"0123456789abcdef", 10**7]), width=26, underscore_numbers=True)
pprint.pprint([collections.Counter("abb"), collections.defaultdict(list, a=[1]), collections.deque("ab", 3)], width=14)
loop = []
loop.append(loop)
print(pprint.isrecursive(loop), pprint.isreadable(data), pprint.saferepr({"b": 1, 2: 2}))
attempt(pprint.pformat, data, depth=0)
