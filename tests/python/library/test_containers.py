"""Generated programs over the containers give what the host's CPython gives."""

import contextlib
import io
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interpretthis import Interpreter

seeded = settings(derandomize=True, deadline=None, max_examples=80, database=None)


def assert_same(code):
    expected = io.StringIO()
    with contextlib.redirect_stdout(expected):
        exec(code, {})
    result = Interpreter().execute(code)
    assert result.ok, result.error
    assert result.stdout == expected.getvalue()


def assert_same_steps(setup, steps):
    """Runs each step, and prints its result `r` or the class of its error, and the container `c`."""
    template = "r = None\ntry:\n    {}\nexcept Exception as error:\n    r = type(error).__name__\nprint(r, c)\n"
    assert_same(setup + "\n" + "".join(map(template.format, steps)))


def steps(*templates, max_size=25, **holes):
    """Lists of statements, each a template with its holes filled."""
    step = st.builds(
        lambda text, values: text.format(**values), st.sampled_from(templates), st.fixed_dictionaries(holes)
    )
    return st.lists(step, max_size=max_size)


small = st.integers(-8, 8)
smalls = st.lists(small, max_size=6)
bounds = st.none() | small | st.sampled_from([sys.maxsize, -sys.maxsize - 1, 10**30, -(10**30)])
slices = st.builds(slice, bounds, bounds, bounds)
numbers = st.integers(-40, 300) | st.integers(-(2**70), 2**70) | st.floats(-50, 50, width=16)
members = numbers | st.tuples(small, numbers)


@seeded
@given(st.integers(0, 9), slices, smalls)
def test_slicing(length, part, replacement):
    assert_same_steps(
        f"c = list(range({length}))",
        [
            f"r = c[{part}], tuple(c)[{part}], range(3, {length} * 4, 4)[{part}], {part}.indices({length})",
            f"c[{part}] = [0] * len(c[{part}])",
            f"c[{part}] = {replacement}",
            f"del c[{part}]",
        ],
    )


edges = small | st.builds(lambda base, offset: base + offset, st.sampled_from([2**63, -(2**63), 2**62, 10**25]), small)


@seeded
@given(edges, edges, edges.filter(bool), edges, slices)
def test_ranges(start, stop, step, item, part):
    assert_same_steps(
        f"c = range({start}, {stop}, {step})",
        [
            "r = len(c)",
            f"r = c[{item}]",
            f"r = c[{part}], {item} in c, c == c[{part}], bool(c)",
            f"r = c.index({item})",
            "r = list(zip(c, 'abc')), list(zip(reversed(c), 'abc')), list(c[:3]), [n for n in c[-3:]]",
        ],
    )


SEQUENCE_STEPS = [
    "c.append({x})",
    "c.extend({xs})",
    "c.insert({i}, {x})",
    "c.remove({x})",
    "c.reverse()",
    "c[{i}] = {x}",
    "del c[{i}]",
    "c += {xs}",
    "c *= {i} % 3; c.append({x})",
    "r = c.pop()",
    "r = c[{i}], c.count({x}), {x} in c, list(reversed(c))",
    "r = c.index({x}, {i})",
    "r = c < type(c)({xs}), c == c.copy()",
]


@seeded
@given(steps(*SEQUENCE_STEPS, "r = c.pop({i})", "c.sort()", x=small, i=small, xs=smalls, max_size=15))
def test_list_operations(program):
    assert_same_steps("c = [1, 2, 3]", program)


DEQUE_STEPS = ["c.appendleft({x})", "c.extendleft({xs})", "c.rotate({i})", "r = c.popleft()", "r = c + c"]


@seeded
@given(st.none() | st.integers(0, 7), steps(*SEQUENCE_STEPS, *DEQUE_STEPS, x=small, i=small, xs=smalls, max_size=15))
def test_deque_operations(limit, program):
    assert_same_steps(f"from collections import deque\nc = deque([1, 2, 3], {limit})", program)


@seeded
@given(
    steps(
        "c[{k}] = {n}",
        "del c[{k}]",
        "r = c.pop({k}, None), c.get({k}), c.setdefault({k}, {n})",
        "r = c.popitem()",
        "r = c.pop(next(iter(c)))",
        "c.update((k * 1024, k) for k in range({n}))",
        "r = [c.pop(k * 1024, 0) for k in range({n})].count(0)",
        "r = c; c = c.copy(); c[{k}] = 0",
        "c = {{{k}: 1}} | c",
        "r = list(reversed(c.items()))[:3], len(c), c == dict(c.items())",
        k=small | st.sampled_from(["'a'", "'b'", "(1, 2)", "1.0", "2**61 - 1", "None"]),
        n=st.integers(0, 120),
        max_size=15,
    )
)
def test_dict_operations(program):
    assert_same_steps("c = {'a': 1, 'b': 2}", program)


SET_STEPS = [
    "c.add({x})",
    "c.discard({x})",
    "r = c.pop()",
    "c.update({other})",
    "c.difference_update({other})",
    "c.intersection_update(list(c)[::2] + {xs})",
    "c.symmetric_difference_update({other})",
    "c -= set(list(c)[::3])",
    "c = c.copy()",
    "c = set({other})",
    "r = c.union({other}), c.difference({other}), c.symmetric_difference({other})",
    "r = c.intersection({other}), c & set(list(c)[1:]), frozenset(c), hash(frozenset(c))",
    "r = dict.fromkeys({xs}).keys() | c, dict.fromkeys(c).keys() - {xs}, c & dict.fromkeys({xs}).keys()",
]
member_lists = st.lists(members, max_size=12) | st.builds(
    lambda n, k: list(range(0, n * k, k)), st.integers(0, 40), st.integers(1, 70)
)
operands = st.builds(str.format, st.sampled_from(["{}", "set({})", "dict.fromkeys({})"]), member_lists)


@pytest.mark.skipif(sys.version_info < (3, 14), reason="the order of some results changed")
@seeded
@given(steps(*SET_STEPS, x=members, xs=member_lists, other=operands, max_size=12))
def test_set_order(program):
    assert_same_steps("c = set()", program)


@pytest.mark.skipif(sys.version_info < (3, 14), reason="the compiler's order changed")
@seeded
@given(st.lists(members, min_size=1, max_size=40))
def test_order_of_set_displays(items):
    assert_same(f"print({{{', '.join(map(repr, items))}}})")


texts = st.builds(str.__add__, st.sampled_from(["", "prefix!", "a much longer prefix"]), st.text("ab\0é😀", max_size=3))
sortable = st.sampled_from(
    [
        small,
        numbers | st.booleans(),
        st.integers(-(2**63), 2**63 - 1),
        texts,
        st.tuples(small, texts, numbers),
        st.lists(st.integers(0, 2), max_size=3).map(tuple),
        st.tuples(texts, smalls),
    ]
)


@seeded
@given(sortable.flatmap(lambda keys: st.lists(keys, min_size=1, max_size=20)), st.integers(0, 400), st.integers(1, 50))
def test_sorting(pool, length, stride):
    assert_same(
        f"pool = {pool}\n"
        f"keys = [pool[n * n // {stride} % len(pool)] for n in range({length})]\n"
        "for reverse in False, True:\n"
        "    print(sorted(range(len(keys)), key=keys.__getitem__, reverse=reverse))\n"
        "print(sorted(pool), min(pool), max(pool))\n"
        "import heapq\n"
        f"print(heapq.nsmallest({stride}, range(len(keys)), keys.__getitem__), heapq.nlargest(3, keys))"
    )


@pytest.mark.skipif(sys.version_info < (3, 13), reason="runs were found differently")
@seeded
@given(st.lists(st.integers(0, 5).map(str) | st.just("float('nan')"), max_size=63))
def test_short_sorts_with_nan(items):
    assert_same(f"items = [{', '.join(items)}]\nprint(sorted(items), sorted(items, reverse=True))")


@pytest.mark.skipif(sys.version_info < (3, 14), reason="sums were compensated differently")
@seeded
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False) | numbers, max_size=12))
def test_sums(items):
    assert_same(f"items = {items}\nprint(sum(items), sum(iter(items), 0.5))")


@seeded
@given(
    steps(
        "heappush(c, {x})",
        "r = heappop(c)",
        "r = heapreplace(c, {x})",
        "r = heappushpop(c, {x})",
        "c += {xs}; heapify(c)",
        "r = list(merge(sorted(c), sorted({xs})))",
        x=small | small.map(float),
        xs=smalls,
    )
)
def test_heap_layout(program):
    assert_same_steps("from heapq import heapify, heappop, heappush, heappushpop, heapreplace, merge\nc = []", program)


@seeded
@given(st.integers(0, 5), st.integers(0, 4), st.tuples(*[st.none() | st.integers(0, 7)] * 3))
def test_itertools(length, size, cut):
    assert_same_steps(
        f"import itertools as it\nc = range({length})",
        [
            f"r = list(it.permutations(c, {size}))",
            f"r = list(it.combinations(c, {size})), list(it.combinations_with_replacement(c, {size}))",
            f"r = list(it.product(c[:2], c[3:], repeat={size}))",
            f"rest = iter(range(9)); r = list(it.islice(rest, *{cut})), list(rest)",
        ],
    )
