"""Runs or resumes one script on an interpreter."""

from .._errors import StateFormatError, build
from .._interpreter import Interpreter
from .._result import ExecutionResult
from ..stores._threads import off_loop
from . import _notices
from ._calls import Calls
from ._places import inside_script
from ._privacy import private_handles
from ._runs import add_notice
from ._script import Move, Script

# A run reports the other kinds itself before it does anything, or only if it gets there.
_REASONS_NOT_TO_RUN = ("type", "arguments", "name", "import")


def make(move: Move, calls: Calls, check_types: bool) -> ExecutionResult:
    interpreter, request = move
    with inside_script(), private_handles(calls.shown):
        if isinstance(request, Script):
            for each in request.setup:
                interpreter.execute(each.code, each.variables).check()
            if check_types and (refusal := _refusal(interpreter, request, calls)):
                return refusal
            return _with_advice(interpreter.execute(request.code, request.variables, tools=calls.tools), move)
        try:
            return interpreter.resume(request.question_id, error=request.refusal, tools=calls.tools)
        except StateFormatError:
            return _given_up(interpreter)


async def make_async(move: Move, calls: Calls, check_types: bool) -> ExecutionResult:
    interpreter, request = move
    with inside_script(), private_handles(calls.shown):
        if isinstance(request, Script):
            for each in request.setup:
                (await interpreter.execute_async(each.code, each.variables)).check()
            if check_types and (refusal := await off_loop(_refusal, interpreter, request, calls)):
                return refusal
            result = await interpreter.execute_async(request.code, request.variables, tools=calls.tools)
            return _with_advice(result, move)
        try:
            return await interpreter.resume_async(request.question_id, error=request.refusal, tools=calls.tools)
        except StateFormatError:
            return _given_up(interpreter)


def _refusal(interpreter: Interpreter, script: Script, calls: Calls) -> ExecutionResult | None:
    problems = interpreter.validate(script.code, script.variables or (), tools=calls.tools, types=True)
    if not (problems := [each for each in problems if each.kind in _REASONS_NOT_TO_RUN]):
        return None
    text, first = _notices.not_run(problems), problems[0]
    details = {"type_name": "TypeError", "message": first.message, "line": first.line, "traceback": text}
    result = interpreter.execute("", script.variables)
    result.error = result.error or build(["TypeError"], text.strip(), details)
    return result


def _with_advice(result: ExecutionResult, move: Move) -> ExecutionResult:
    interpreter, script = move
    assert isinstance(script, Script)
    is_silent = result.ok and result.value is None and not (result.stdout or result.stderr or result.finished)
    if is_silent and (name := interpreter._session.last_assigned(script.code)):
        add_notice(result, _notices.only_assigned(name))
    return result


def _given_up(interpreter: Interpreter) -> ExecutionResult:
    """The framework's call cannot stay open, so a script that does not get back to its pause ends as a failure."""
    interpreter.abandon()
    return interpreter.execute("raise RuntimeError('the tools have changed, so the approved call was not made')")
