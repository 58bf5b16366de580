"""Every script prints what CPython printed, also when garbage is collected at every allocation."""

import pytest
from script_suite import SCRIPTS, name_of, tools_for

from interpretthis import Interpreter


@pytest.mark.parametrize("collector", ["normal", "stress"])
@pytest.mark.parametrize("script", SCRIPTS, ids=name_of)
def test_script(script, collector):
    interpreter = Interpreter(tools=tools_for(script))
    if collector == "stress":
        interpreter._stress_collector()
    result = interpreter.execute(script.read_text(encoding="utf-8"))
    assert result.ok, result.traceback
    assert result.stdout == script.with_suffix(".out").read_bytes().decode()
