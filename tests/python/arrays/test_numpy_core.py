"""The array, its dtypes, scalars and ufuncs give what the host's numpy gives."""

import itertools

import array_expressions as generated
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy_beside import differences

np = pytest.importorskip("numpy")

NUMBERS = ["bool", "int8", "int32", "int64", "uint8", "uint64", "float32", "float64", "complex128"]
SAMPLES = f"""
V = {{name: np.array([0, 1, 2, 7, -3, 100]).astype(name) for name in {[*NUMBERS, "object"]}}}
V["float64"] = np.array([-0.0, 1, -2.5, 0.3, np.inf, np.nan])
V["float32"] = V["float64"].astype("float32")
V["complex128"] = np.array([3, 1 + 2j, -2.5, 0.3 - 0.7j, 2j, -1 - 1j])
V["text"] = np.array(["a", "b", "ab", "", "é", "z"])
V["hours"] = np.array([0, 1, -5, 7, "NaT", 100], "m8[h]")
V["dates"] = np.array(["2020-01-31", "NaT", "1969-12-31", "2000-02-29", "2020-01-31", "1900-03-01"], "M8[D]")
a, m, D, T = np.arange(3), np.ones((2, 3)), np.datetime64, np.timedelta64
"""
EVERY = [*NUMBERS, "object", "text", "hours", "dates"]
UFUNCS = {it.__name__: it for it in vars(np).values() if isinstance(it, np.ufunc) and not it.signature}


def agree(expressions, setup=SAMPLES, **options):
    found = differences(expressions, setup, **options)
    assert not found, "\n".join(found[:10])


def lines(text):
    return [expression.strip() for line in text.splitlines() for expression in line.split(" ; ") if expression.strip()]


@pytest.mark.parametrize("generate", generated.GENERATORS)
@settings(max_examples=4, derandomize=True, deadline=None, database=None)
@given(random=st.randoms(use_true_random=True))
def test_shapes_strides_dtypes_indexes_and_axes(generate, random):
    count = 2 if generate is generated.long_sums else 60
    # numpy's layout of what arrays pick is an accident of how it gathers them.
    layout = generate not in (generated.subscripts, generated.orderings)
    agree([generate(random) for _ in range(count)], generated.SETUP, layout=layout)


def test_ufuncs_of_one_operand():
    # An integer's reciprocal of zero is undefined, and `positive` takes bools only since numpy 2.6.
    names = [name for name, it in UFUNCS.items() if it.nin == 1 and name not in ("reciprocal", "positive")]
    agree((f"np.{name}(V[{dtype!r}])" for name in names for dtype in NUMBERS), exact=False)


def test_ufuncs_of_two_operands():
    pairs = [(dtype, dtype) for dtype in NUMBERS] + [("int8", "uint8"), ("uint64", "int64"), ("int32", "float32")]
    operands = [f"V[{left!r}], V[{right!r}][::-1]" for left, right in pairs]
    operands += [f"V[{dtype!r}], {weak}" for dtype in ("uint8", "int64", "float32") for weak in (2, -300, 2.5)]
    names = [name for name, it in UFUNCS.items() if it.nin == 2]
    agree((f"np.{name}({each})" for name in names for each in operands), exact=False)


def test_promotion_and_casts():
    pairs = list(itertools.product(EVERY, EVERY))
    agree(f"np.{name}(V[{x!r}].dtype, V[{y!r}].dtype)" for x, y in pairs for name in ("promote_types", "can_cast"))
    # What a float that does not fit becomes depends on the processor.
    targets = [*NUMBERS, "object", "U", "S3"]
    agree(
        f"V[{source!r}][1:4].astype({target!r})" for source in EVERY[:-3] for target in targets if "uint" not in target
    )


def test_scalars():
    operators = ["+", "-", "*", "/", "//", "%", "**", "<", "==", "&", "<<"]
    others = ["V[{!r}][4]", "3", "0", "2.5"]
    agree(
        (f"V[{dtype!r}][3] {op} {other.format(dtype)}" for dtype in NUMBERS for op in operators for other in others),
        exact=False,
    )
    forms = lines("""
        str(@) ; int(@) ; float(@) ; bool(@) ; abs(@) ; round(@) ; f"{@}" ; @.item() ; @.dtype ; @.real ; @.shape
        hash(@) == hash(@.item()) ; [1, 2, 3, 4, 5, 6, 7, 8][@] ; isinstance(@, float) ; isinstance(@, numbers.Integral)
    """)
    agree((form.replace("@", f"V[{dtype!r}][2]") for dtype in EVERY for form in forms), SAMPLES + "import numbers")


def test_methods_on_every_dtype():
    methods = lines("""
        sum() ; prod() ; max() ; argmin() ; argmax() ; any() ; all() ; cumsum() ; argsort(stable=True) ; nonzero()
        item(2) ; tolist() ; repeat(2) ; take([1, -1]) ; searchsorted(V[@][3]) ; copy()[::-2] ; flat[1:3] ; T ; mean()
    """)
    agree(f"V[{dtype!r}].{method.replace('@', repr(dtype))}" for dtype in EVERY for method in methods)


def test_short_arrays_of_indices():
    keys = lines("a[::-1].copy(), b[:3] ; a * 0, b[1:4] ; a, 7 ; a - 1, 7 ; a + 3, 7 ; b > 2, -1 ; b > 2, b[3:]")
    agree(f"after(np.arange(5.0), lambda b: b.__setitem__({key}))" for key in keys)
    agree(f"after(np.arange(10)[::-2], lambda b: b.__setitem__({key}))" for key in keys[:-1])


def test_times():
    agree(
        lines("""
        D('2020-01-01T10') ; D('2020') ; D('-0001-03-01') ; D(5, 'W') ; D('2020-01-01 10:00:00.1234') ; str(T(5, 'D'))
        V['dates'] - V['dates'][0] ; V['dates'] + V['hours'] ; V['dates'] + V['dates'] ; V['dates'] < D('2000-03')
        V['dates'].astype('M8[M]') ; V['dates'].astype('M8[Y]').astype(int) ; V['dates'].astype(str)
        np.sort(V['dates'])
        V['hours'] * 1.5 ; V['hours'] // 2 ; V['hours'] / T(30, 'm') ; V['hours'] % T(2, 'h')
        V['hours'].astype('m8[D]')
        D('2020-01-01') + T(1, 'M') ; D('2020-01') + T(1, 'Y') ; T(1, 'Y').astype('m8[M]') ; D('1969-12-31T23', 'D')
        np.arange('2020-02', '2020-03', dtype='M8[D]') ; np.arange(D('2020-01-01'), D('2020-01-02'), T(7, 'h'))
        np.array([datetime.date(2020, 1, 2), None], 'M8') ; D(datetime.datetime(2020, 1, 2, 3))
        T(datetime.timedelta(1))
        D('2020-01-02') == datetime.date(2020, 1, 2) ; {D('2020-01-02'): 1}[D('2020-01-02T00:00')] ; D(1, 'ns').item()
        """),
        SAMPLES + "import datetime",
    )


def test_making_arrays():
    agree(
        lines("""
        np.array([2**64]) ; np.array([2**63]) ; np.array([2**63, -1]) ; np.array([1.5, 'a', True])
        np.array([None], float)
        np.array([[1], [1, 2]], object).shape ; np.array([range(2), (1, 2.5)]) ; np.array({1: 2}) ; np.array([[]])
        np.array(b'ab')
        np.array([np.int8(1), np.float32(2)]) ; np.array([a, [1, 2, 3.5]]) ; np.array(1, ndmin=2)
        np.array(['1', '2'], int)
        np.arange(0, 1, 0.1) ; np.arange(10, 0, -3) ; np.arange(0.5, 5, dtype=int) ; np.arange(3, dtype='f4')
        np.arange(0)
        np.full((2, 1), 'ab') ; np.full(2, 2.7, int) ; np.ones(2, str) ; np.zeros(2, object) ; np.full_like(a, 2.5)
        np.fromiter(range(3), float) ; np.frombuffer(b'abcd', 'u2') ; m.view('i4') ; np.array(['ab']).view('U1')
        np.float64([1, 2])
        np.round(np.array([2.675, 0.5, 1.5, 1e20]), 2) ; np.round(a * 15, -1) ; round(np.float64(2.675), 2)
        np.float32(1e6)
        np.add.outer(a, a) ; np.add.reduceat(np.arange(8), [0, 4, 1, 5])
        after(a.copy(), lambda b: np.add.at(b, [0, 0], 2))
        np.frompyfunc(lambda x, y: x + y, 2, 1).reduce(a) ; np.choose([1, 0, 1], [a, 9])
        np.lexsort([[3, 1, 2], [0, 1, 0]])
        np.bincount([1, 3, 1], [0.5, 1, 2]) ; m.sum(where=m > 0, initial=2) ; np.divmod(a, 2) ; np.frexp(a)
        np.finfo('f4').eps
        after(a.copy(), lambda b: b.resize(2, 2, refcheck=False))
        after(m.copy(), lambda b: b.T.flat.__setitem__(slice(3), [7, 8]))
        after(np.empty(2, object), lambda b: b.__setitem__(slice(None), [[1], [2]])) ; 2 in a ; copy.deepcopy(m)
        np.int64(2) * [1]
        """),
        SAMPLES + "import copy",
    )


def test_errors_and_warnings_have_numpys_words():
    agree(
        lines("""
        a + m.T ; a[5] ; m[0, 0, 0] ; a[1.0] ; a[np.array([0.5])] ; a[np.array([True, False])] ; m[[0, 1], [0, 1, 2]]
        a.__setitem__(slice(None), [1, 2]) ; a.__setitem__([0, 1], [1, 2, 3]) ; a.__setitem__(a > 0, [1, 2, 3])
        a.__setitem__(0, np.nan) ; a.__setitem__(0, 'x') ; a.__iadd__(1.5) ; np.add(a, a, out=np.ones(2))
        np.array([[1], [1, 2]])
        np.array([300], 'u1') ; np.uint8(1) + 300 ; np.uint8(1) < 300 ; np.uint8(200) + np.uint8(100) ; -np.uint8(1)
        a**-1
        a // 0 ; a / 0 ; np.float64(1) / 0 ; np.int64(1) % 0 ; np.log(a - 1) ; np.exp(a * 1000)
        np.array([np.inf, -np.inf]).sum()
        a.reshape(2, 2) ; a.reshape(-1, 2) ; bool(a) ; len(np.array(1)) ; a[:0].max() ; a[:0].argmax() ; a[:0].mean()
        a.sum(1)
        a[:1].std(ddof=1) ; np.concatenate([a, m]) ; np.concatenate([m, m.T]) ; m & m ; -(a > 0) ; np.zeros(-1)
        np.zeros(2.0)
        np.dtype('foo') ; np.array([1j]).astype(float) ; f"{a:.2f}" ; D('2020-13-01') ; D('2020/01/01')
        np.float32(1) + 1e300
        np.broadcast_to(a, (2, 3)).__setitem__(0, 1) ; np.bincount([-1]) ; np.partition(a, 5) ; np.int64(2**62) * 4
        np.errstate(divide='raise')(lambda: 1 / a)() ; np.errstate(under='raise')(lambda: np.exp(-1000.0 * a))()
        """),
        wording=True,
    )


def test_scalars_and_arrays_among_pythons_own_functions():
    setup = "import collections, json, math, statistics\nf, i, s = np.float64(2.5), np.int64(3), np.str_('ab')"
    agree(
        lines("""
        json.dumps([f, s]) ; json.dumps(i) ; math.floor(f) ; math.comb(i, 2) ; sum(a) ; sorted([f, 1, i])
        list(range(i))
        statistics.median(a) ; collections.Counter(a) ; {3: 1}[i] ; {'ab': 1}[s] ; '%d %r' % (i, f)
        f'{f:>6.2f}{i:03d}'
        s + 'c' ; 'c' + s ; list(s) ; 'abcd'[:i] ; [1, 2, 3] == a ; np.equal(a, None) ; bytes(a)
        hasattr(i, '__iter__') ; iter(f)
        np.int64(1) + 2**70 ; np.prod(range(1, 25)) ; len(set(np.array([np.nan, np.nan]))) ; np.nan in [np.nan]
        """),
        SAMPLES + setup,
    )


def test_objects_with_their_own_ways():
    setup = """
class Column:
    def __array__(self, dtype=None, copy=None): return np.array([1, 2, 3], dtype)
    def sum(self, axis, out): return "own sum"
class Overriding(Column):
    def __array_ufunc__(self, ufunc, method, *inputs, **options): return ufunc.__name__, method, sorted(options)
class Aloof:
    __array_ufunc__ = None
    def __radd__(self, other): return "own addition"
"""
    agree(
        lines("""
        a + Column() ; np.array([Column(), a]) ; np.sum(Column()) ; np.mean(Column()) ; a[np.array(Column()) > 1]
        a * Overriding() ; np.sqrt(Overriding()) ; np.add.reduce(Overriding(), 0) ; np.float64(1) - Overriding()
        a + Aloof() ; np.add(a, Aloof()) ; np.array([fractions.Fraction(1, 3)] * 2).sum()
        np.float64(1) + fractions.Fraction(1, 2)
        """),
        SAMPLES + setup + "import fractions",
    )


def test_arrays_and_buffers_as_items():
    agree(
        lines("""
        np.array([np.array(1), None]) ; np.array([np.array(1), np.array(2.5)], object) ; np.array([np.array(None)])
        np.array([np.array([1, 2]), [None, 3]]) ; np.array(types.MappingProxyType({0: 5})).shape
        np.array(array.array('f', [1.1])) ; np.array(array.array('B', [200])) + 100 ; np.array([array.array('h', [1])])
        np.array(memoryview(b'ab')) ; np.array(array.array('d'))
        """),
        "import array, types",
    )


def test_an_array_takes_over_the_update_of_a_sequence():
    setup = """
import collections
def added(items, other):
    items += other
    return items
def multiplied(items, other):
    items *= other
    return items
"""
    agree(
        lines("""
        added([1, 2], np.array([3, 4])) ; added([], np.array([3, 4])) ; added([1, 2], np.int64(2))
        added([1], np.float64(2)) ; added([1], np.str_('ab')) ; added(collections.deque([1]), np.array([2]))
        added(bytearray(b'a'), np.bytes_(b'b')) ; multiplied([1, 2], np.array([2])) ; multiplied([1, 2], np.int64(2))
        """),
        setup,
    )


def test_picked_blocks_keep_their_layout_and_may_be_large():
    agree(
        lines("""
        cube.T[[0, 1]].strides ; cube.T[[0, 1]].ravel('K') ; cube.T[:, [2, 0]] ; cube.T[:, [[2], [0]]].strides
        after(np.zeros((3, 70000)), lambda it: it.__setitem__([2, 0], [[1], [2]]))[:, ::30000]
        after(np.zeros((70000, 3)), lambda it: it.__setitem__((..., [2, 0]), np.arange(70000)[:, None]))[::30000]
        after(np.zeros((2, 2)), lambda it: it.__setitem__(it == 0, [[1, 2, 3, 4]]))
        """),
        "cube = np.arange(24).reshape(2, 3, 4)",
    )


def test_no_argument_or_fault_is_passed_over():
    agree(
        lines("""
        np.add(cube, 1, where=cube >= 0, out=None, order='F') ; np.add.accumulate(cube, axis=None)
        cube.__array__(float, copy=False) ; np.arange(5 - 2**63, 2**63 - 1, 2**62)
        np.matmul(cube, cube[0].T, order='X') ; np.finfo(float) == np.finfo('d')
        """),
        "cube = np.arange(24).reshape(2, 3, 4)",
    )
    agree(["np.cumprod([1e300, 1e300])", "np.cumsum([np.inf, -np.inf])", "np.cumsum([np.inf, 1])"], wording=True)
