"""A run whose calls overlap, or that pauses at each, prints, raises and leaves what a plain run does."""

import pytest
from overlap_fragments import make_program
from overlap_programs import check, script_program
from script_suite import ROOT, tools_for

SCRIPTS = sorted((ROOT / "agent").glob("*.py"))[::3]
NEVER, SOMETIMES = 0, 7


@pytest.mark.parametrize("failure_odds", [NEVER, SOMETIMES])
@pytest.mark.parametrize("seed", range(20))
def test_a_random_program_overlaps_unnoticed(seed, failure_odds):
    check(make_program(seed), failure_odds, parallelizable=True)


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_a_script_overlaps_unnoticed(script):
    check(script_program(script, seed=0), SOMETIMES, tools_for(script), parallelizable=True)


@pytest.mark.parametrize("is_parallel", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_a_random_program_pauses_unnoticed(seed, is_parallel):
    check(make_program(seed, parts=4), SOMETIMES, parallelizable=is_parallel, requires_approval=True)
