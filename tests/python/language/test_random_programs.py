"""Random whole programs print what the host's CPython prints. LANGUAGE_PROGRAMS sets how many are run."""

import contextlib
import io
import os
import warnings

import pytest
from language_programs import make_program

from interpretthis import Interpreter, SandboxSyntaxError

BATCHES = 10
PER_BATCH = int(os.environ.get("LANGUAGE_PROGRAMS", "150")) // BATCHES


def cpython_output(source):
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()) as stdout:
        exec(source, {"__name__": "__main__"})
    return stdout.getvalue()


@pytest.mark.parametrize("batch", range(BATCHES))
def test_programs_match_cpython(batch):
    for seed in range(batch * PER_BATCH, (batch + 1) * PER_BATCH):
        source = make_program(seed)
        result = Interpreter().execute(source)
        try:
            expected = cpython_output(source)
        except SyntaxError:
            assert isinstance(result.error, SandboxSyntaxError), f"seed {seed}"
        else:
            assert (result.error, result.stdout) == (None, expected), f"seed {seed}"
