"""Every script prints what CPython printed, though it moves to a new interpreter after each top-level statement."""

import re

import pytest
from script_suite import SCRIPTS, config_for, name_of, tools_for

from interpretthis import Interpreter

CONTINUATION = re.compile(r"[\s#)\]}]|(?:elif|else|except|finally)\b|$")
FUTURE = re.compile(r"^from __future__ import .*", re.MULTILINE)
# `exit()` ends only the run that calls it, and `sys.stdout` is redirected only until then.
OF_ONE_RUN = ("preset/long_loops", "preset/sys_module")


def statements(source):
    """Each top-level statement, on the lines that it had. Only the sandbox is sure to know the script's syntax."""
    lines, start, parser = source.split("\n"), 0, Interpreter()
    future = FUTURE.search(source)
    for end in range(1, len(lines) + 1):
        if end < len(lines) and CONTINUATION.match(lines[end]):
            continue
        before = future[0] if future and start > source.count("\n", 0, future.start()) else ""
        # A trailing expression would be converted, which can run script code.
        code = before + "\n" * start + "\n".join(lines[start:end]) + "\npass"
        if end == len(lines) or not any(problem.kind == "syntax" for problem in parser.validate(code)):
            yield code
            start = end


def test_the_statements_are_found():
    source = "@d\ndef f():\n    '''\nx\n'''\nif a:\n    pass\nelse:\n    pass\nb = [\n1]\n"
    assert [code.strip().split()[0] for code in statements(source)] == ["@d", "if", "b"]


@pytest.mark.parametrize("script", [script for script in SCRIPTS if name_of(script) not in OF_ONE_RUN], ids=name_of)
def test_split_script(script):
    interpreter, stdout = Interpreter(tools=tools_for(script), config=config_for(script)), ""
    for code in statements(script.read_text(encoding="utf-8")):
        result = interpreter.execute(code)
        assert result.ok, result.traceback
        stdout += result.stdout
        state, interpreter = interpreter.export_state(), Interpreter(tools=tools_for(script), config=config_for(script))
        interpreter.import_state(state)
    assert stdout == script.with_suffix(".out").read_bytes().decode()
