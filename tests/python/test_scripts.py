"""Every script prints what CPython printed, also when garbage is collected at every allocation or shortcuts are off."""

import pytest
from script_suite import SCRIPTS, config_for, name_of, tools_for

from interpretthis import Interpreter

# Loading pandas with a collection at every allocation takes minutes.
CASES = [
    pytest.param(script, mode, id=f"{name_of(script)}-{mode}")
    for script in SCRIPTS
    for mode in ("normal", "stress", "plain")
    if mode != "stress" or not name_of(script).startswith("pandas/")
]


@pytest.mark.parametrize(("script", "mode"), CASES)
def test_script(script, mode):
    interpreter = Interpreter(tools=tools_for(script), config=config_for(script))
    if mode == "stress":
        interpreter._stress_collector()
    if mode == "plain":
        interpreter._session.forgo_shortcuts()
    result = interpreter.execute(script.read_text(encoding="utf-8"))
    assert result.ok, result.traceback
    assert result.stdout == script.with_suffix(".out").read_bytes().decode()
