"""The code_exec tool: its arguments and its approval."""

import pytest
from sandbox_support import docker_calls, stand_in

from interpretthis import Interpreter
from interpretthis.tools import code_exec


@stand_in
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        *[
            (f"'', {{{name!r}: ''}}", "is not a plain relative path")
            for name in ("../up", "/abs", "a/../../b", "", ".", "a//b", "a/", "a\\b", "a\0")
        ],
        ("'', {'__main__.py': ''}", "is where the code is put"),
        ("'', {'a': '', 'a/b/c': ''}", "'a' cannot be both a file and a directory"),
        ("'', {'a' * 256: ''}", "longer than 255 bytes"),
        ("'', {str(n): '' for n in range(1001)}", "more than 1,000 files"),
        ("'', {'a': bytes(70_000)}", "take more than 65,536 bytes"),
        ("'#' * 70_000", "take more than 65,536 bytes"),
        ("'', {'a': 1}", "expected str | bytes, not int"),
        ("'', {1: ''}", "expected str, not int"),
        ("'', ['a']", "expected dict, not list"),
        ("None", "expected str, not None"),
    ],
)
def test_bad_arguments_start_nothing(make, tmp_path, arguments, message):
    tool = code_exec(make(max_scratch_bytes=65536), requires_approval=False)
    assert message in str(Interpreter(tools={"code_exec": tool}).execute(f"code_exec({arguments})").error)
    assert not (tmp_path / "calls").exists()


@stand_in
def test_every_call_waits_for_approval(make, tmp_path):
    tools = {"code_exec": code_exec(make())}
    first = Interpreter(tools=tools)
    paused = first.execute("[code_exec(f'print({n})')['stdout'] for n in (1, 2)]")
    assert paused.pending.arguments == {"code": "print(1)"}
    assert not (tmp_path / "calls").exists()
    second = Interpreter(tools=tools)
    second.import_state(first.export_state())
    paused = second.resume(paused.pending.id)
    assert [call[0] for call in docker_calls(tmp_path)] == ["run", "rm"]
    assert second.resume(paused.pending.id).check().value == ["1\n", "2\n"]


@stand_in
def test_a_refused_call_starts_nothing(make, tmp_path):
    interpreter = Interpreter(tools={"code_exec": code_exec(make())}, approver=lambda call: False)
    assert interpreter.execute("code_exec('print(1)')").error.type_name == "PermissionError"
    assert not (tmp_path / "calls").exists()


def test_a_sandbox_of_the_host_s_own_gets_bytes():
    class Echo:
        async def run(self, code, files):
            return {"stdout": repr((code, files)), "stderr": "", "exit_code": 0, "timed_out": False, "truncated": False}

    interpreter = Interpreter(tools={"code_exec": code_exec(Echo())}, approver=lambda call: True)
    assert interpreter.execute("code_exec('c', {'f': 'é'})['stdout']").value == repr(("c", {"f": "é".encode()}))
