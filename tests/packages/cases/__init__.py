"""Runs one doctest or one test of a package. The same code runs under CPython and, mounted, in the sandbox."""

import contextlib
import importlib
import inspect
import io
import itertools
import sys
import traceback
import unittest
import warnings
from pathlib import Path

from . import small_pytest

sys.modules["pytest"] = small_pytest

# A test with more rows of parameters runs this many, evenly spread.
MOST_ROWS = 40


def run_examples(module, prelude, sources):
    """What each example of a docstring prints, and the name of the exception that ends it, if any."""
    variables = dict(vars(importlib.import_module(module)))
    exec(prelude, variables)
    outcomes = []
    for source in sources:
        output, raised = io.StringIO(), None
        with contextlib.redirect_stdout(output), warnings.catch_warnings(action="ignore"):
            try:
                exec(compile(source, "<doctest>", "single"), variables)
            except Exception as error:
                raised = [type(error).__name__, traceback.format_exc(-4)]
        outcomes.append([output.getvalue(), raised])
    return outcomes


def tests_in(module):
    found = []
    for name, value in vars(importlib.import_module(module)).items():
        if isinstance(value, type) and (name.startswith("Test") or issubclass(value, unittest.TestCase)):
            found += [f"{name}.{method}" for method in dir(value) if method.startswith("test")]
        elif name.startswith("test") and inspect.isfunction(value):
            found.append(name)
    return found


def run_test(module, name):
    """None if it passes, and else why not."""
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        try:
            _run_test(importlib.import_module(module), *name.rpartition(".")[::2])
        except (Exception, small_pytest.Outcome):
            return traceback.format_exc(-5)
    return None


def _run_test(module, class_name, name):
    owner = getattr(module, class_name) if class_name else module
    test = getattr(owner, name)
    marks = [mark for each in (module, *[owner] * bool(class_name), test) for mark in small_pytest.marks_of(each)]
    if getattr(test, "_slow", False) or any(mark.leaves_out() for mark in marks):
        small_pytest.skip()
    if class_name and issubclass(owner, unittest.TestCase):
        return unittest.TestSuite([owner(name)]).debug()
    if hasattr(test, "unittest"):
        return _run_on_files(test, Path(module.__file__).with_name("data"))
    rows = list(itertools.product(*[mark.rows() for mark in marks if mark.name == "parametrize"]))
    if class_name and hasattr(owner, "setup_class"):
        owner.setup_class(*[owner] * inspect.isfunction(vars(owner).get("setup_class")))
    for row in rows[:: 1 + len(rows) // MOST_ROWS]:
        holder = owner() if class_name else module
        with contextlib.ExitStack() as stack:
            if class_name and hasattr(holder, "setup_method"):
                holder.setup_method(*[None] * len(inspect.signature(holder.setup_method).parameters))
            given = {key: value for part in row for key, value in part.items()}
            small_pytest.Fixtures([holder, module, *_settings_of(module)], given, stack).call(getattr(holder, name))


def _run_on_files(test, directory):
    """PyYAML's tests list the endings of the data files that they take."""
    endings, names = test.unittest if isinstance(test.unittest, list) else [], {it.name for it in directory.iterdir()}
    stems = sorted({name.rpartition(".")[0] for name in names}) if endings else [""]
    for stem in stems:
        is_skipped = any(stem + ending in names for ending in getattr(test, "skip", ()))
        if all(stem + ending in names for ending in endings) and not is_skipped:
            test(*[f"{directory}/{stem}{ending}" for ending in endings])


def _settings_of(module):
    try:
        return [importlib.import_module(f"{module.__package__}.conftest".lstrip("."))]
    except Exception:
        return []
