"""Evaluates expressions with the sandbox's numpy and with the host's, and compares all that a script could see."""

import contextlib
import io
import re

from interpretthis import Config, Interpreter

PRELUDE = """
import warnings
import numpy as np

def parts(value):
    if isinstance(value, np.ndarray):
        layout = value.size > 1 and (value.flags.c_contiguous, value.flags.f_contiguous)
        return "array", str(value.dtype), value.shape, layout, value.tolist()
    if isinstance(value, (tuple, list)):
        return [parts(item) for item in value]
    return repr(value)

def observe(compute):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            seen = parts(compute())
        except Exception as error:
            name = [kind.__name__ for kind in type(error).__mro__ if kind.__module__ == "builtins"][0]
            print("raises", name, "|", repr(str(error)))
            return
    print(repr(seen), "|", sorted({str(it.message) for it in caught if it.category is not DeprecationWarning}))

def after(array, change):
    change(array)
    return array
"""

_FLOAT = re.compile(r"\d+\.\d*(?:e[-+]?\d+)?|\d+e[-+]?\d+")


def _is_close(ours, theirs, tolerance):
    """Whether two lines differ at most in the last digits of their floats."""
    pairs = zip(_FLOAT.findall(ours), _FLOAT.findall(theirs), strict=False)
    return _FLOAT.sub("", ours) == _FLOAT.sub("", theirs) and all(
        abs(float(left) - float(right)) <= tolerance * float(right) for left, right in pairs
    )


def outcomes(expressions, setup):
    """Each expression with our line and numpy's. A line is the result, a bar, and the warnings or the error's text."""
    source = PRELUDE + setup + "\n" + "".join(f"observe(lambda: {expression})\n" for expression in expressions)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(source, {})
    config = Config.agent(max_stdout_bytes=1 << 28, max_source_bytes=1 << 26, max_operations=1 << 40)
    result = Interpreter(config=config).execute(source)
    assert result.ok, (expressions[min(result.stdout.count("\n"), len(expressions) - 1)], result.error.traceback)
    return zip(expressions, result.stdout.splitlines(), printed.getvalue().splitlines(), strict=True)


def differences(expressions, setup="", *, exact=True, wording=False, layout=True):
    """Those that give another result or class of error. We may raise NotImplementedError for a dtype that we lack."""
    found = []
    for expression, *lines in outcomes(list(expressions), setup):
        ours, theirs = lines if wording else (line.rpartition(" | ")[0] for line in lines)
        if not layout:
            ours, theirs = (re.sub(r"\((True|False), (True|False)\)", "", line) for line in (ours, theirs))
        is_lacking = lines[0].startswith("raises NotImplementedError") and re.search("float16|complex64", lines[0])
        tolerance = 1e-5 if "float32" in theirs else 1e-13
        if ours != theirs and not is_lacking and (exact or not _is_close(ours, theirs, tolerance)):
            found.append(f"{expression}\n    ours:  {ours[:400]}\n    numpy: {theirs[:400]}")
    return found
