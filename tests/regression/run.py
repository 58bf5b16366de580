"""Runs CPython's own regression tests inside the sandbox, method by method.

The tests are read from an installed CPython; none of them is part of this project. A method is out of scope if it:

- is skipped, or marked as specific to CPython;
- fails under the host's CPython 3.14, with the same stand-ins for `unittest` and `test.support`;
- reaches a module that the sandbox does not offer (the C API, gc, pickle, processes and so on);
- reaches `__del__`, a frame, or something that the policy refuses with `strict=False`;
- needs a private name of a library module.

Every other method counts, and fails if it raises anything or hits a limit.
"""

import argparse
import re
import sys
import warnings
from collections import Counter

import reference
import rewrite
import suites

from interpretthis import Config, Interpreter, InterpretThisError, SecurityError

PRIVATE_MEMBER = re.compile(r"(?:module '[\w.]+' has no attribute|cannot import name) '_[a-zA-Z]")
PRIVATE_ATTRIBUTE = re.compile(r"(?:has no attribute|cannot import name) '_[a-zA-Z]")


class Session:
    """An interpreter in which one file of tests has been defined."""

    def __init__(self, shim, program, seconds, has_files):
        config = Config(
            strict=False,
            max_execution_time=seconds,
            max_operations=10**12,
            max_while_iterations=10**12,
            max_memory_bytes=512 << 20,
            max_stdout_bytes=16 << 20,
            random_seed=0,
        )
        self.interpreter = Interpreter(config=config, files={} if has_files else None)
        self.execute(shim).check()
        for step in program.steps:
            # A script cannot catch a refusal, a limit or a fault of the compiler.
            if error := self.execute(step.source).error:
                failure = f"_harness.Unavailable(RuntimeError({str(error)!r}))"
                marker = "_harness.refused()" if isinstance(error, SecurityError) else failure
                self.execute(" = ".join([*step.names, marker]))
        self.execute(reference.SET_UP_MODULE)

    def execute(self, source):
        return self.interpreter.execute(source)

    def is_usable(self):
        try:
            return self.execute("0").ok
        except InterpretThisError:
            return False


def exclusion(result, is_library):
    """Why a test that was run turned out to be out of scope, if it did."""
    if result.ok:
        return result.value
    if isinstance(result.error, SecurityError):
        return "refused by policy"
    if (PRIVATE_ATTRIBUTE if is_library else PRIVATE_MEMBER).search(result.error.message):
        return "private names"
    return None


def describe(result, shim):
    """The error, and the last line of the test that led to it."""
    lines = re.findall(r'^ +File ".*\n +(.*)', result.traceback or "", re.MULTILINE)
    own = [line for line in lines if line not in shim and not line.startswith("_harness.run")]
    message = result.error.message.partition("\n")[0][:250]
    return f"{result.error.type_name}: {message}\n        at {own[-1][:200] if own else '?'}"


def run_file(root, path, suite, options):
    """Counts the outcomes: "passed", "failed", or a reason for being out of scope."""
    offered, has_files = suites.offered_to(suite), suite in suites.FORMATS
    shim, program = rewrite.shim_source(offered), rewrite.program(root, path, offered)
    outcomes, session = Counter(), None
    for test, reason in reference.verdicts(shim, program, has_files).items():
        if not re.search(options.match, test):
            continue
        if reason is None:
            session = session or Session(shim, program, options.seconds, has_files)
            result = session.execute(reference.call_of(test))
            reason = exclusion(result, suite not in suites.LANGUAGE)
            if not result.ok and not session.is_usable():
                session = None
        outcomes[reason or ("passed" if result.ok else "failed")] += 1
        if reason is None and not result.ok and options.verbose:
            print(f"  FAIL {test}: {describe(result, shim) if options.verbose == 1 else result.traceback}")
    return outcomes


def summary(name, outcomes):
    in_scope = outcomes["passed"] + outcomes["failed"]
    share = f"{outcomes['passed'] / in_scope:.1%}" if in_scope else "-"
    return (
        f"{name:28}{outcomes['passed']:6} of{in_scope:6} in scope{share:>8}{outcomes.total() - in_scope:7} out of scope"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suites", nargs="*", help="such as test_list or list (default: all)")
    parser.add_argument("-v", "--verbose", action="count", default=0, help="show failures; twice, their tracebacks")
    parser.add_argument("-k", "--match", default="", help="run the tests whose Class.method matches this regex")
    parser.add_argument("--seconds", type=float, default=10.0, help="the time limit of one test")
    parser.add_argument("--reasons", action="store_true", help="count why tests are out of scope")
    options = parser.parse_args()
    wanted = {name.removeprefix("test_") for name in options.suites}
    if unknown := wanted - {*suites.LANGUAGE, *suites.LIBRARY, *suites.FORMATS}:
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")
    if sys.version_info[:2] != (3, 14):
        parser.error("run this with CPython 3.14, which is the reference")

    warnings.simplefilter("ignore", SyntaxWarning)
    root = suites.find_test_package()
    print(f"Tests from {root}")
    for group, names in suites.GROUPS.items():
        total = Counter()
        for name in (name for name in names if name in wanted or not wanted):
            files = suites.files_of(name, root)
            outcomes = sum((run_file(root, path, name, options) for path in files), Counter())
            print(summary(f"test_{name}", outcomes), flush=True)
            total += outcomes
        if total:
            print(summary(group, total), end="\n\n")
        if options.reasons:
            for reason, count in total.most_common():
                print(f"{count:6} {reason}")


if __name__ == "__main__":
    main()
