"""Installed packages print in the sandbox what they print on the host. tests/packages/ runs their own tests."""

import contextlib
import io
from pathlib import Path

import pytest

from interpretthis import Config, Interpreter

SCRIPTS = sorted(Path(__file__).parents[2].glob("fixtures/package_scripts/use_*.py"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_a_package_works_as_on_the_host_and_after_a_checkpoint(script):
    source, options = script.read_text(encoding="utf-8"), {"config": Config.agent(), "packages": [script.stem[4:]]}
    # It writes each sheet to a temporary file.
    options |= {"files": {}} if script.stem == "use_openpyxl" else {}
    with contextlib.redirect_stdout(io.StringIO()) as expected:
        exec(source, {"__name__": "__main__"})
    first, second = Interpreter(**options), Interpreter(**options)
    assert first.execute(source).check().stdout == expected.getvalue() != ""
    second.import_state(first.export_state())
    assert second.execute(source).check().stdout == expected.getvalue()


def test_sympy_works_for_a_strict_script_within_the_default_limits():
    result = Interpreter(packages=["sympy"]).execute("import sympy\nstr(sympy.sqrt(8))").check()
    assert result.value == "2*sqrt(2)" and result.usage.peak_memory_bytes < Config().max_memory_bytes / 4


def test_backports_of_typing_build_on_the_librarys():
    code = """
from typing_extensions import ReadOnly, Required, TypedDict, TypeVar, get_type_hints
class Row(TypedDict, total=False, closed=True):
    id: Required[int]
    next: ReadOnly["Row"]
sorted(Row.__required_keys__), get_type_hints(Row)["next"] is Row, TypeVar("T", default=1).__default__
"""
    value = Interpreter(config=Config.agent(), packages=["typing_extensions"]).execute(code).check().value
    assert value == (["id"], True, 1)


def test_the_hosts_doctest_runs_a_scripts_examples():
    code = 'import doctest\ndef f(): """\n>>> 1 + 1\n2\n>>> _ + 1\n4\n"""\ntuple(doctest.testmod())'
    result = Interpreter(config=Config.agent(), packages=["doctest"]).execute(code).check()
    assert result.value == (1, 2) and "Got:\n    3" in result.stdout
