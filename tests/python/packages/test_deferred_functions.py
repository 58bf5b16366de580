"""A package's function is compiled when it is first called, and nothing shows that."""

import pytest

from interpretthis import Config, Interpreter

PADDING = "padding = 'enough text for the body to be worth putting off'"
SOURCE = f'''
from __future__ import annotations
import inspect

def noted(function):
    function.note = function.__doc__
    return function

class Base:
    def name(self): return "base"

class Outer(Base):
    __secret = "é"

    @noted
    def name(self, default=lambda: 1) -> Unknown:  # A comment: it ends like a header:
        r"""Its\\n docstring."""
        {PADDING}
        def inner(value: AlsoUnknown): return super(Outer, self).name() + self.__secret
        return inner, super().name(), f"{{self.__secret!r:>{{default() + 3}}}}"  # The end.

        # More comment.
    def mentions(self):
        {PADDING}  # Nothing super about it.
        return """
def not_code():
    pass"""

    def own_class(self):
        {PADDING}
        return (__class__.__name__,
self.__class__.__name__)

    class Inner:
        def deep(self):
            {PADDING}
            return lambda: 0

    def steps(self):
        {PADDING}
        yield 1

try:
\tdef tabbed():
\t\t("In parentheses.")
\t\t{PADDING}
\t\treturn 1;
except ImportError:
\tpass

if True:
    def conditional(first, *rest):
        "a".upper()
        global late
        late = {PADDING} \\
            "!"
        return [lambda: first for _ in rest][0]

def fails():
    {PADDING}
    return 1 / 0

def report():
    thing = Outer()
    inner, *others = thing.name()
    try:
        fails()
    except ZeroDivisionError as error:
        line = error.__traceback__.tb_next.tb_lineno
    return [
        others, inner(0), inner.__qualname__, inner.__annotations__, Outer.name.note, thing.mentions(),
        thing.own_class(), Outer.Inner().deep().__qualname__, inspect.isgeneratorfunction(Outer.steps), tabbed.__doc__,
        tabbed(), line, conditional.__doc__, conditional.__code__.co_varnames[:2], conditional(5, 0)(), late,
        fails.__code__.co_varnames, Outer.name.__code__.co_firstlineno,
    ]'''


def test_every_form_of_function_behaves_as_on_the_host(install):
    name, variables = install(SOURCE.encode()), {"__name__": "made_up"}
    exec(SOURCE, variables)
    assert (
        Interpreter(packages=[name]).execute(f"import {name}\n{name}.report()").check().value == variables["report"]()
    )


@pytest.mark.parametrize("warming", ["", "p.report()"])
def test_a_checkpoint_finds_the_functions_inside_one(install, warming):
    name = install(SOURCE.encode())
    first, second = Interpreter(packages=[name]), Interpreter(packages=[name])
    first.execute(f"import {name} as p\n{warming}\ninner, kept = p.Outer().name()[0], p.conditional(7, 0)").check()
    second.import_state(first.export_state())
    assert second.execute("inner(0), kept(), p.Outer().own_class()").check().value == ("baseé", 7, ("Outer", "Outer"))


def test_a_syntax_error_in_a_body_is_raised_by_the_call(install):
    name = install(f"def good(): return 1\n\ndef bad():\n    {PADDING}\n    return 1 +* 2\n")
    interpreter = Interpreter(config=Config.agent(), packages=[name])
    assert interpreter.execute(f"from {name} import *\ngood()").check().value == 1
    error = interpreter.execute("bad()").error
    assert error.type_name == "SyntaxError" and f"{name}/__init__.py, line 5" in error.message
