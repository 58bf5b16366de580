"""Random expressions over arrays of varied shapes, strides and dtypes. Each generator takes a `random.Random`."""

import math

SETUP = """
def numbers(count, dtype):
    # Their sums depend on the order of adding, and some are equal.
    values = [(index * 7919 + 13) % 101 / 7.3 - 4 for index in range(count)]
    if dtype == "complex128":
        return np.array(values) + 1j * np.array(values[::-1])
    return np.array(values if dtype.startswith("float") else [int(value) + 4 for value in values]).astype(dtype)

def assigned(array, key, value):
    array[key] = value
    return array
"""

NUMBERS = ["float64", "float64", "int64", "float32", "int32", "uint8", "bool", "complex128"]
ALL = [*NUMBERS, "U2", "object", "m8[s]"]


def shape_of(random, least=0, lengths=(1, 2, 3, 3, 4, 5, 0)):
    return tuple(random.choice(lengths) for _ in range(random.randint(least, 4)))


def array_of(random, shape, dtypes=ALL):
    """An expression for an array of that shape, which may be permuted, reversed or stepped in memory."""
    order = random.sample(range(len(shape)), len(shape)) if random.random() < 0.4 else list(range(len(shape)))
    steps = [random.choice([1, 1, 1, 1, 2, -1]) for _ in shape]
    stored = tuple(shape[axis] * abs(steps[axis]) for axis in order)
    text = f"numbers({math.prod(stored)}, {random.choice(dtypes)!r}).reshape({stored})"
    if order != sorted(order):
        text += f".transpose({[order.index(axis) for axis in range(len(shape))]})"
    return text + (f"[{', '.join(f'::{step}' for step in steps)}]" if set(steps) - {1} else "")


def key_of(random, shape):
    parts, axis, picked = [], 0, random.choice([(2,), (3,), (2, 2), (0,)])
    while axis < len(shape) and random.random() < 0.85:
        length = shape[axis]

        def index(length=length):
            return random.randint(-length, length - (random.random() < 0.97)) if length else 0

        kind = random.choice(["int", "slice", "slice", "list", "list", "mask", "new", "rest"])
        if kind == "int":
            parts.append(str(index()))
        elif kind == "slice":
            start, stop = (random.choice(["", random.randint(-6, 6)]) for _ in range(2))
            parts.append(f"slice({start or None}, {stop or None}, {random.choice([None, 1, 2, -1, -2])})")
        elif kind == "list":
            own = random.choice([picked, picked, (1,), ()])
            parts.append(f"np.array({[index() for _ in range(math.prod(own))]}, int).reshape({own})")
        elif kind == "mask":
            own = shape[axis : axis + random.choice([0, 1, 1, 2])]
            parts.append(f"(numbers({math.prod(own)}, 'int64').reshape({own}) % {random.randint(1, 3)} == 0)")
            axis += len(own) - 1
        elif kind == "new" or "..." in parts:
            parts.append("None")
            axis -= 1
        else:
            parts.append("...")
            axis += random.randint(-1, 1)
        axis += 1
    return f"({''.join(part + ', ' for part in parts)})"


def axis_of(random, shape, several=True):
    if several and random.random() < 0.3:
        return tuple(random.sample(range(len(shape)), random.randint(0, len(shape))))
    return random.choice([None, *range(-len(shape), len(shape))])


def partner_of(random, shape):
    return tuple(1 if random.random() < 0.3 else length for length in shape[random.randint(0, len(shape)) :])


def subscripts(random):
    shape = shape_of(random)
    return f"{array_of(random, shape)}[{key_of(random, shape)}]"


def assignments(random):
    shape = shape_of(random, 1)
    array, key = array_of(random, shape), key_of(random, shape)
    value = random.choice(
        [
            "1",
            "np.int8(1)",
            "a[k] if np.ndim(a[k]) == 0 else a[k][::-1]",
            "np.arange(np.size(a[k])).reshape(np.shape(a[k]))",
        ]
    )
    return f"(lambda a, k: assigned(a, k, {value}))({array}, {key})"


def elementwise(random):
    shape = shape_of(random)
    left, right = array_of(random, shape, NUMBERS[:-1]), array_of(random, partner_of(random, shape), NUMBERS[:-1])
    form = ["{} + {}", "{1} * {0}", "{} > {}", "np.where({0} > 3, {0}, {1})", "np.maximum({}, {})", "{} // {}"]
    form += ["after({}, lambda a: a.__iadd__({}))", "after({}, lambda a: np.add(a, a[..., ::-1], out=a))"]
    form += ["after({}, lambda a: np.subtract(a, {}, out=a, where=a > 2))", "np.clip({}, {}, 9)"]
    return random.choice(form).format(left, right)


def reductions(random):
    shape = shape_of(random, lengths=random.choice([(1, 2, 3, 5, 0), (1, 2, 9, 11)]))
    name = random.choice(["sum", "sum", "mean", "var", "max", "min", "any", "argmax", "argmin", "cumsum"])
    axis = axis_of(random, shape, several=not name.startswith(("arg", "cum")))
    keep = ", keepdims=True" * (name != "cumsum" and random.random() < 0.3)
    return f"np.{name}({array_of(random, shape, NUMBERS[:-1] if name == 'var' else NUMBERS)}, {axis}{keep})"


def long_sums(random):
    shape = random.choice([(20_011,), (3, 4_099), (4_099, 3), (150, 130), (7, 300, 5), (2, 9_001), (40, 20, 30)])
    axis, name = axis_of(random, shape), random.choice(["sum", "mean"])
    array, dtype = array_of(random, shape, ["float64", "float32", "complex128"]), random.choice([None, None, "complex"])
    return f"{array}.{name}({axis}, {dtype}).ravel()[:50]"


def orderings(random):
    shape = shape_of(random, 1)
    array, axis = array_of(random, shape), axis_of(random, shape, several=False)
    form = [
        "np.sort({}, {})",
        "np.argsort({}, {}, stable=True)",
        "np.nonzero({})",
        "(lambda a: np.searchsorted(np.sort(a, None), a, 'right'))({})",
    ]
    return random.choice(form).format(array, axis)


def rearrangements(random):
    shape = shape_of(random, 1)
    array, axis, order = array_of(random, shape), random.randrange(len(shape)), random.choice("CFAK")
    lengths = random.sample([*shape, 1], len(shape) + 1)
    lengths[:2] = random.choice([lengths[:2], [-1], [lengths[0] * lengths[1]]])
    return random.choice(
        [
            f"(lambda a: (b := a.reshape({lengths}, order={order!r}), np.shares_memory(a, b)))({array})",
            f"{array}.ravel({order!r})",
            f"{array}.copy({order!r})",
            f"np.zeros_like({array}, order={order!r})",
            f"np.concatenate([{array}, {array_of(random, shape, NUMBERS)}], {axis})",
            f"np.repeat({array}, {random.choice([2, [*range(shape[axis])]])}, {axis})",
            f"np.take({array}, [[1, -1], [7, 0]], {axis}, mode={random.choice(['wrap', 'clip', 'raise'])!r})",
            f"{array}.diagonal({random.randint(-2, 2)}, 0, -1)",
            f"{array}.squeeze()",
            f"np.array([{array}, list({array}) if {math.prod(shape)} else {array}])",
        ]
    )


GENERATORS = [subscripts, assignments, elementwise, reductions, long_sums, orderings, rearrangements]
