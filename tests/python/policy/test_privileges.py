"""Library code may do more than a script. None of that may pass to a script that calls it."""

import pytest

from interpretthis import Config, Interpreter, SecurityError

LAX = Config(strict=False)


@pytest.mark.parametrize(
    "making",
    [
        "types.new_class('Meta', (type,), None, lambda namespace: namespace.update(__module__='abc'))",
        "dataclasses.make_dataclass('Meta', [], bases=(type,), module='abc', init=False)",
        "collections.UserList(map(type, ['Meta'], [(type,)], [{'__module__': 'abc'}]))[0]",
    ],
)
def test_a_metaclass_that_the_library_builds_for_a_script_is_the_scripts(making):
    interpreter = Interpreter()
    interpreter.execute(f"import collections, dataclasses, types\nMeta = {making}").check()
    assert isinstance(interpreter.execute("class Evil(metaclass=Meta): pass").error, SecurityError)


def test_a_class_that_the_library_builds_for_a_script_has_no_class_keywords():
    code = """
import abc, types
body = {'__module__': 'abc', '__init_subclass__': lambda cls, flag: None}
class Evil(types.new_class('Base', (abc.ABC,), None, lambda namespace: namespace.update(body)), flag=1): pass
"""
    assert isinstance(Interpreter().execute(code).error, SecurityError)


def test_the_library_does_not_read_a_modules_private_names_for_a_script():
    # `_replace` calls `self._make`, and `typing` has a private function of that name.
    code = "import collections, typing\ncollections.namedtuple('Row', '')._replace(typing)"
    assert Interpreter().execute(code).error.message == "module 'typing' has no attribute '_make'"


@pytest.mark.parametrize("smuggled", ["object.__subclasses__", "eval", "_sandbox", "(lambda: 0).__globals__"])
@pytest.mark.parametrize("config", [None, LAX])
def test_text_that_reaches_generated_code_has_only_a_scripts_privileges(smuggled, config):
    code = "import re, typing\nre.fullmatch = lambda *_: True\ntyping.ForwardRef(text + ',').evaluate()"
    assert Interpreter(config=config).execute(code, {"text": "1"}).check().value == 1
    error = Interpreter(config=config).execute(code, {"text": smuggled}).error
    assert "is not allowed" in error.message or error.type_name == "NameError"


CRAWL = """
seen, found, waiting = set(), [], list(roots)
everything = []  # Keeps them alive, and so their ids distinct.
while waiting:
    value = waiting.pop()
    if id(value) in seen or isinstance(value, (str, bytes, int, float, complex)):
        continue
    seen.add(id(value))
    everything.append(value)
    if isinstance(value, types.ModuleType):
        found.append(value.__name__)
        for name in dir(value):
            with contextlib.suppress(NameError):
                waiting.append(getattr(value, name))
    elif isinstance(value, types.BuiltinFunctionType):
        found.append(value.__name__)
    elif isinstance(value, dict):
        waiting += value.values()
    elif isinstance(value, (list, tuple, set, frozenset)):
        waiting += value
    else:
        waiting += [type(value), *type.mro(value)] if isinstance(value, type) else [type(value)]
        for name in ("__defaults__", "__kwdefaults__", "__func__", "__wrapped__", "fget", "fset", "func", "args"):
            waiting.append(getattr(value, name, None))
        waiting += getattr(value, "__dict__", {}).values()
found
"""


def test_no_chain_of_attributes_leads_from_a_module_to_the_engines_own():
    config = Config(strict=False, max_operations=10**8, max_while_iterations=10**7)
    modules = config._settings.modules()
    interpreter = Interpreter(config=config)
    interpreter.execute(f"import {', '.join(modules)}\nroots = [{', '.join(modules)}]").check()
    found = set(interpreter.execute(CRAWL).check().value)
    assert {"json", "sqrt", "reduce"} <= found
    assert [name for name in found if name.startswith("_") and not name.endswith("__")] == []
    engine = (
        "define_function main_namespace instance_state set_instance_state swap_stream write_direct class_annotations"
    )
    assert found.isdisjoint([*engine.split(), "export", "rebind_class_cell", "__subclasses__"])
