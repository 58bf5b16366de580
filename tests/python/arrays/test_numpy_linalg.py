"""`linalg` and `fft` agree with the host's numpy, in the signs and the order of vectors too.

Results are rounded, since numpy's last digits depend on the processor. The script tests pin ours.
"""

import itertools

import pytest
from numpy_beside import differences

from interpretthis import Interpreter

SETUP = """
L, F = np.linalg, np.fft
def made(*shape, dtype=float):
    rng = np.random.default_rng(shape)
    a = rng.normal(size=shape)
    return a + 1j * rng.normal(size=shape) if dtype is complex else (3 * a).astype(dtype)
def H(a):
    return a.conj().swapaxes(-1, -2)
def rounded(x):
    if isinstance(x, tuple):
        return type(x).__name__, [rounded(part) for part in x]
    x = np.round(x, 3 if np.asarray(x).dtype == np.float32 else 7) + 0
    return x.copy("C") if isinstance(x, np.ndarray) else x
"""


def check(calls, operands=("None",), **options):
    expressions = [f"(lambda a: rounded({call}))({operand})" for call in calls for operand in operands]
    assert "\n".join(differences(expressions, SETUP, **options)) == ""


def matrices(*shapes, dtypes=("float", "complex")):
    return [f"made({shape}, dtype={dtype})" for shape in shapes for dtype in dtypes]


def test_square_matrices():
    calls = [
        "L.det(a)", "L.slogdet(a)", "L.inv(a)", "L.solve(a, np.arange(a.shape[-1]))", "L.solve(a, H(a))",
        "L.cholesky(a @ H(a))", "L.cholesky(a @ H(a), upper=True)", "L.cholesky(-a @ H(a))", "L.eigh(a)",
        "L.eigh(a, 'U')", "L.eigvalsh(a)", "L.matrix_power(a, 3)", "L.matrix_power(a, -2)", "L.matrix_power(a, 0)",
        "L.cond(a, 1)", "L.svd(a + H(a), hermitian=True)", "L.trace(a)", "L.diagonal(a, offset=1)",
    ]  # fmt: skip
    check(calls, matrices("1, 1", "2, 2", "3, 3", "7, 7", "2, 1, 4, 4", "0, 2, 2") + ["made(3, 3, dtype='f4')"])


def test_general_eigenvectors():
    # numpy gives real results where it can before 2.5.
    calls = ["tuple(part + 0j for part in L.eig(a))", "L.eigvals(a) + 0j"]
    special = [
        "np.triu(made(4, 4))",
        "np.tril(made(4, 4))",
        "np.array([[0, -1], [1, 0]])",
        "np.array([[1, 1], [0, 1]])",
    ]
    special += ["made(4, 4) * 10.0 ** np.subtract.outer(range(4), range(4))", "np.zeros((2, 2))", "np.zeros((0, 0))"]
    check(
        calls,
        matrices("1, 1", "2, 2", "3, 3", "2, 3, 3") + matrices("4, 4", "5, 5", "9, 9", dtypes=["float"]) + special,
    )


def test_matrices_of_any_shape():
    calls = [f"L.qr(a, '{mode}')" for mode in ("reduced", "complete", "r", "raw")]
    calls += [
        "L.svd(a)",
        "L.svd(a, False)",
        "L.svdvals(a)",
        "L.pinv(a)",
        "L.pinv(a, 0.5)",
        "L.matrix_rank(a)",
        "L.cond(a)",
    ]
    calls += ["L.lstsq(a, np.arange(len(a)))", "L.lstsq(a, made(len(a), 2), 0.4)"]
    check(calls, matrices("1, 1", "3, 1", "1, 3", "3, 3", "4, 3", "3, 4", "9, 3", "3, 9", "2, 3, 2", "0, 2", "2, 0"))


def test_equal_singular_values_keep_their_order():
    check(["L.svd(a)", "L.eigh(a)"], [f"np.diag({list(values)})" for values in itertools.product([-1, 1, 2], repeat=3)])


def test_norms():
    orders = ["None", "0", "1", "-1", "2", "-2", "3", "0.5", "np.inf", "-np.inf", "'fro'", "'nuc'"]
    rests = ["", "axis=0", "axis=(-1, 0), keepdims=True"]
    calls = [f"L.norm(a, {order}, {rest})" for order in orders for rest in rests]
    calls += ["L.vector_norm(a)", "L.vector_norm(a, axis=(0, -1), keepdims=True, ord=1)", "L.matrix_norm(a, ord=1)"]
    check(calls, ["made(4, dtype=int)", "made(3, 4, dtype='f4')", "made(2, 3, 2, dtype=complex)"])


def test_other_functions_and_messages():
    calls = [
        "L.inv([[1, 2], [2, 4]])", "L.det([[1, 2], [2, 4]])", "L.slogdet(np.zeros((2, 2)))", "L.inv([1])",
        "L.det([[1, 2]])", "L.solve(np.eye(2), [1, 2, 3])", "L.eig([[np.nan]])", "L.svd([[np.nan, 1], [1, 1]])",
        "L.det(np.zeros((0, 0)))", "L.lstsq([[1]], [1, 2])", "L.lstsq(np.ones((3, 2)), [1, 2, 3])",
        "L.cond([[1, 2], [2, 4]], 1)", "L.matrix_rank([0, 1])",
        "L.multi_dot([made(2), made(2, 9), made(9, 1), made(1, 4)])", "L.tensorinv(made(4, 2, 2), 1)",
        "L.tensorsolve(made(2, 3, 6), made(2, 3))", "L.inv(np.eye(2, dtype=object))",
        "L.matrix_power([[1, 1], [1, 0]], 90)", "L.svdvals(made(3, 3) * 1e200) / 1e200",
        "L.eigvalsh(made(3, 3) * 1e-200) * 1e200",
    ]  # fmt: skip
    check(calls, wording=True)


@pytest.mark.parametrize("dtype", ["float", "complex"])
def test_large_decompositions_give_back_the_matrix(dtype):
    source = f"""
a, errors = made(45, 45, dtype={dtype}), []
values, vectors = L.eig(a)
errors.append(a @ vectors - vectors * values)
values, vectors = L.eigh(a + H(a))
errors.append((vectors * values) @ H(vectors) - a - H(a))
u, s, vh = L.svd(a)
errors.append((u * s) @ vh - a)
errors += [L.inv(a) @ a - np.eye(45), a @ L.solve(a, a[0]) - a[0]]
float(max(abs(error).max() for error in errors))
"""
    assert Interpreter().execute("import numpy as np\n" + SETUP + source).check().value < 1e-11


def test_transforms_of_each_length():
    calls = ["F.fft(a + 1j * a[::-1])", "F.ifft(a)", "F.rfft(a)", "F.irfft(a * (1 + 2j), len(a))"]
    check(calls, [f"made({length})" for length in [*range(1, 19), 24, 32, 60, 77, 103, 128, 214]])


def test_transform_arguments():
    ones = ["fft", "ifft", "rfft", "irfft", "hfft", "ihfft"]
    calls = [f"F.{name}(a, {rest})" for name in ones for rest in ["", "3, 0", "8, norm='ortho'", "norm='forward'", "0"]]
    several = [kind + suffix for kind in ones[:4] for suffix in "2n"]
    calls += [f"F.{name}(a, {rest})" for name in several for rest in ["", "(3, 5), (1, 0)", "axes=(0,)"]]
    calls += ["F.fftshift(a)", "F.ifftshift(a, 1)", "F.fftfreq(len(a), 0.1)", "F.rfftfreq(5)", "F.fft(a, norm='x')"]
    check(calls, ["made(2, 5)", "made(3, 2, 4, dtype=complex)"])
