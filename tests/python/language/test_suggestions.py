"""The report of a missing name or attribute says what to write. The message that the script sees stays CPython's."""

import pytest

from interpretthis import Interpreter

CART = "class Cart:\n    def __init__(self):\n        self.total = 0\n    def clear(self): ...\n    def show(self):\n"


@pytest.mark.parametrize(
    ("code", "ending"),
    [
        ("true", "Did you mean: 'True'?"),
        ("false", "Did you mean: 'False'?"),
        ("null", "Did you mean: 'None'?"),
        (CART + "        total\nCart().show()", "Did you mean: 'self.total'?"),
        (CART + "        clear(lambda: self)\nCart().show()", "Did you mean: 'self.clear'?"),
        (CART + "        weight\nCart().show()", "name 'weight' is not defined"),
        ("{'price': 1}.price", "It has that key: write x['price']"),
        ("{'price': 1}.weight", "has no attribute 'weight'"),
        ("[].push(1)", "Write x.append(item)"),
        ("set().append(1)", "Write x.add(item)"),
        ("'a'.length", "Write len(x)"),
        ("['a'].join(',')", "Write separator.join(x)"),
    ],
)
def test_suggestion(code, ending):
    assert Interpreter().execute(code).traceback.rstrip().endswith(ending)


def test_the_script_sees_no_suggestion():
    result = Interpreter().execute("try:\n    [].push(1)\nexcept AttributeError as error:\n    print(error)")
    assert result.stdout == "'list' object has no attribute 'push'\n"
