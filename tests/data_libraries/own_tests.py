"""Runs a sample of the installed numpy's or pandas' own tests in the sandbox.

Each test, with up to a dozen of its sets of parameters, gets one verdict for each set:

  agree   It passes.
  loud    It ends in an exception other than a failed assertion.
  silent  An assertion fails.

A test is out of scope if it is skipped or slow, needs a fixture, a private name or another package, or fails under
CPython with the same stand-in for pytest.
"""

import argparse
import ast
import re
import sys
from collections import Counter
from pathlib import Path

import shim_pytest
from libraries import LIBRARIES, confine, print_totals, real_object, run_real, sandbox, scratch_folder

MOST_CASES = 12
PRIVATE = re.compile(
    r"(?:\.|')_[a-z]|\b(?:hypothesis|pickle|ctypes|gc|mmap|tracemalloc|getrefcount)\b|\b(?:IS|HAS)_[A-Z]"
)
GUARD = "try:\n    pass\nexcept Exception as _error:\n    _shim.unavailable.update(dict.fromkeys({}, _error))"
CALL = """
try:
    _found = {{"{top}": {top}}}
except NameError:
    _found = {{}}
_outcomes = _shim.run(_found, {arguments})
"""


def bound_names(node):
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name for alias in node.names]
    return [one.id for one in ast.walk(node) if isinstance(one, ast.Name) and isinstance(one.ctx, ast.Store)]


def guarded(body):
    """The statements, each of which may fail without the others. An import of several names becomes several."""
    for node in body:
        if isinstance(node, ast.ClassDef):
            node.body = list(guarded(node.body))
        parts = [node]
        if isinstance(node, ast.ImportFrom):
            parts = [ast.ImportFrom(node.module, [alias], node.level) for alias in node.names]
        for part in parts:
            guard = ast.parse(GUARD.format(bound_names(part))).body[0]
            guard.body = [part]
            yield guard


def tests_in(tree):
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test"):
            yield "", node.name
        elif isinstance(node, ast.ClassDef) and node.name.startswith("Test"):
            for member in node.body:
                if isinstance(member, ast.FunctionDef) and member.name.startswith("test"):
                    yield node.name, member.name


def judge(path, prelude, pattern):
    """Yields the name, verdict, error and failing line of each case in a file."""
    tree = ast.parse(path.read_text())
    tests = [test for test in tests_in(tree) if re.search(pattern, f"{path.stem} {'.'.join(test)}")]
    if not tests:
        return
    steps = ["import pytest as _shim", prelude, *map(ast.unparse, guarded(tree.body))]
    interpreter, variables = sandbox(modules={"pytest": Path(shim_pytest.__file__).read_text()}), {"__name__": "tests"}
    for step in steps:
        interpreter.execute(step)
        run_real(step, variables)
    for class_name, name in tests:
        top = class_name or name
        call = CALL.format(top=top, arguments=f"{class_name!r}, {name!r}, {MOST_CASES}")
        result = interpreter.execute(call)
        ours = interpreter.get_variable("_outcomes") if result.ok else [("fatal", str(result.error), 0)]
        theirs = None
        for at, error in enumerate(ours):
            if error is None:
                yield class_name, name, "agree", None, ""
                continue
            if theirs is None:
                theirs = [] if run_real(call, variables)[1] else variables["_outcomes"]
            passes_there = theirs and not any(theirs if len(theirs) != len(ours) else theirs[at : at + 1])
            if not passes_there or error[0] != "AssertionError" and PRIVATE.search(error[1]):
                yield class_name, name, "outside", error, ""
                continue
            source = next(step for step in steps if re.search(rf"(class|def) {top}\b", step)).splitlines()
            line = source[error[2] - 1].strip() if 0 < error[2] <= len(source) else ""
            yield class_name, name, "silent" if error[0] == "AssertionError" else "loud", error, line


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", choices=LIBRARIES)
    parser.add_argument("pattern", nargs="?", default="", help="a regular expression for 'FILE CLASS.TEST'")
    parser.add_argument("--files", nargs="+", help="test files, relative to the package, in place of the sample")
    parser.add_argument("--show", default="silent", help="the verdicts to list, with commas between them")
    arguments = parser.parse_args()
    library, counts, shown = LIBRARIES[arguments.library], Counter(), set()
    package = Path(real_object(arguments.library).__file__).parent
    real_object(arguments.library + ".testing")
    sys.modules["pytest"] = shim_pytest
    confine()
    for file in arguments.files or library.test_files.split():
        with scratch_folder():
            for class_name, name, kind, error, line in judge(package / file, library.prelude, arguments.pattern):
                counts[kind] += 1
                if kind in arguments.show.split(",") and (key := (file, class_name, name, kind)) not in shown:
                    shown.add(key)
                    problem = " ".join(f"{error[0]}: {error[1]}".split())[:300] if error else ""
                    print(f"{kind} {Path(file).stem} {class_name}.{name}: {line[:160]}\n    {problem}", flush=True)
    print_totals(counts, ("agree", "loud", "silent"))


if __name__ == "__main__":
    main()
