"""The reference solutions of HumanEval pass their own checks under the default limits."""

import pytest
from human_eval.data import read_problems

from interpretthis import Config, Interpreter, SecurityError

PROBLEMS = read_problems()
CALLS_EVAL = "HumanEval/160"


def run(name):
    problem = PROBLEMS[name]
    code = "{prompt}{canonical_solution}\n{test}\ncheck({entry_point})".format_map(problem)
    # Some checks draw random inputs.
    return Interpreter(config=Config(random_seed=0)).execute(code)


def test_the_set_is_whole():
    assert len(PROBLEMS) == 164


@pytest.mark.parametrize("name", [name for name in PROBLEMS if name != CALLS_EVAL])
def test_solution_passes_its_checks(name):
    result = run(name)
    assert result.ok, result.traceback


def test_the_solution_that_calls_eval_is_refused():
    error = run(CALLS_EVAL).error
    assert isinstance(error, SecurityError)
    assert "'eval'" in error.message
