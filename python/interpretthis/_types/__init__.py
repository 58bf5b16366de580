"""Checks a script's types with Astral's ty, and keeps only what would fail when it runs."""

from __future__ import annotations

import time
from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from .._records import Problem
from .._tool import Tool, pack
from .checker import CheckerGaveUp, diagnose, find_checker
from .findings import Findings
from .functions import diagnose_through_functions
from .stubs import Stubs

if TYPE_CHECKING:
    from .._interpreter import Interpreter

DEADLINE_SECONDS = 5.0
_MAX_PROBLEMS = 100


def with_type_problems(
    problems: list[Problem], interpreter: Interpreter, code: str, variables: Iterable[str], tools: dict[str, Tool]
) -> list[Problem]:
    """`problems` are those that need no types."""
    checker = find_checker()
    if any(problem.kind in ("syntax", "limit") for problem in problems):
        return problems
    stubs = Stubs(tools, interpreter._converters or {})
    outline = interpreter._session.outline(code, pack(tools), stubs.class_names)
    assert outline is not None
    stubs.add_variables(
        interpreter._session.variable_types(stubs.class_names) + _types_of(interpreter, variables, stubs)
    )
    try:
        check = partial(diagnose, checker, time.monotonic() + DEADLINE_SECONDS)
        problems = problems + Findings(stubs, outline).among(diagnose_through_functions(check, outline, stubs))
    except CheckerGaveUp:
        message = f"the types could not be checked within {DEADLINE_SECONDS:g} seconds and the checker's memory"
        problems = [*problems, Problem(kind="limit", message=message, line=1, column=1)]

    def is_excused(problem: Problem) -> bool:
        if problem.kind == "limit" or (problem.kind == "security" and interpreter.config.strict):
            return False
        is_guarded = any(start <= (problem.line, problem.column) < end for start, end in guarded)
        return is_guarded or (problem.kind == "name" and outline.is_reflective)

    guarded = outline.guarded
    return sorted((each for each in problems if not is_excused(each)), key=lambda it: (it.line, it.column))[
        :_MAX_PROBLEMS
    ]


def _types_of(interpreter: Interpreter, variables: Iterable[str], stubs: Stubs) -> str:
    """Those of the variables that the run will be given."""
    if not variables:
        return ""
    trial = interpreter._trial_with(variables if isinstance(variables, Mapping) else dict.fromkeys(variables))
    return trial._session.variable_types(stubs.class_names).replace("_Record", "_RecordGiven")
