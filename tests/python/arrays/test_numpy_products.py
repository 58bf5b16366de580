"""Products agree with the host's numpy over shapes, layouts and dtypes. Items are small integers, so sums are exact."""

import random

from numpy_beside import differences

SETUP = """
from fractions import Fraction
def made(shape, dtype, layout="C"):
    a = (np.arange(np.prod(shape, dtype=int)) * 37 % 23 - 7).reshape(shape)
    a = a + 1j * (a % 3) if dtype == "D" else a % 3 == 0 if dtype == "?" else abs(a) if dtype == "L" else a
    a = np.asarray(a).astype(dtype)
    if layout == "apart" and a.ndim:
        return np.repeat(a, 2, -1)[..., ::2]
    return a[::-1] if layout == "back" and a.ndim else a.copy("F" if layout == "F" else "C")
def plain(a):
    a = a + 0 if np.asarray(a).dtype.kind in "fc" else a
    return a.copy("C") if isinstance(a, np.ndarray) else a
"""


def operands(rng, *shapes):
    # The signs of zeros in Python's own complex arithmetic depend on its version, so objects do not meet complex.
    dtypes = ["d", "d", "l", "l", "f", "b", "B", "L", "?", rng.choice("DO")]
    return ", ".join(
        f"made({shape}, '{rng.choice(dtypes)}', '{rng.choice(['C', 'F', 'apart', 'back'])}')" for shape in shapes
    )


def check(expressions, **options):
    assert "\n".join(differences([f"plain({expression})" for expression in expressions], SETUP, **options)) == ""


def test_matrix_products():
    rng, calls = random.Random(1), []
    for name in ["matmul", "dot"] * 90 + ["inner", "vecdot", "matvec", "vecmat", "vdot", "outer", "kron"] * 20:
        rows, inner, columns = rng.choices([0, 1, 1, 2, 3, 4, 7, 17] if "m" in name else [1, 2, 3, 5], k=3)
        left = rng.choice([(), (inner,), (inner,), (rows, inner), (rows, inner), (2, rows, inner), (3, 1, rows, inner)])
        right = rng.choice([(inner,), (inner,), (inner, columns), (inner, columns), (2, inner, columns), (2, inner)])
        calls.append(f"np.{name}({operands(rng, left, right)})")
    check(calls)


def test_products_of_several_blocks():
    shapes = [((260, 9), (9, 5)), ((7, 300), (300, 9)), ((7, 5), (5, 270)), ((41, 50), (50,)), ((50,), (50, 43))]
    products = [f"(made({a}, '{dtype}') @ made({b}, '{dtype}'))" for a, b in shapes for dtype in "dflD"]
    check([f"{product}.ravel()[::11]" for product in products])


def test_einsum():
    rng, calls = random.Random(2), []
    for _ in range(150):
        lengths = dict(zip("ijkL", rng.choices([1, 2, 3, 4], k=4), strict=True))
        groups = ["".join(rng.choices("ijkL", k=rng.randrange(4))) for _ in range(rng.randint(1, 3))]
        shapes = [tuple(lengths[letter] for letter in group) for group in groups]
        letters = sorted(set("".join(groups)))
        output = rng.choice(["", "->..." + "".join(rng.sample(letters, rng.randint(0, len(letters))))])
        if rng.random() < 0.3:
            groups[0], shapes[0] = "..." + groups[0], (2, *shapes[0])
        calls.append(f"np.einsum('{','.join(groups)}{output}', {operands(rng, *shapes)})")
    calls += ["np.einsum(made((2, 3), 'l'), [0, 1], made((3,), 'l'), [1], [0])", "np.einsum('ii', np.ones((2, 3)))"]
    calls += ["after(np.zeros((2, 2)), lambda a: np.einsum('ii->i', a).fill(1))", "np.einsum('i,i', [1], [1, 2])"]
    check(calls)


def test_tensordot_cross_and_sliding_products():
    rng = random.Random(3)
    axes = ["0", "1", "2", "([1, 2], [1, 0])", "(-1, 0)", "([0, 0], [1, 2])"]
    calls = [f"np.tensordot({operands(rng, (2, 3, 3), (3, 3, 2))}, {given})" for given in axes * 3]
    crossed = [((3,), (3,), ""), ((4, 3), (3,), ""), ((3, 2), (3, 2), "axis=0"), ((2, 3), (3,), "axisc=0")]
    calls += [
        f"np.cross(made({a}, 'l'), made({b}, '{kind}', 'back'), {rest})" for a, b, rest in crossed for kind in "ldD"
    ]
    for name in ["convolve", "correlate"] * 40:
        shapes = [(rng.choice([1, 2, 3, 4, 7, 20]),) for _ in range(2)]
        calls.append(f"np.{name}({operands(rng, *shapes)}, '{rng.choice(['full', 'same', 'valid'])}')")
    check(calls)


def test_arguments_and_messages():
    calls = [
        "np.dot([1, 2], [1, 2, 3])", "np.ones((2, 3)) @ np.ones((2, 3))", "np.ones((2, 2, 3)) @ np.ones((3, 3, 3))",
        "np.matmul(1, [1])", "np.dot([1], [1], out=np.zeros(3))", "np.dot([1e300, 1], [1e300, 1])",
        "np.matmul([[1, 2]], [[3], [4]], out=np.ones((1, 1)))", "np.matmul([[1.5]], [[1]], out=np.ones((1, 1), int))",
        "np.matmul([100], [100], dtype='f4')", "np.vecdot(np.eye(2), [[1], [2]], axis=0)",
        "np.array([[Fraction(1, 2)]]) @ [[Fraction(1, 3)]]", "np.array([np.inf, 1]) @ [0, 1]", "np.convolve([], [1])",
        "after(np.eye(2), lambda a: a.__imatmul__(np.ones((2, 2))))", "np.einsum('i->j', [1])", "np.arange(3).dot(2)",
    ]  # fmt: skip
    check(calls, wording=True)
