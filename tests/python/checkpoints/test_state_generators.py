"""A random generator that is moved at each `yield` does what one that stays does. GENERATORS sets how many are run."""

import os

from language_programs import PRELUDE, Maker, Place, indented

from interpretthis import Interpreter, SandboxSyntaxError

STEP = """
try:
    log("yielded", walk.send(fuel if started else None) if more() or not started else walk.throw(KeyError()))
    started = True
except Exception as error:
    report("ended", error)
    walk = None
walk is None
"""


def make_generator(seed):
    maker = Maker(seed)
    body = maker.survivors(Place(1, in_function=True, may_yield=True))
    lines = ["def make(a, b, c=3, d=4):", *indented([*body, "yield a"]), "walk, started = make(1, 2), False"]
    return PRELUDE + "\n".join(lines)


def test_a_generator_goes_on_from_any_yield():
    moves = 0
    for seed in range(int(os.environ.get("GENERATORS", 60))):
        staying = Interpreter()
        if isinstance(staying.execute(make_generator(seed)).error, SandboxSyntaxError):
            continue
        moving = staying.fork()
        for _ in range(25):
            moving.import_state(moving.export_state())
            moves += 1
            expected, result = staying.execute(STEP).check(), moving.execute(STEP)
            assert (result.error, result.stdout) == (None, expected.stdout), f"seed {seed}"
            if expected.value:
                break
    assert moves > 100
