"""Looks for a value that a script can hold and that a checkpoint refuses or changes.

    python tests/bin/checkpoint_walk.py [MODULE ...]

It starts at each module, reads every public attribute, and calls whatever it finds with ordinary arguments. Each new
kind of result is saved, loaded, compared with the original, and walked in its turn. Use an optimised build.
"""

import sys
from collections import deque
from collections.abc import Iterator

from interpretthis import Config, Interpreter, StateFormatError

CONFIG = Config(strict=False, max_sleep_seconds=1000, max_operations=5_000_000, clock=lambda: 1_800_000_000)
ARGUMENTS = [
    "1", "2026", "0.5", "'a'", "'a b/c.d'", "'10.0.0.0/30'", "'::1'", "'utf-8'", "'md5'", "b'ab'", "[1, 2, 4]",
    "['a\\n', 'b\\n']", "['a\\n', 'c\\n']", "{'a': 1}", "(int, str)", "int", "new_function()", "new_class()", "steps",
    "job", "io.BytesIO(b'a\\nb\\n')", "io.StringIO('a\\nb\\n')", "ValueError('a')",
]  # fmt: skip
# Ordinary arguments would make only empty tables, and so many would take hours.
TABLE_ARGUMENTS = ["1", "'a'", "'n'", "'D'", "['a', 'n']", "new_function()", "table()", "table().n"]
TABLES = ["table()", "table().n", "table().a", "table().c", "table().t", "table().set_index(['a', 'n']).index"]
SPECIAL_METHODS = "call class_getitem getitem iter reversed enter aenter aiter anext await or add invert".split()
# The methods of a path's `parser`, and of what NaT has for a method that it lacks, are refused: see CONFORMANCE.md.
NOT_WALKED = ("class ", "builtins.module", "builtins.method", "builtins.builtin_function", "_pathlib_syntax.")
NOT_WALKED += ("pandas._Unsupported",)
PRELUDE = f"""
import io
def new_function(): return lambda a=1, b=2, *rest: a
def new_class():
    class Own:
        x: int = 1
        def __lt__(self, other): return True
    return Own
def steps(): yield 1
async def job(): return 1
SPECIAL = {[f"__{name}__" for name in SPECIAL_METHODS]}

def kind_of(value):
    if isinstance(value, type):
        return f"class {{value.__qualname__}} {{sorted(vars(value))}}"
    name = getattr(value, "__qualname__", "") if type(value).__module__ == "builtins" else ""
    return f"{{type(value).__module__}}.{{type(value).__qualname__}} {{name}}"

def attributes(value):
    return [name for name in dir(value) if not name.startswith("_") or name in SPECIAL]

def results(function):
    found = {{}}
    pairs = [(first, second) for first in ARGUMENTS for second in ARGUMENTS]
    for texts in [(), *zip(ARGUMENTS), *pairs]:
        try:
            result = function()(*[ARGUMENTS[text]() for text in texts])
        except BaseException:
            continue
        found.setdefault(kind_of(result), ", ".join(texts))
    return found

def attempt(action):
    try:
        return repr(action())
    except BaseException as error:
        return type(error).__name__

def advanced(value):
    attempt(lambda: value.send(None) if hasattr(value, "send") else next(value))
    return value

def behaviour(value):
    seen = {{"repr": attempt(lambda: value), "next": [attempt(lambda: next(value)) for _ in range(3)]}}
    seen |= {{"call": attempt(value), "call with 1": attempt(lambda: value(1))}}
    for name in attributes(value):
        seen[name] = attempt(lambda: getattr(value, name)), attempt(lambda: getattr(value, name)())
    return seen
"""
TABLE_PRELUDE = """
import numpy
numpy.random.seed(0)
days = pandas.date_range("2024-03-09", periods=3, tz="America/New_York")
columns = {"a": ["x", None, "x"], "n": [1, 2, 2], "c": pandas.cut([1, 5, 9], 2), "t": days}
table = pandas.DataFrame(columns | {"m": pandas.array([1, None, 3])}, index=days).copy
"""


def started(module: str) -> Interpreter:
    interpreter = Interpreter(config=CONFIG)
    interpreter.execute(f"{PRELUDE}\nimport {module}" if module != "builtins" else PRELUDE).check()
    makers = [f"{text!r}: lambda: {text}" for text in (TABLE_ARGUMENTS if module == "pandas" else ARGUMENTS)]
    interpreter.execute(f"{TABLE_PRELUDE * (module == 'pandas')}\nARGUMENTS = {{{', '.join(makers)}}}").check()
    return interpreter


def ask(interpreter: Interpreter, code: str):
    result = interpreter.fork().execute(code)
    return result.value if result.ok else None


def fault_of(start: Interpreter, expression: str) -> str | None:
    original, moved = start.fork(), Interpreter(config=CONFIG)
    if not original.execute(f"held = {expression}").ok:
        return None
    try:
        moved.import_state(original.export_state())
    except StateFormatError as error:
        return str(error)
    if "SystemRandom" in expression:
        return None
    # A second look at the original shows what else is random.
    before, again, after = (ask(each, "behaviour(held)") or {} for each in (original, original, moved))
    changed = [name for name in before if before[name] == again.get(name) != after.get(name)]
    return f"{changed[0]} was {before[changed[0]]!r:.200}, and is {after.get(changed[0])!r:.200}" if changed else None


def values_of(module: str, start: Interpreter, kinds: set[str]) -> Iterator[str]:
    """An expression for each attribute that can be reached, and for each new kind of result."""
    holders = deque({"builtins": ARGUMENTS[:15], "pandas": [*TABLES, module]}.get(module, [module]))
    while holders:
        holder = holders.popleft()
        for name in ask(start, f"attributes({holder})") or []:
            member = f"({holder}).{name}"
            yield member
            found = {ask(start, f"kind_of({member})"): member}
            calls = ask(start, f"results(lambda: {member}) if callable({member}) else {{}}") or {}
            found |= {kind: f"{member}({arguments})" for kind, arguments in calls.items()}
            for kind, expression in found.items():
                if kind and kind not in kinds:
                    kinds.add(kind)
                    yield from (expression, f"advanced({expression})", f"advanced(advanced({expression}))")
                    if not kind.startswith(NOT_WALKED):
                        holders.append(expression)


def main(modules: list[str]) -> int:
    kinds: set[str] = set()
    count, faults = 0, set()
    for module in modules or ["builtins", *CONFIG._settings.modules()]:
        start = started(module)
        for expression in values_of(module, start, kinds):
            count += 1
            if (fault := fault_of(start, expression)) and fault not in faults:
                faults.add(fault)
                print(f"{expression}: {fault}", flush=True)
    print(f"{count} values of {len(kinds)} kinds, {len(faults)} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
