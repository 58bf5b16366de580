"""Runs a rewritten file under the host's CPython, to learn what its tests are and which of them are in scope."""

import hashlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import types
import warnings
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "interpretthis", "regression")
SECONDS_PER_STEP = 5
SET_UP_MODULE = "setUpModule()"


def call_of(test):
    case, _, method = test.partition(".")
    return f"_harness.run(lambda: {case}, {method!r})"


def verdicts(shim, program, has_files):
    """Maps each "Class.method" to the reason why it is out of scope, or to None."""
    request = json.dumps([shim, [step.source for step in program.steps], program.classes, has_files])
    key = hashlib.sha256((sys.version + Path(__file__).read_text() + request).encode()).hexdigest()
    cached = CACHE / f"{key[:24]}.json"
    if not cached.exists():
        with tempfile.TemporaryDirectory() as scratch:
            answer = Path(scratch, "answer.json")
            command = [sys.executable, __file__, answer]
            child = subprocess.run(command, input=request.encode(), cwd=scratch, capture_output=True)
            if child.returncode:
                raise SystemExit(f"The reference run failed:\n{child.stderr.decode(errors='replace')}")
            CACHE.mkdir(parents=True, exist_ok=True)
            cached.write_text(answer.read_text())
    return json.loads(cached.read_text())


def is_twin(case, classes):
    """Whether the class repeats another's tests for CPython's second, pure Python, implementation of a module."""
    return any(case.replace(word, "C") in classes for word in ("Python", "Py") if word in case)


class TooSlow(BaseException):
    pass


def interrupt(*_):
    raise TooSlow


def attempt(source, mode, namespace):
    signal.alarm(SECONDS_PER_STEP)
    try:
        return eval(compile(source, "<test>", mode), namespace)
    except BaseException:
        return "fails under CPython"
    finally:
        signal.alarm(0)


def main():
    answer = Path(sys.argv[1])
    shim, steps, classes, has_files = json.load(sys.stdin)
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGALRM, interrupt)
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    namespace = vars(module)
    exec(shim, namespace)
    # The sandbox refuses these, so whatever uses them is out of scope. They must not touch the host either.
    for name in ("input", "breakpoint") if has_files else ("open", "input", "breakpoint"):
        namespace[name] = namespace["_harness"].refused()
    for source in [*steps, SET_UP_MODULE]:
        attempt(source, "exec", namespace)
    cases = {case: names for case in classes if (names := namespace["_harness"].tests_of(namespace.get(case)))}
    tests = [f"{case}.{name}" for case, names in cases.items() if not is_twin(case, cases) for name in names]
    answer.write_text(json.dumps({test: attempt(call_of(test), "eval", namespace) for test in tests}))
    # A test that failed may have left threads waiting.
    os._exit(0)


if __name__ == "__main__":
    main()
