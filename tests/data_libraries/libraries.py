"""The libraries whose interface the sandbox implements, and what the scripts in this folder share."""

import contextlib
import importlib
import inspect
import io
import signal
import sys
import tempfile
import warnings
from collections import Counter
from dataclasses import dataclass

from interpretthis import Config, Interpreter


@dataclass(frozen=True)
class Library:
    prelude: str  # What its docstrings take for granted. It also resets the library's settings.
    namespaces: str  # The modules and classes whose public names count.
    test_files: str  # The sample of its own tests, relative to the package.


LIBRARIES = {
    "numpy": Library(
        prelude="""
import numpy
import numpy as np
np.random.seed(0)
np.set_printoptions(8, 1000, 3, 75, False, "nan", "inf", None, "-", "maxprec", legacy=False)
np.seterr(all="warn", under="ignore")
np.polynomial.set_default_printstyle("unicode")
""",
        namespaces="""
            numpy numpy.ndarray numpy.dtype numpy.ufunc numpy.linalg numpy.fft numpy.random numpy.random.Generator
            numpy.random.RandomState numpy.strings numpy.char numpy.emath numpy.polynomial numpy.polynomial.polynomial
            numpy.polynomial.Polynomial numpy.polynomial.chebyshev numpy.polynomial.hermite
            numpy.polynomial.hermite_e numpy.polynomial.laguerre numpy.polynomial.legendre
            numpy.lib.stride_tricks numpy.testing numpy.typing numpy.exceptions
        """,
        test_files="""
            lib/tests/test_arraypad.py lib/tests/test_arraysetops.py lib/tests/test_function_base.py
            lib/tests/test_histograms.py lib/tests/test_index_tricks.py lib/tests/test_nanfunctions.py
            lib/tests/test_polynomial.py lib/tests/test_shape_base.py lib/tests/test_twodim_base.py
            lib/tests/test_type_check.py _core/tests/test_function_base.py _core/tests/test_shape_base.py
            _core/tests/test_indexing.py _core/tests/test_numeric.py polynomial/tests/test_polynomial.py
        """,
    ),
    "pandas": Library(
        prelude="""
import numpy as np
import pandas as pd
import pandas.testing as tm
np.random.seed(0)
""",
        namespaces="""
            pandas pandas.DataFrame pandas.Series pandas.Series.str pandas.Series.dt pandas.Series.cat pandas.Index
            pandas.MultiIndex pandas.DatetimeIndex pandas.Categorical pandas.Timestamp pandas.Timedelta pandas.Period
            pandas.api.typing.DataFrameGroupBy pandas.api.typing.SeriesGroupBy pandas.api.typing.Rolling
            pandas.api.typing.Expanding pandas.api.typing.ExponentialMovingWindow pandas.api.typing.Resampler
            pandas.api.types
        """,
        test_files="""
            tests/frame/methods/test_drop_duplicates.py tests/frame/methods/test_sort_values.py
            tests/series/methods/test_value_counts.py tests/reshape/test_melt.py tests/reshape/test_crosstab.py
            tests/frame/methods/test_fillna.py tests/frame/methods/test_rank.py tests/series/methods/test_replace.py
            tests/frame/test_reductions.py tests/apply/test_frame_apply.py tests/indexing/test_loc.py
            tests/io/formats/test_to_string.py tests/groupby/test_groupby.py tests/reshape/merge/test_merge.py
            tests/reshape/test_pivot.py tests/strings/test_strings.py tests/window/test_rolling.py
            tests/tools/test_to_datetime.py tests/tools/test_to_numeric.py tests/resample/test_resample_api.py
        """,
    ),
}

# For a class that the sandbox reaches only through an instance: an expression that gives one, or several if their
# members differ.
INSTANCES = {
    "pandas.Series.str": "pd.Series(['a']).str",
    "pandas.Series.dt": "*[pd.Series([one]).dt for one in (pd.Timestamp(0), pd.Timedelta(0), pd.Period('2020'))]",
    "pandas.Series.cat": "pd.Series(['a'], dtype='category').cat",
    "pandas.api.typing.DataFrameGroupBy": "pd.DataFrame({'a': [1], 'b': [1]}).groupby('a')",
    "pandas.api.typing.SeriesGroupBy": "pd.Series([1]).groupby([1])",
    "pandas.api.typing.Rolling": "pd.Series([1]).rolling(1)",
    "pandas.api.typing.Expanding": "pd.Series([1]).expanding()",
    "pandas.api.typing.ExponentialMovingWindow": "pd.Series([1]).ewm(1)",
    "pandas.api.typing.Resampler": "pd.Series([1], pd.to_datetime(['2020-01-01'])).resample('D')",
}

# A name is lacking if reading it fails for that reason.
PROBE = """
def offered(holder, name):
    try:
        getattr(holder, name)
    except (NotImplementedError, AttributeError, ImportError):
        return False
    except Exception:
        pass
    return True
"""


def sandbox(**options):
    config = Config(
        strict=False,
        max_execution_time=20,
        max_operations=10**9,
        max_while_iterations=None,
        max_memory_bytes=512 << 20,
        max_stdout_bytes=16 << 20,
    )
    return Interpreter(config=config, files={}, **options)


def real_object(path):
    parts = path.split(".")
    found = importlib.import_module(parts[0])
    for part in parts[1:]:
        found = getattr(found, part)
    return found


def public_names(namespace):
    holder = real_object(namespace)
    names = getattr(holder, "__all__", None) if inspect.ismodule(holder) else None
    return sorted({name for name in names or dir(holder) if not name.startswith("_")})


def offered_names(library, namespace):
    """Those of the real namespace's public names that the sandbox has."""
    interpreter = sandbox()
    interpreter.execute(f"import {library}\n{LIBRARIES[library].prelude}{PROBE}").check()
    holder = INSTANCES.get(namespace, namespace)
    source = f"holders = [{holder}]\nfound = [name for name in names if any(offered(one, name) for one in holders)]"
    result = interpreter.execute(source, {"names": public_names(namespace)})
    return interpreter.get_variable("found") if result.ok else []


def _refuse_the_outside(event, arguments):
    if event.startswith(("socket.", "subprocess.", "webbrowser.", "os.system", "os.exec", "os.posix_spawn")):
        raise ImportError(f"{event} is out of scope")


def _time_out(number, frame):
    raise TimeoutError


def confine():
    """From now on, the real library's examples and tests reach no network and start no process."""
    sys.addaudithook(_refuse_the_outside)
    signal.signal(signal.SIGALRM, _time_out)


@contextlib.contextmanager
def scratch_folder():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), warnings.catch_warnings():
        yield


def run_real(source, variables):
    """What the source prints under CPython, and the exception that ended it, or None."""
    printed, error = io.StringIO(), None
    signal.alarm(20)
    try:
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(io.StringIO()):
            exec(source, variables)
    except (Exception, SystemExit) as caught:
        error = caught
    finally:
        signal.alarm(0)
    return printed.getvalue(), error


def print_totals(counts: Counter, order):
    total = sum(counts[verdict] for verdict in order)
    for verdict in order:
        print(f"{verdict:10} {counts[verdict]:6}  {counts[verdict] / max(total, 1):6.1%}")
    print(f"{'in scope':10} {total:6}, and {sum(counts.values()) - total} out of scope")
