"""Runs the doctests and tests of installed packages under CPython and in the sandbox, and compares them.

    python3.14 tests/packages/run.py                       # the packages of the manual's table
    python3.14 tests/packages/run.py toolz sympy --share 0.1 --verbose

A case is a docstring or a test function. It counts if it passes under CPython within two seconds, with nothing
importable but what the sandbox has mounted. CPython's side is cached. For a package whose wheel has no tests,
`--sources` names a directory of unpacked source distributions.
"""

import argparse
import ast
import doctest
import functools
import importlib.util
import json
import os
import re
import signal
import sys
import tempfile
import zlib
from importlib import metadata
from importlib.machinery import PathFinder
from pathlib import Path

from interpretthis import Config, Interpreter
from interpretthis._packages import package_named, with_requirements

PACKAGES = """sympy mpmath networkx dateutil yaml tabulate jinja2 openpyxl bs4 markdown more_itertools sortedcontainers
attr packaging""".split()
# What a project's own test runner puts in the scope of every docstring.
PRELUDES = {
    "networkx": "import networkx as nx",
    "mpmath": "import mpmath; mpmath.mp.dps = 15; mpmath.mp.pretty = False",
}
SECONDS_FOR_A_CASE = 2
LENIENCE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def modules_under(path, name):
    if path.is_file():
        return {name: path}
    parts = {file: file.relative_to(path).with_suffix("").parts for file in sorted(path.rglob("*.py"))}
    named = {".".join([name, *each]).removesuffix(".__init__").lstrip("."): file for file, each in parts.items()}
    return {module: file for module, file in named.items() if "__main__" not in module and "bench" not in module}


def docstrings_of(file):
    """The examples of each docstring, by its line."""
    found = {}
    for node in ast.walk(ast.parse(file.read_bytes())):
        is_text = isinstance(node, ast.Expr | ast.Assign) and isinstance(node.value, ast.Constant)
        if is_text and isinstance(text := node.value.value, str) and ">>>" in text:
            try:
                examples = doctest.DocTestParser().get_examples(text)
            except ValueError:
                continue
            if examples := [each for each in examples if not each.options.get(doctest.SKIP)]:
                found[f"line {node.lineno}"] = examples
    return found


def fault_in(examples, outcomes):
    for example, (output, raised) in zip(examples, outcomes, strict=True):
        if raised and raised[0] not in (example.exc_msg or ""):
            return f">>> {example.source}{raised[1]}"
        if not raised and not doctest.OutputChecker().check_output(example.want, output, LENIENCE):
            return f">>> {example.source}expected:\n{example.want}got:\n{output}"
    return None


def run_case(call, module, case, docstrings):
    """None if it passes. `call` runs a function of `cases` on one side."""
    if case not in docstrings:
        return call("run_test", module, case)
    prelude, examples = PRELUDES.get(module.partition(".")[0], ""), docstrings[case]
    outcomes = call("run_examples", module, prelude, [each.source for each in examples])
    return outcomes if isinstance(outcomes, str) else fault_in(examples, outcomes)


def in_child(function):
    """Its result, from a process of its own. None if that has died."""
    with tempfile.TemporaryFile("w+") as file:
        sys.stdout.flush()
        if (child := os.fork()) == 0:
            try:
                json.dump(function(), file)
                file.flush()
            finally:
                sys.stdout.flush()
                os._exit(0)
        os.waitpid(child, 0)
        file.seek(0)
        return json.loads(file.read() or "null")


class Overtime(BaseException):
    pass


class OnlyMounted(PathFinder):
    names = set(sys.stdlib_module_names)

    @classmethod
    def find_spec(cls, name, path=None, target=None):
        is_there = "." in name or name in cls.names or name.startswith("_sysconfigdata")
        return super().find_spec(name, path, target) if is_there else None


def passing_under_cpython(module, docstrings, has_tests, is_chosen):
    def interrupt(*_):
        raise Overtime

    def call(function, *args):
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_FOR_A_CASE)
        try:
            return getattr(cases, function)(*args)
        except BaseException as error:
            return repr(error)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    import cases

    signal.signal(signal.SIGVTALRM, interrupt)
    signal.alarm(600)
    for descriptor in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    tests = call("tests_in", module) if has_tests else []
    chosen = filter(is_chosen, [*docstrings, *(tests if isinstance(tests, list) else [])])
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        return [case for case in chosen if run_case(call, module, case, docstrings) is None]


def call_in_sandbox(interpreter, function, *args):
    result = interpreter.execute(f"import cases; cases.{function}(*args)", {"args": args})
    return result.value if result.ok else result.error.traceback


def tests_of_source(package, sources):
    """The modules of the tests in the package's source distribution, which become importable."""
    names = [re.sub(r"[-.]", "_", name).lower() for name in metadata.packages_distributions().get(package, ())]
    places = [
        f"{name}-*/{place}" for name in names for place in ("tests/legacy_tests", "tests", "test", f"{package}/tests")
    ]
    found = [directory for place in places for directory in sources.glob(place)]
    if not found:
        return {}
    is_package = (found[0] / "__init__.py").exists()
    sys.path.insert(0, str(found[0].parent if is_package else found[0]))
    modules = modules_under(found[0], found[0].name * is_package)
    # The directories of data beside loose files have to be mounted too.
    modules |= {entry.name: Path(os.devnull) for entry in found[0].iterdir() if entry.is_dir() and not is_package}
    return {module: file for module, file in modules.items() if module.partition(".")[0].isidentifier()}


def compare(package, arguments):
    origin = Path(importlib.util.find_spec(package).origin)
    modules = modules_under(origin.parent if origin.stem == "__init__" else origin, package)
    mounted = {package, "cases"} | {top for each in with_requirements(package_named(package)) for top in each.bundles}
    if arguments.sources and not any(".tests." in module for module in modules):
        modules |= tests_of_source(package, arguments.sources)
    mounted |= {module.partition(".")[0] for module in modules}
    names = [name for name in mounted if name.isidentifier() and not name.startswith("_") or name == package]
    blank = Interpreter(config=Config.agent(), packages=names, files={})

    if (imported := blank.execute(f"import cases, {package}")).error:
        raise ImportError(imported.error.traceback)

    cache = arguments.cache / f"{package}-{sys.version_info.minor}-{origin.stat().st_mtime:.0f}-{arguments.share}.json"
    known = json.loads(cache.read_text()) if cache.exists() else {}
    passed = total = 0
    OnlyMounted.names |= mounted
    sys.meta_path[sys.meta_path.index(PathFinder)] = OnlyMounted
    # The sandbox has no time zones of the machine's.
    os.environ["PYTHONTZPATH"] = ""
    for module, file in modules.items():
        if not re.search(arguments.only, module) or known.get(module) == []:
            continue
        docstrings = docstrings_of(file) if b">>>" in file.read_bytes() else {}

        def is_chosen(case, module=module):
            # The method's name alone, so that a file need not be imported to find that it has no chosen test.
            return zlib.crc32(f"{module} {case.rpartition('.')[2]}".encode()) % 1000 < 1000 * arguments.share

        if module not in known:
            importlib.import_module(package)
            text = file.read_text(errors="replace") if re.match("test_|.*_test$", file.stem) else ""
            has_tests = any(map(is_chosen, re.findall(r"def (test\w*)", text)))
            search = functools.partial(passing_under_cpython, module, docstrings, has_tests, is_chosen)
            known[module] = (in_child(search) or []) if has_tests or any(map(is_chosen, docstrings)) else []
            cache.write_text(json.dumps(known))
        call = functools.partial(call_in_sandbox, blank.fork())
        for case in known[module]:
            fault = run_case(call, module, case, docstrings)
            passed, total = passed + (fault is None), total + 1
            if fault is not None:
                lines = fault.strip().splitlines()
                print(f"FAIL {module} {case}: {lines[-1][:160]}", flush=True)
                print("".join(f"    {line[:200]}\n" for line in lines[-40:]) * arguments.verbose, end="")
    print(f"{package}: {passed} of {total} ({100 * passed / max(total, 1):.1f}%)")
    return passed, total


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("packages", nargs="*", default=PACKAGES)
    parser.add_argument("--share", type=float, default=1.0, help="the part of the cases to run, chosen by checksum")
    parser.add_argument("--only", default="", help="a pattern for the names of modules")
    parser.add_argument("--sources", type=Path)
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "interpretthis-packages"))
    parser.add_argument("--verbose", action="store_true")
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    counts = [in_child(functools.partial(reporting, package, arguments)) for package in arguments.packages]
    return 0 if all(each and each[0] >= 0.97 * each[1] for each in counts) else 1


def reporting(package, arguments):
    try:
        return compare(package, arguments)
    except Exception:
        sys.excepthook(*sys.exc_info())


if __name__ == "__main__":
    sys.exit(main())
