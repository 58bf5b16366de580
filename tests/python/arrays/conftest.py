"""What the tests of numpy and pandas have in common."""

import pytest

from interpretthis import Interpreter


@pytest.fixture(scope="module")
def both(request):
    """An interpreter and the host's variables, each after running the test module's `PRELUDE`."""
    interpreter, variables = Interpreter(), {}
    interpreter.execute(request.module.PRELUDE).check()
    exec(request.module.PRELUDE, variables)
    return interpreter, variables
