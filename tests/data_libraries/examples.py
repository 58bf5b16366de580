"""Runs the examples in the installed numpy's or pandas' docstrings in the sandbox, beside the real library.

Only the docstrings of names that the sandbox offers are read. Each statement gets one verdict:

  agree     It prints and assigns the same, with the same warnings and the same exception.
  wording   The same, but for the text of an exception, or for a warning.
  rounding  The same, but for the last digits of floats.
  loud      The sandbox raises an error of its own, or an earlier statement of the docstring did.
  silent    The sandbox gives another result and no error. This must not happen.

A statement is out of scope if it needs another package, the network or a fixed path, or if its result is not
defined: it changes from run to run, shows memory that was never written, or has an order that is not promised.
"""

import argparse
import ast
import doctest
import math
import re
import sys
import textwrap
from collections import Counter

from libraries import (
    LIBRARIES,
    confine,
    offered_names,
    print_totals,
    real_object,
    run_real,
    sandbox,
    scratch_folder,
)

VERDICTS = ("agree", "wording", "rounding", "loud", "silent")
OUTSIDE = re.compile(
    r"://|['\"](/tmp|/home|~)/|matplotlib|\bplt\b|scipy|clipboard|\.plot\b|timeit|globals\(|\bhelp\(|ctypes|pyarrow|sqlalchemy"
)
UNDEFINED = re.compile(r"\bempty(_like)?\(|\bndarray\(|unique_values|sorted=False|partition\((?!.*['\"])|\.now\(|'now'")
NUMBER = re.compile(r"[-+]?(?:\d+\.\d*(?:e[-+]?\d+)?|\d+e[-+]?\d+)")
END = "\n-- notes --\n"

# Both sides run this, and each statement inside STATEMENT.
HELPERS = f"""
import warnings as _warnings

def _show(value, assigned=False):
    text = repr(value)
    if value is not None and not (assigned and text.startswith("<")):
        print(text)

def _finish(log, error):
    log = [one for one in log if one.category is not ResourceWarning]
    print({END!r}, end="")
    print(repr((error, sorted({{(one.category.__name__, str(one.message)) for one in log}}))))
"""
STATEMENT = """
with _warnings.catch_warnings(record=True, action="always") as _log:
    _error = None
    try:
{}
    except Exception as _caught:
        _error = type(_caught).__name__, str(_caught)
_finish(_log, _error)
"""


def instrumented(source):
    """The statement, made to print the value that it has or assigns. Generators get a seed."""
    tree = ast.parse(re.sub(r"(default_rng|RandomState|PCG64|MT19937)\(\)", r"\1(0)", source))
    lines = []
    for node in tree.body:
        if isinstance(node, ast.Expr):
            lines += [f"_ = {ast.unparse(node)}", "_show(_)"]
            continue
        lines.append(ast.unparse(node))
        targets = node.targets if isinstance(node, ast.Assign) else []
        for target in targets:
            names = target.elts if isinstance(target, ast.Tuple) else [target]
            lines += [f"_show({name.id}, True)" for name in names if isinstance(name, ast.Name)]
    body = ast.parse("\n".join(lines) or "pass")
    wrapper = ast.parse(STATEMENT.format("        pass"))
    wrapper.body[0].body[1].body = body.body
    return ast.unparse(wrapper)


def statements(docstring):
    try:
        examples = doctest.DocTestParser().get_examples(textwrap.dedent(docstring))
    except ValueError:
        return
    for example in examples:
        if not example.options.get(doctest.SKIP) and not OUTSIDE.search(example.source):
            try:
                yield example.source.strip(), instrumented(example.source)
            except SyntaxError:
                pass


def outcome(printed, failure):
    """What was printed, the exception as a name and a message or None, and the warnings."""
    if failure is not None:
        return printed, ("fatal", str(failure)), []
    text, _, notes = printed.rpartition(END)
    return (re.sub(r"<[\w.]*?(\w+)( object)? at 0x\w+>|0x[0-9A-Fa-f]{6,}", r"<\1>", text), *ast.literal_eval(notes))


def real_outcomes(prelude, programs):
    variables = {"__name__": "__main__"}
    with scratch_folder():
        exec(prelude, variables)
        return [outcome(*run_real(program, variables)) for program in programs]


def differs_by_rounding(ours, theirs):
    if "".join(NUMBER.sub("#", ours).split()) != "".join(NUMBER.sub("#", theirs).split()):
        return False
    pairs = list(zip(map(float, NUMBER.findall(ours)), map(float, NUMBER.findall(theirs)), strict=True))
    tiny = 1e-14 * max([1, *[abs(other) for _, other in pairs]])
    same_digits = [one.lstrip("+") for one in NUMBER.findall(ours)] == [
        one.lstrip("+") for one in NUMBER.findall(theirs)
    ]
    return not same_digits and all(math.isclose(one, other, rel_tol=1e-13, abs_tol=tiny) for one, other in pairs)


def verdict(ours, theirs):
    if ours == theirs:
        return "agree"
    if ours[1] is not None and (theirs[1] is None or ours[1][0] != theirs[1][0]):
        return "loud"
    if ours[1] is None and theirs[1] is not None:
        return "silent"
    return "wording" if ours[0] == theirs[0] else "rounding" if differs_by_rounding(ours[0], theirs[0]) else "silent"


def judge(prelude, docstring):
    """Yields each statement's source, its verdict, and both outcomes."""
    found = list(statements(docstring))
    if not found:
        return
    programs = [program for _, program in found]
    first, second = real_outcomes(prelude, programs), None
    interpreter = sandbox()
    interpreter.execute(prelude).check()
    failed = undefined = False
    for at, (source, program) in enumerate(found):
        result = interpreter.execute(program)
        ours, theirs = outcome(result.stdout, result.error), first[at]
        kind = verdict(ours, theirs)
        undefined = undefined or bool(UNDEFINED.search(source))
        if theirs[1] is not None and theirs[1][0] in ("NameError", "ImportError", "ModuleNotFoundError", "fatal"):
            kind = "outside"
        elif kind == "silent":
            second = second or real_outcomes(prelude, programs)
            kind = "outside" if undefined or second[at] != theirs else "loud" if failed else kind
        if kind == "loud" and failed and (ours[1] is None or ours[1][0] == "NameError"):
            ours = None
        failed = failed or kind == "loud"
        yield source, kind, ours, theirs


def describe(label, result):
    text, error, warned = result
    lines = text.splitlines()[:24] + ([": ".join(error)] if error else []) + [": ".join(one) for one in warned]
    return textwrap.indent("\n".join(line[:200] for line in lines) or "(nothing)", f"  {label} | ")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", choices=LIBRARIES)
    parser.add_argument("pattern", nargs="?", default="", help="a regular expression for the dotted names to run")
    parser.add_argument("--show", default="silent", help="the verdicts to list, with commas between them")
    arguments = parser.parse_args()
    library, counts, seen = LIBRARIES[arguments.library], Counter(), set()
    real_object(arguments.library)
    confine()
    for namespace in library.namespaces.split():
        for name in offered_names(arguments.library, namespace):
            if not re.search(arguments.pattern, f"{namespace}.{name}"):
                continue
            with scratch_folder():
                docstring = getattr(getattr(real_object(namespace), name, None), "__doc__", None)
            if not isinstance(docstring, str) or docstring in seen:
                continue
            seen.add(docstring)
            for source, kind, ours, theirs in judge(library.prelude + HELPERS, docstring):
                counts[kind] += 1
                if kind in arguments.show.split(",") and ours is not None:
                    print(f"{kind} {namespace}.{name}: {source}\n{describe('ours', ours)}", flush=True)
                    if kind != "loud" or theirs[1] is not None:
                        print(describe("real", theirs))
    print_totals(counts, VERDICTS)
    return int(counts["silent"] > 0)


if __name__ == "__main__":
    sys.exit(main())
