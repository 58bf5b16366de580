"""What the Python surface of numpy lacks fails by name, and what a script can hold of it survives a checkpoint."""

import pytest

from interpretthis import Interpreter


def run(source, **options):
    return Interpreter(**options).execute("import numpy as np\n" + source)


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("np.matrix", "numpy.matrix"),
        ("np.arange(3).dumps()", "ndarray.dumps"),
        ("np.r_['r', 1, 2]", "numpy.matrix"),
        ("np.char.chararray", "numpy.char.chararray"),
        ("np.set_printoptions(legacy='1.13')", "legacy='1.13'"),
        ("np.interp(2, [1, 4, 3], [1, 2, 3])", "xp do not increase"),
        ("np.nditer([1], ['external_loop'])", "external_loop"),
        ("np.genfromtxt(['a b', '1 2'], names=True)", "`names`"),
        ("np.genfromtxt(['a 1'], dtype=None)", "different types"),
        ("np.genfromtxt(['1 2'], converters={0: int})", "different types"),
        ("np.load('a.npy', mmap_mode='r')", "mmap_mode"),
        ("np.datetime_as_string(np.datetime64('2020'), timezone='local')", "time zone"),
        ("class Unit: __array_function__ = print\nnp.sum(Unit())", "__array_function__"),
        ("class Image: __array_interface__ = {}\nnp.array(Image())", "__array_interface__"),
        ("class Tagged: __array_wrap__ = print\nnp.sqrt(Tagged())", "__array_wrap__"),
        ("np.array([0, 255], np.uint8).view(bool)", "astype(bool)"),
        ("np.frombuffer(b'a', bool)", "astype(bool)"),
        ("np.loadtxt('a.csv')", "no file system"),
        ("np.save('a', [1])", "no file system"),
    ],
)
def test_a_gap_is_named(source, named):
    last_line = run(source).traceback.splitlines()[-1]
    assert last_line.startswith("NotImplementedError") and named in last_line


@pytest.mark.parametrize(("name", "advice"), [("NaN", "np.nan"), ("float", "`float`"), ("trapz", "np.trapezoid")])
def test_a_removed_name_has_advice(name, advice):
    traceback = run(f"np.{name}").traceback
    assert "AttributeError" in traceback and advice in traceback


# Older releases of numpy wrap around, so the host's is no reference for these.
@pytest.mark.parametrize(
    "source", ["long + long", "-long - long", "long * 4", "np.datetime64(2**62, 's') + long", "long.repeat(3).sum()"]
)
def test_times_do_not_wrap_around(source):
    assert run(f"long = np.timedelta64(2**62, 's')\n{source}").error.type_name == "OverflowError"


def test_einsum_casts_a_lone_operand():
    assert run("np.einsum('ij->ji', [[1]], dtype=float).dtype.name").check().value == "float64"


def test_files():
    source = """
table = np.loadtxt("rain.csv", delimiter=",", skiprows=1, encoding="utf-8-sig")
np.savetxt("out.txt.gz", table * 2)
np.savez_compressed("both", table=table, doubled=np.loadtxt("out.txt.gz"))
np.load("both.npz")["doubled"].tolist()
"""
    result = run(source, files={"rain.csv": "\ufeffday,mm\r\n1, 0.5\r\n\r\n2,1e1 # wet\r\n"})
    assert result.check().value == [[2, 1], [4, 20]]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("np.set_printoptions(precision=2)", "np.array([1 / 3])"),
        ("x = np.printoptions(precision=2); x.__enter__()", "str(np.array([1 / 3])), x.__exit__(), np.array([1 / 3])"),
        ("x = np.ndindex(2, 2); next(x)", "list(x)"),
        ("x = np.ndenumerate([5, 6]); next(x)", "list(x)"),
        ("x = np.nditer(np.eye(2)[::-1]); next(x)", "list(x)"),
        ("x = np.broadcast([1, 2], 3); next(x)", "list(x)"),
        ("x = np.vectorize(lambda n: n * 2)", "x([1, 2])"),
        ("x = np.r_, np.mgrid, np.s_", "x[0][1:3], x[1][:2], x[2][::2]"),
        ("x = np.unique_counts([1, 1])", "x"),
        ("x = np.busdaycalendar('Mon', ['2024-01-01'])", "np.busday_count('2024-01', '2024-02', busdaycal=x)"),
        ("x = np.poly1d([1, 2], variable='t')", "str(x), x(3)"),
        ("x = np.polynomial.Legendre([1, 2], [0, 1]); np.polynomial.set_default_printstyle('ascii')", "str(x), x(3)"),
        ("x = np.polynomial.hermite.hermval", "x(2, [1, 2])"),
        ("x = np.testing.assert_raises(KeyError)", "x.__exit__(KeyError, KeyError(), None)"),
        ("x = np.typing.NDArray[np.int8]", "x"),
        ("import io; f = io.BytesIO(); np.savez(f, [1]); f.seek(0); x = np.load(f)", "x, x['arr_0']"),
    ],
)
def test_a_checkpoint_changes_nothing(before, after):
    first, second = Interpreter(), Interpreter()
    first.execute("import numpy as np\n" + before).check()
    second.import_state(first.export_state())
    source = f"print(repr(({after})))"
    assert second.execute(source).check().stdout == first.execute(source).check().stdout
