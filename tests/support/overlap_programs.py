"""Makes programs that call `echo(site, value)`, and observes their runs, to compare one way of running with another.

A program is a script of the suite with calls put in, or is made from fragments. Run this file to try more seeds than
the tests do: `python tests/support/overlap_programs.py FIRST_SEED COUNT`.
"""

import ast
import random
import re
import sys
import zlib
from dataclasses import dataclass, field

from overlap_fragments import make_program
from script_suite import SCRIPTS, config_for, tools_for

from interpretthis import Config, Interpreter, Tool

CONFIG = Config(random_seed=1, clock=lambda: 10**9)

PROBE = """
seen_ = {}
def probe_(site, value):
    seen_[site] = seen_.get(site, 0) + (1 if type(value) in (int, str, bool, float, type(None)) else 10**6)
    return value
"""
MAX_CALLS_OF_A_SITE = 20

HANDLER = "try:\n    pass\nexcept Exception as error_:\n    print('caught', repr(error_), repr(error_.__context__))"

# Taking items shows how far an iterator has got.
INSPECTION = """
def show_(value):
    import itertools
    try:
        print(repr(value), [*itertools.islice(value, 4)] if hasattr(value, "__next__") else "")
    except Exception as error:
        print(repr(error))
"""


class Wrapper(ast.NodeTransformer):
    """Numbers the expressions, and passes the chosen ones through `function(site, value)`."""

    def __init__(self, function, is_chosen):
        self.function, self.is_chosen, self.count = function, is_chosen, 0

    def visit(self, node):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_docstring or isinstance(node, ast.pattern | ast.arg) or type(node).__name__ == "TemplateStr":
            return node
        if isinstance(node, ast.JoinedStr):
            for part in node.values:
                if isinstance(part, ast.FormattedValue):
                    part.value = self.visit(part.value)
        else:
            self.generic_visit(node)
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if not isinstance(node, ast.expr) or not is_read or isinstance(node, ast.Starred | ast.Slice | ast.Tuple):
            return node
        self.count += 1
        call = ast.Call(ast.Name(self.function, ast.Load()), [ast.Constant(self.count), node], [])
        return call if self.is_chosen(self.count) else node


def scalar_sites(source, tools):
    """The expressions that are evaluated a few times, and give only what a tool can return unchanged."""
    tree = Wrapper("probe_", lambda _: True).visit(ast.parse(source))
    interpreter = Interpreter(tools=tools, config=CONFIG)
    interpreter.execute(PROBE).check()
    interpreter.execute(ast.unparse(tree))
    return [site for site, count in interpreter.get_variable("seen_").items() if count <= MAX_CALLS_OF_A_SITE]


def with_calls(source, sites, seed):
    """The script with some of `sites` passed through `echo`, and with runs of its statements in a `try`."""
    chance = random.Random(seed)
    chosen = set(chance.sample(sites, min(chance.choice([10, 40, 150]), len(sites))))
    tree = Wrapper("echo", chosen.__contains__).visit(ast.parse(source))
    statements, tree.body = tree.body, []
    while statements:
        length = chance.randint(1, 6)
        guarded = ast.parse(HANDLER).body[0]
        guarded.body, statements = statements[:length], statements[length:]
        tree.body.append(guarded)
    return ast.unparse(tree)


@dataclass
class Observation:
    stdout: str
    value: str
    traceback: str
    variables: list[str]
    calls: list[str] = field(compare=False)


def without_addresses(text):
    return re.sub("0x[0-9a-f]{6,}", "0x", text)


def make_echo(failure_odds):
    """Whether a call fails depends only on its arguments, so that calls made ahead of a failure change nothing."""

    def echo(site, value):
        if failure_odds and zlib.crc32(without_addresses(repr((site, value))).encode()) % failure_odds == 0:
            raise ConnectionError(site)
        return value

    return echo


def observe(code, failure_odds=0, tools=None, **options):
    """Runs a program with these options of `echo`. At each pause it goes on in a new interpreter.

    Without options `echo` is called through `partial`, which gets no placeholder even inside an event loop.
    """
    echo = make_echo(failure_odds)
    all_tools = {**(tools or {}), "echo": Tool(echo, **options)}
    interpreter = Interpreter(tools=all_tools, config=CONFIG)
    if not options:
        interpreter.execute("from functools import partial\necho = partial(echo)\ndel partial").check()
    results = [interpreter.execute(code)]
    while pending := results[-1].pending:
        state, interpreter = interpreter.export_state(), Interpreter(tools=all_tools, config=CONFIG)
        interpreter.import_state(state)
        results.append(interpreter.resume(pending.id))
    names = sorted(set(interpreter.state_keys()) - {"echo"})
    variables = interpreter.execute(INSPECTION + "".join(f"show_({name})\n" for name in names), tools={"echo": echo})
    return Observation(
        stdout=without_addresses("".join(result.stdout for result in results)),
        value=without_addresses(repr(results[-1].value)),
        traceback=without_addresses(results[-1].traceback or ""),
        variables=names + without_addresses(variables.stdout + (variables.traceback or "")).splitlines(),
        calls=[without_addresses(repr(call.arguments)) for result in results for call in result.tool_calls],
    )


def check(code, failure_odds, tools=None, **options):
    """Asserts that a run with these options is like a plain one, but for calls made ahead of a failure."""
    expected, found = observe(code, failure_odds, tools), observe(code, failure_odds, tools, **options)
    assert found == expected, code
    later_calls = iter(found.calls)
    assert all(call in later_calls for call in expected.calls), code
    assert failure_odds or found.calls == expected.calls, code


def script_program(script, seed):
    source = script.read_text(encoding="utf-8")
    return with_calls(source, scalar_sites(source, tools_for(script)), seed)


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    for seed in range(first, first + count):
        scripts = [each for each in SCRIPTS if config_for(each).strict]
        script = scripts[seed % len(scripts)]
        for odds in (0, 7):
            check(make_program(seed), odds, parallelizable=True)
            check(make_program(seed, parts=4), odds, parallelizable=seed % 2 == 0, requires_approval=True)
            check(script_program(script, seed), odds, tools_for(script), parallelizable=True)
