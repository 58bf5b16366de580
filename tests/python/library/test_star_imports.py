"""`from module import *` binds no name that CPython would leave alone."""

import sys

import pytest

from interpretthis import Config, Interpreter

LENIENT = Config(strict=False)


@pytest.mark.parametrize(
    ("module", "name"),
    [("logging", "root"), ("collections", "abc"), ("calendar", "week"), ("typing", "T"), ("operator", "__add__")],
)
def test_a_name_outside_cpythons_all_is_readable_but_not_bound(module, name):
    code = f"import {module} as whole\n{name} = 'mine'\nfrom {module} import *\n{name}, whole.{name} != 'mine'"
    assert Interpreter(config=LENIENT).execute(code).check().value == ("mine", True)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_every_module_can_be_imported_so():
    for module in sorted(set(LENIENT._settings.modules()) - {"__future__"}):
        interpreter = Interpreter(config=LENIENT)
        interpreter.execute(f"from {module} import *").check()
        if sys.version_info[:2] == (3, 14):
            expected = {}
            exec(f"from {module} import *", expected)
            assert set(interpreter.state_keys()) <= set(expected), module
