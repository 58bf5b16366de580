"""Nothing that a script does shows in another interpreter, or stays in the process."""

import subprocess
import sys
from pathlib import Path

import pytest

from interpretthis import Config, Interpreter

LAX = Config(strict=False, max_operations=10**8, random_seed=1)
MODULES = [name for name in LAX._settings.modules() if name != "__future__"]

MEMBERS = f"""
import {", ".join(MODULES)}
def members(owner):
    found = []
    for name in dir(owner):
        try:
            found.append((owner, name, getattr(owner, name)))
        except Exception:
            pass
    return found
everything = [entry for module in [{", ".join(MODULES)}] for entry in members(module)]
classes = [value for _, _, value in everything if isinstance(value, type)] + [int, str, object, type, Exception]
everything += [(owner, name, value) for owner in classes for name, value in vars(owner).items()]
"""

SURVEY = """
def summary(value):
    if type(value) in (dict, list, set):
        return len(value)
    return type(value).__name__, repr(getattr(value, '__defaults__', None))[:20].partition(' at ')[0]
[(name, summary(value)) for _, name, value in everything]
"""

VANDAL = """
changes = 0
for owner, name, value in everything:
    for change in (
        lambda: type(value) in (dict, list, set) and value.clear(),
        lambda: setattr(value, '__defaults__', ('spoilt',)),
        lambda: name.startswith('__') or setattr(owner, name, None),
    ):
        try:
            changes += change() is None
        except Exception:
            pass
changes
"""


def test_a_script_that_spoils_every_module_and_class_spoils_only_its_own():
    bystander = Interpreter(config=LAX)
    before = bystander.execute(MEMBERS + SURVEY).check().value
    vandal = Interpreter(config=LAX)
    assert vandal.execute(MEMBERS + VANDAL).check().value > 2000
    assert vandal.execute("json.dumps, math.pi").check().value == (None, None)
    assert bystander.execute(MEMBERS + SURVEY).check().value == before
    assert Interpreter(config=LAX).execute(MEMBERS + SURVEY).check().value == before


@pytest.mark.parametrize(
    ("change", "question"),
    [
        ("import decimal\ndecimal.getcontext().prec = 3", "import decimal\ndecimal.getcontext().prec"),
        ("import decimal\ndecimal.DefaultContext.prec = 3", "import decimal\ndecimal.Context().prec"),
        ("import csv\ncsv.register_dialect('own')", "import csv\ncsv.list_dialects()"),
        ("import csv\ncsv.field_size_limit(3)", "import csv\ncsv.field_size_limit()"),
        ("import random\nrandom.seed(5)", "import random\nrandom.random()"),
        ("import logging\nlogging.disable()", "import logging\nlogging.getLogger().isEnabledFor(50)"),
        ("import numbers\nnumbers.Real.register(str)", "import numbers\nisinstance('', numbers.Real)"),
        ("import calendar\ncalendar.setfirstweekday(3)", "import calendar\ncalendar.firstweekday()"),
        ("len = abs", "repr(len)"),
    ],
)
def test_the_state_inside_a_module_is_per_interpreter(change, question):
    def answer(interpreter):
        return interpreter.execute(question).check().value

    before = answer(Interpreter(config=LAX))
    changed = Interpreter(config=LAX)
    changed.execute(change).check()
    assert answer(Interpreter(config=LAX)) == before != answer(changed)


@pytest.mark.skipif(sys.platform == "win32", reason="it reads the peak memory with `resource`")
def test_many_runs_and_many_interpreters_leave_the_process_flat():
    soak = Path(__file__).parents[2] / "runaways" / "soak.py"
    done = subprocess.run([sys.executable, soak, "--count", "20000"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
