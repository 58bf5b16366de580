"""The functions of numpy that are written in Python give what the host's numpy gives.

Values must be the same to the last digit, with the same dtypes, and a view must be a view. For a long run, which also
compares the text of errors and warnings, set SURFACE_EXAMPLES to a number of examples.
"""

import os

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from interpretthis import Config, Interpreter

EXAMPLES = int(os.environ.get("SURFACE_EXAMPLES", 0))
IS_REFERENCE = np.__version__.startswith("2.6.")

# Both sides run this. `a` and `b` have one shape, `v` and `w` one length, and `m` is a matrix.
PRELUDE = """
import io
import warnings
import numpy as np

def shown(value):
    if isinstance(value, np.ndarray):
        return f"{value.dtype}{value.shape}{value.tolist()}{' view' * np.shares_memory(value, a)}"
    if isinstance(value, list | tuple):
        return f"{type(value).__name__}({', '.join(map(shown, value))})"
    return repr(value)

def outcome(compute, with_words):
    with warnings.catch_warnings(record=True, action="always") as log:
        try:
            text = shown(compute())
        except Exception as error:
            kind = next(kind for kind in (TypeError, ValueError, IndexError, Exception) if isinstance(error, kind))
            return f"{kind.__name__}: {str(error) * with_words}"
    return text + str(sorted({str(one.message).split(" encountered")[0][:28] for one in log})) * with_words

def after(change, array, *arguments):
    array = array.copy()
    change(array, *arguments)
    return array

def written(save, *arguments, **options):
    stream = io.BytesIO()
    save(stream, *arguments, **options)
    stream.seek(0)
    return stream
"""
INPUTS = """
a, b = [np.array(items[at:][:size]).astype(dtype).reshape(shape) for at in (0, 7)]
a = a.T.copy().T if k % 2 else a
v, w = [np.array(items[at:][:length]).astype(dtype) for at in (3, 20)]
m = np.array(items[: length * 3]).astype(dtype).reshape(length, 3)
x = np.cumsum(np.abs(np.nan_to_num(np.array(items[:length], float), posinf=1, neginf=1)) + 0.5)
basis = getattr(np.polynomial, ["Chebyshev", "Legendre", "Hermite", "HermiteE", "Laguerre"][length % 5])
"""

FAMILIES = {
    "printing": """
        repr(a); str(a); repr(a * 1e-5); repr(a * 1234567); repr(m.astype(float) * 1j + 1.5); repr(a.astype(str))
        repr(a.astype(object)); np.array2string(a, 20, n, True, ", ", "x = ", sign="+"); repr(a > 0)
        np.array2string(np.tile(m, 4), threshold=5, edgeitems=n + 1); np.array2string(a, floatmode="fixed")
        np.array2string(a, floatmode="maxprec_equal", sign=" "); np.array2string(a, formatter={"all": str})
        np.format_float_positional(x[0] / 7, n); np.format_float_scientific(x[0] * 1e9, n, exp_digits=3)
        np.binary_repr(k, 8); np.base_repr(k * 999 + 1, n + 2, n)
    """,
    "creation": """
        np.linspace(k, x[0], n, retstep=True); np.linspace(v, x, n + 1, False, axis=-1); np.linspace(k, 9, 7, dtype=int)
        np.eye(n, length, k, dtype); np.diag(v, k); np.diag(m, k); np.diagflat(a); np.tri(n, length, k); np.tril(m, k)
        np.triu(a, k); np.triu_indices(n, k, length); np.vander(v, n); np.meshgrid(v, x, [1, 2], sparse=k > 0)
        np.indices(shape); np.mgrid[k:4, 0:1:3j]; np.ogrid[k:4:0.5, :n]; np.r_[v, k, 1:4, 0:1:3j]; np.c_[v, w]
        np.r_["0,2,0", v, w]; np.fromfunction(lambda i, j: i - j, (n, 2)); after(np.fill_diagonal, m, k, n > 2)
    """,
    "shapes": """
        np.atleast_2d(a); np.atleast_3d(a, v); np.expand_dims(a, axis); np.expand_dims(a, (0, k)); np.flip(a)
        np.flip(a, axis); np.moveaxis(a, axis, k); np.rollaxis(a, axis, k); np.rot90(a, k); np.vstack([a, b])
        np.hstack([a, b]); np.dstack([a, b]); np.column_stack([v, m]); np.stack([a, b], k); np.append(a, b, axis)
        np.block([[m, m], [m, m]]); np.block([v, k]); np.array_split(a, n, axis); np.split(a, [1, k], axis)
        np.hsplit(a, 2); np.tile(a, (n, 2)); np.resize(a, (n, 3)); np.roll(a, k); np.roll(a, (k, n), (0, axis))
        np.delete(a, k, axis); np.delete(v, slice(k, None, 2)); np.delete(m, [0, k], 0); np.insert(a, k, 1, axis)
        np.insert(v, [n, k, 0], [1, 2, 3]); np.insert(m, 1, v, 1); np.trim_zeros(v); np.broadcast_arrays(m, v[:, None])
        np.lib.stride_tricks.sliding_window_view(a, n, axis)
    """,
    "padding": """
        np.pad(a, n); np.pad(m, ((1, n), (0, 2)), constant_values=((1, 2), (3, 4))); np.pad(a, (n, 1), "edge")
        np.pad(a, (n, 5), "wrap"); np.pad(a, (n, 5), "reflect"); np.pad(v, (9, n), "symmetric")
        np.pad(v, (n, 9), "reflect", reflect_type="odd"); np.pad(v, (9, n), "symmetric", reflect_type="odd")
        np.pad(m, n, "mean"); np.pad(m, 1, "median", stat_length=2); np.pad(a, 1, "maximum")
        np.pad(m, (n, 2), "linear_ramp", end_values=(1, 5))
    """,
    "selecting": """
        np.argwhere(a); np.flatnonzero(a); np.ix_(v > 0, [0, k]); np.unravel_index([n, 1], shape, "CF"[k % 2])
        np.ravel_multi_index(([n, 0], [k, 1]), (3, 4), ("raise", "wrap")); np.extract(a > 0, b)
        np.take_along_axis(a, np.argsort(b, axis, kind="stable"), axis); after(np.place, a, a > 0, v)
        after(np.putmask, a, a > 0, v); np.select([a > 1, a < 0], [a, b], 7); np.piecewise(v, [v > 1], [np.abs, 3])
        list(np.ndenumerate(a)); list(np.ndindex(*shape)); [one.item() for one in np.nditer(a[::-1])]
        list(np.broadcast(m, v[:, None])); np.apply_along_axis(np.sort, axis, a); np.apply_over_axes(np.max, m, [0, 1])
        np.vectorize(lambda p, q: p or q)(a, b); np.vectorize(np.max, signature="(n)->()")(m)
        np.packbits(a > 0, axis); np.unpackbits(np.packbits(v > 0), count=k, bitorder="little")
    """,
    "sets": """
        np.unique(abs(a)); np.unique(a, True, True, True); np.unique(m > 0, True, True, True, axis=0)
        np.unique(v.astype(str), return_counts=True); np.isin(a, v); np.isin(a, np.arange(-20, 20), invert=True)
        np.intersect1d(a, v, return_indices=True); np.union1d(abs(a), abs(v)); np.setdiff1d(a, v); np.setxor1d(a, v)
    """,
    "statistics": """
        np.median(a); np.median(a, axis, keepdims=True); np.nanmedian(a, axis); np.percentile(a, q * 100)
        np.quantile(a, [q, 0.5, 1], axis); np.quantile(v, q, method=method); np.quantile(m, [0, q], 0, method=method)
        np.nanpercentile(m, [25, 80], 1); np.quantile(v, q, method="inverted_cdf", weights=x); np.ptp(a, axis)
        np.average(a, axis); np.average(m, 0, x, True); np.nansum(a, axis); np.nanprod(v); np.nanmean(a, axis)
        np.nanvar(a, axis, ddof=1); np.nanstd(a); np.nanmin(a, axis); np.nanmax(a); np.nanargmax(a, axis)
        np.nancumsum(a, axis); np.cov(m, rowvar=False).round(6) + 0; np.corrcoef(v, x).round(6) + 0
    """,
    "histograms": """
        np.histogram(a, n + 1); np.histogram(v, 4, (-1, 3), True); np.histogram(-x, [-50, -9, 0], weights=x)
        np.histogram(v, 3, weights=x); np.histogram_bin_edges(x, "auto"); np.histogram_bin_edges(x, "scott")
        np.histogram2d(v, x, (2, 3), density=True); np.histogramdd(m, 2); np.digitize(a, x, k > 0)
        np.digitize(a, x[::-1])
    """,
    "calculus": """
        np.diff(a, n, axis); np.diff(v, prepend=0, append=w); np.ediff1d(a, v); np.gradient(a); np.gradient(v, x)
        np.gradient(m, x, 0.3, edge_order=2); np.trapezoid(a, dx=0.1, axis=axis); np.trapezoid(v, x)
        np.interp(a, x, v); np.interp(q * 9, x, v); np.interp(x[-1], x, v, right=k)
        np.interp(x * 3, x, w, period=2.618); np.unwrap(x * 5); np.unwrap(m * 1.0, period=3)
        np.cumulative_sum(a, axis=axis, include_initial=True); np.isclose(a, b, 0.5, equal_nan=k > 0)
        np.allclose(a, a + 1e-9); np.array_equal(a, a.copy(), k > 0); np.nan_to_num(a, nan=-1); np.isposinf(a)
        np.bartlett(n + length); np.hamming(n + length).round(12); np.i0(x).round(6) / np.i0(x) > 0.99
    """,
    "polynomials": """
        np.polyval(v, a); np.polyadd(v, [1, 2]); np.polyder(v, n); np.polyint(v, 2, k); np.polydiv(x, [2, k])
        str(np.poly1d(v)); np.poly1d(v).deriv(); np.polymul([1, k], [n, 2, 3]); np.poly([k, n, 2])
        str(np.polynomial.Polynomial(x)); np.polynomial.Polynomial(x, [0, 2]).integ(2, [1])
        np.polynomial.Polynomial(v)(w); np.polynomial.Polynomial.fromroots([k, n, 0.5])
        divmod(np.polynomial.Polynomial(x), [k, 2]); np.polynomial.polynomial.polyvander(v, n)
    """,
    "bases": """
        basis(x)(x); basis(x, [0, 2]).deriv(n); basis(x).integ(2, [k]); basis(x).convert(kind=np.polynomial.Polynomial)
        str(basis(x[:3])); (basis(x) * basis([k, 2])).coef.round(9) + 0; basis.fit(x, x, 0).coef.round(9)
        basis([k, 1, 0.3, 2]).roots().real.round(9) + 0; np.round(np.polynomial.legendre.leggauss(n + 1), 12)
        np.round(np.polynomial.hermite.hermgauss(length), 12); np.polynomial.laguerre.lagvander(x, n)
    """,
    "text": """
        np.strings.zfill(v.astype(str), n + 3); np.strings.replace(a.astype(str), ".", "--")
        np.char.upper(v.astype(str))
        np.strings.find(v.astype(str), "1"); np.char.split(v.astype(str), "."); np.strings.strip(v.astype("S"), b"0")
        written(np.savetxt, m, header="a b").read(); np.loadtxt(written(np.savetxt, m, delimiter=","), delimiter=",")
        np.genfromtxt(written(np.savetxt, m, "%s", ";"), delimiter=";", usecols=(0, -1), skip_header=n)
        written(np.save, a).read(); np.load(written(np.save, a)); np.load(written(np.savez, a, z=v))["z"]
    """,
    "dates": """
        np.is_busday(np.arange(k, 20).astype("M8[D]"), "1011010", ["1970-01-07"])
        np.busday_count(np.arange(k, 20).astype("M8[D]"), "1970-01-09", holidays=["1970-01-07", "1970-01-09"])
        np.busday_offset(np.arange(25, 36).astype("M8[D]"), k * 3, roll, "Mon Tue Fri", ["1970-01-30", "1970-02-02"])
        np.datetime_as_string(np.array([k * 3600, n * 86400, 61], "M8[s]"), "auto", "UTC")
    """,
}
METHODS = """
    inverted_cdf averaged_inverted_cdf closest_observation interpolated_inverted_cdf hazen weibull linear
    median_unbiased normal_unbiased lower higher midpoint nearest
""".split()


@st.composite
def inputs(draw):
    generator = draw(st.randoms(use_true_random=True))
    dtype = generator.choice(["float64", "float64", "float64", "int64", "int64", "float32", "int16"])
    pool = [0, 1, 2, 3, -1, 7] + [generator.uniform(-9, 9) for _ in range(12)]
    if dtype.startswith("float") and generator.random() < 0.3:
        pool += [float("nan"), float("nan"), float("inf")]
    shape = [generator.randint(1, 4) for _ in range(generator.randint(1, 3))]
    return {
        "items": generator.choices(pool, k=80),
        "dtype": dtype,
        "shape": tuple(shape),
        "size": int(np.prod(shape)),
        "length": generator.randint(1, 12),
        "axis": generator.randrange(-len(shape), len(shape)),
        "k": generator.randint(-3, 3),
        "n": generator.randint(0, 4),
        "q": generator.choice([0.0, 0.25, 0.5, 1.0, generator.random()]),
        "method": generator.choice(METHODS),
        "roll": generator.choice(["nat", "forward", "backward", "modifiedfollowing", "modifiedpreceding"]),
    }


@pytest.mark.parametrize("family", FAMILIES)
@settings(
    max_examples=EXAMPLES or 6,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(inputs())
def test_family(family, variables):
    expressions = [one for line in FAMILIES[family].strip().splitlines() for one in line.strip().split("; ")]
    calls = "".join(f"    outcome(lambda: {one}, {bool(EXAMPLES) and IS_REFERENCE}),\n" for one in expressions)
    program = f"{PRELUDE}{INPUTS}outcomes = [\n{calls}]"
    real = dict(variables)
    exec(program, real)
    interpreter = Interpreter(config=Config.agent())
    interpreter.execute(program, variables).check()
    ours = dict(zip(expressions, interpreter.get_variable("outcomes"), strict=True))
    assert ours == dict(zip(expressions, real["outcomes"], strict=True))
