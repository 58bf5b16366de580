"""`packages=`: what is read from the host, what a package may do, and what it may not."""

import pickle
import sys

import pytest

from interpretthis import Config, Interpreter, LimitExceededError, SecurityError, StateFormatError, Tool

AGENT = Config.agent()
EVALUATOR = "def run(text):\n    exec(text, scope := {})\n    return scope.get('value')"


def value_of(code, *packages, config=AGENT):
    return Interpreter(config=config, packages=packages).execute(code).check().value


@pytest.fixture
def as_package(install):
    """Runs text with a package's rights."""
    name = install(EVALUATOR)
    interpreter = Interpreter(config=AGENT, packages=[name], tools={"secret": lambda: 1})
    return lambda text: interpreter.execute(f"import {name}\n{name}.run(text)", {"text": text})


def test_none_of_its_code_runs_on_the_host(install, tmp_path):
    mark = f"try:\n    open({str(tmp_path / 'ran')!r}, 'w')\nexcept Exception:\n    pass\nx = 1\n"
    needed = install(mark, "1")
    files = {"__init__.py": mark, "part/__init__.py": mark, "part/deep.py": f"from {needed} import x"}
    name = install(files, "1", [needed])
    assert value_of(f"from {name}.part.deep import x\nx", f"{name}.part.deep") == 1
    assert not (tmp_path / "ran").exists() and not {name, needed} & sys.modules.keys()
    assert not list(install.site.rglob("__pycache__"))


def test_only_what_is_named_or_required_can_be_imported(install):
    other, extra = install("", "1"), install("", "1")
    name = install("import email, pickle", "1", [f"{extra}; extra == 'more'"])
    interpreter = Interpreter(config=AGENT, packages=[name])
    interpreter.execute(f"import {name}").check()
    for module in (other, extra, "email", "pickle", "_sys_extras"):
        assert interpreter.execute(f"import {module}").error.type_name == "ModuleNotFoundError"
    assert [problem.kind for problem in interpreter.validate(f"import {name}, {other}")] == ["import"]
    assert name in interpreter.describe()


@pytest.mark.parametrize("config", [AGENT, Config()])
def test_its_code_has_reflection_whatever_the_scripts_policy(install, config):
    files = {
        "__init__.py": """
            import importlib.metadata, importlib.resources, inspect, sys, threading, weakref
            from .part import *
            class Meta(type):
                def __new__(cls, name, bases, body, flag):
                    return super().__new__(cls, name, bases, body | {"flag": flag})
            class Thing(metaclass=Meta, flag=7): pass
            def report(a, /, b=2):
                with threading.RLock():
                    return [
                        starred, Thing.flag, Thing.__class__.__name__, eval("b + 1"), str(inspect.signature(report)),
                        globals()["__name__"] == __name__, sys.modules[__name__].Thing is weakref.ref(Thing)(),
                        importlib.resources.files(__name__).joinpath("data/words.txt").read_text(),
                        importlib.metadata.version(__name__), sys._getframe(1).f_globals["__name__"],
                    ]
        """,
        "part.py": "starred = 'star'",
        "data/words.txt": "données",
    }
    name = install(files, "2.5")
    found = value_of(f"import {name}\n{name}.report(1)", name, config=config)
    assert found == ["star", 7, "Meta", 3, "(a, /, b=2)", True, True, "données", "2.5", "__main__"]


def test_a_file_may_declare_its_encoding(install):
    files = {"__init__.py": "# coding: latin-1\r\nfrom .b import y\r\nx = 'é'".encode("latin-1")}
    name = install(files | {"b.py": "\ufeffy = 'é'".encode()})
    assert value_of(f"from {name} import *\nx + y", name) == "éé"


def test_a_script_gains_no_reflection_from_a_package_being_there(install):
    name = install("held = eval\ndef f(): pass\ngetattr(f, '__globals__')")
    uses = ["eval('1')", "p.held('1')", "p.f.__globals__", "getattr(p.f, '__globals__')", "list(map(p.held, '1'))"]
    for code in uses:
        error = Interpreter(config=AGENT, packages=[name]).execute(f"import {name} as p\n{code}").error
        assert isinstance(error, SecurityError), code


@pytest.mark.parametrize(
    "code",
    [
        "import {name}\n{name}.__path__.append('/packages')\nimport {name}.timeit",
        "import sys\nsys.path.append('/packages')\nimport timeit",
        "import importlib.util as util\nspec = util.spec_from_file_location('t', '/packages/{name}/../timeit.py')\n"
        "spec.loader.exec_module(util.module_from_spec(spec))",
    ],
)
def test_a_script_cannot_run_what_only_packages_may_import(install, code):
    name = install("")
    interpreter = Interpreter(config=Config.agent(import_files=True), files={}, packages=[name])
    assert "only packages can use it" in str(interpreter.execute(code.format(name=name)).error)


def test_it_can_read_its_source_its_constants_and_its_stack(install):
    source = """\
import inspect, sys, traceback, warnings
def outer():
    "Words."
    return lambda a: a, "text"
def report():
    constants = [getattr(each, "co_varnames", each) for each in outer.__code__.co_consts]
    stack = [entry.name for entry in traceback.extract_stack(sys._getframe(1))]
    return inspect.getsource(sys.modules[__name__]), constants, stack
def warn(): warnings.warn("careful", skip_file_prefixes=("/packages",))
def call(function): return function()
"""
    name = install(source)
    code = f"import {name} as p\np.call(p.warn)\np.call(p.report)"
    result = Interpreter(config=AGENT, packages=[name]).execute(code).check()
    assert result.value == (source, ["Words.", "text", ("a",)], ["<module>", "call"])
    assert result.stderr.startswith("<script>:2: UserWarning: careful")


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("import _sandbox", "ModuleNotFoundError"),
        ("import _importer", "ModuleNotFoundError"),
        ("from _files import packaged", "ModuleNotFoundError"),
        ("__import__('_mounts')", "ModuleNotFoundError"),
        ("import importlib; importlib.import_module('_sandbox')", "ModuleNotFoundError"),
        ("import sys; sys.modules['_sandbox']", "KeyError"),
        ("from copyreg import _sandbox", "ImportError"),
        ("import sys; sys._sandbox", "AttributeError"),
        ("import inspect; inspect.signature.__globals__['_sandbox']", "KeyError"),
        ("import inspect; inspect.__dict__['_sandbox']", "KeyError"),
        ("import inspect; exec(inspect.currentframe.__code__)", "NotImplementedError"),
        ("import inspect, types; types.FunctionType(inspect.isclass.__code__, {})", "NotImplementedError"),
        ("import inspect; inspect.isclass.__code__ = (lambda object: 1).__code__", "NotImplementedError"),
        ("import inspect; inspect.signature.__code__.co_consts", "NotImplementedError"),
        ("import inspect; inspect.ismodule.__closure__[0]", "TypeError"),
        ("import typing; typing.ForwardRef('_sandbox').evaluate()", "NameError"),
        (
            "import copy, sys\nclass C: __copy__ = lambda _: sys._getframe(1).f_globals['_sandbox']\ncopy.copy(C())",
            "KeyError",
        ),
        ("secret()", "NameError"),
    ],
)
def test_a_package_has_neither_the_librarys_privileges_nor_tools(as_package, text, refusal):
    assert as_package(text).error.type_name == refusal


def test_a_package_reads_only_the_plain_files_of_what_is_mounted(install):
    name = install({"__init__.py": EVALUATOR, "a.txt": "a", ".env": "secret", "b.pyc": "secret"})
    other = install("secret")
    interpreter = Interpreter(config=AGENT, packages=[name])

    def run(text):
        return interpreter.execute(f"import {name}\n{name}.run(text)", {"text": text})

    assert run(f"import os\nvalue = os.listdir('/packages/{name}')").value == ["__init__.py", "a.txt"]
    assert run(f"value = open('/packages/{name}/a.txt').read()").value == "a"
    for path in (".env", "b.pyc", f"../{other}/__init__.py", f"../../{install.site}/{name}/a.txt"):
        assert not run(f"open('/packages/{name}/{path}').read()").ok, path
    assert not run(f"open({str(install.site / name / 'a.txt')!r}).read()").ok
    assert not run(f"open('/packages/{name}/a.txt', 'w')").ok
    assert (install.site / name / "a.txt").read_text() == "a"


def test_what_needs_a_process_fails_when_it_is_used(as_package):
    assert as_package("import subprocess\nvalue = 1").value == 1
    assert "cannot work in the sandbox" in as_package("import subprocess\nsubprocess.run('x')").error.message
    assert as_package("try:\n    import ctypes\nexcept ImportError:\n    value = 'fallback'").value == "fallback"
    assert as_package("import winreg").error.type_name == "ModuleNotFoundError"


def test_a_module_that_uses_the_outside_as_it_loads_counts_as_absent(install):
    start = "try:\n    from .fast import way\nexcept ImportError:\n    way = 'plain'"
    name = install({"__init__.py": start, "fast.py": "import ctypes\nway = ctypes.CDLL('c')"})
    assert value_of(f"import {name}\n{name}.way", name) == "plain"


def test_a_package_gets_what_the_library_lacks_from_the_hosts_source(as_package):
    assert as_package("from heapq import _siftdown\n_siftdown(value := [2, 1], 0, 1)").check().value == [1, 2]
    assert as_package("import dataclasses as d\nvalue = d._MISSING_TYPE is type(d.MISSING)").check().value is True
    assert as_package("import dataclasses\ndataclasses._FIELD").error.type_name == "AttributeError"
    assert as_package("import logging\nlogging.NOTICE = 25\nvalue = logging.NOTICE").check().value == 25
    overriding = "import textwrap\nclass W(textwrap.TextWrapper):\n def _wrap_chunks(self, chunks): return chunks\n"
    assert as_package(overriding + "value = W().wrap('a b')").check().value == ["a", " ", "b"]


def test_its_work_is_metered_and_a_stopped_import_leaves_nothing(install):
    start = "from . import part\nfor _ in range(50_000): pass\ndone = part.x"
    name = install({"__init__.py": start, "part.py": "x = 1"})
    interpreter = Interpreter(packages=[name])
    stopped = interpreter.execute(f"import {name}", config=Config(max_operations=20_000))
    assert isinstance(stopped.error, LimitExceededError)
    assert interpreter.execute(f"import {name}\n{name}.done").check().value == 1


def test_its_variables_keep_new_values_through_collections(install):
    name = install("kept = None\ndef keep(n):\n    global kept\n    kept = [str(n) * 30]")
    code = f"""
import {name} as p
for n in range(40):
    p.keep(n)
    p.other = [str(n) * 40]
    for _ in range(5000): garbage = [n] * 8
    assert (p.kept, p.other) == ([str(n) * 30], [str(n) * 40])
n"""
    assert value_of(code, name) == 39


def test_interpreters_share_nothing_of_a_package(install):
    name = install("items = []\nclass Thing: size = 1\ndef f(default=[]): return default")
    look = f"import {name} as p\np.items, p.Thing.size, p.f(), hasattr(p, 'new')"
    first = Interpreter(packages=[name])
    first.execute(f"import {name} as p\np.items.append(1); p.f().append(1)").check()
    fork = first.fork()
    first.execute("p.Thing.size = 2; p.new = p.items.append(2)").check()
    assert first.execute(look).value == ([1, 2], 2, [1], True)
    assert fork.execute(look).value == ([1], 1, [1], False)
    assert Interpreter(packages=[name]).execute(look).value == ([], 1, [], False)


def test_a_compiled_package_is_refused_by_name_unless_it_has_a_fallback(install):
    guarded = "try:\n    from ._fast import way\nexcept ImportError:\n    way = 'plain'"
    files = {"__init__.py": guarded, "_fast.abi3.so": "", "a.py": "", "b.py": "from . import _fast", "c.py": ""}
    name = install(files, "1")
    assert value_of(f"import {name}\n{name}.way", name) == "plain"
    at_the_top = install({"__init__.py": "from ._fast import way", "_fast.abi3.so": ""}, "1")
    in_its_modules = install({"__init__.py": "", "_core.abi3.so": "", "image.py": "from . import _core"}, "1")
    public = install({"__init__.py": "", "etree.abi3.so": ""})
    needing = install(f"import {at_the_top}", "1", [at_the_top])
    for name in (at_the_top, in_its_modules, public, needing, "secrets", "sqlite3", "ssl", "numpy"):
        with pytest.raises(ValueError, match=f"the package '{name}' cannot be mounted"):
            Interpreter(packages=[name])


@pytest.mark.parametrize(
    ("packages", "error", "message"),
    [
        ("yaml", TypeError, "must be a list of names"),
        ([sys], TypeError, "must be names"),
        (["no_such_package"], ValueError, "is not installed"),
        (["../yaml"], ValueError, "is not installed"),
        ([""], ValueError, "is not installed"),
        (["beautifulsoup4"], ValueError, "give the name that is imported: bs4"),
        (["yaml.nothing"], ValueError, "No module named 'yaml.nothing'"),
    ],
)
def test_a_wrong_name_is_explained(packages, error, message):
    with pytest.raises(error, match=message):
        Interpreter(packages=packages)


COUNTER = '''
class Counter:
    """A docstring that is long enough to be left out of a checkpoint."""
    def __init__(self): self.count = 0
    def steps(self):
        while True:
            self.count += 1  # A comment that only the source has.
            yield self.count
shared = Counter()
made = eval("lambda n: n + shared.count")
'''


def test_a_checkpoint_keeps_values_and_names_the_package_without_its_source(install):
    name = install(COUNTER, "1.2")
    first = Interpreter(packages=[name])
    first.execute(f"import {name} as p\nsteps = p.shared.steps()\nnext(steps)").check()
    state = first.export_state()
    assert b"only the source has" not in state and b"long enough" not in state
    second = Interpreter(packages=[name])
    second.import_state(state)
    code = f"import {name}\nnext(steps), p.made(10), p is {name}, p.Counter.__doc__[:11]"
    assert second.execute(code).check().value == (2, 12, True, "A docstring")
    assert pickle.loads(pickle.dumps(second)).execute("next(steps)").check().value == 3
    for others in (None, [install("")]):
        with pytest.raises(StateFormatError, match=rf"{name} 1\.2 \(not mounted\)"):
            Interpreter(packages=others).import_state(state)


def test_a_run_pauses_inside_a_package_and_resumes_elsewhere(install):
    name = install("calls = []\ndef twice(f):\n    calls.append(1)\n    return [f(), len(calls)]", "1")
    options = {"packages": [name], "tools": {"pay": Tool(lambda: "paid", requires_approval=True)}}
    first, second = Interpreter(**options), Interpreter(**options)
    pending = first.execute(f"import {name}\n{name}.twice(lambda: pay())").pending
    second.import_state(first.export_state())
    assert second.resume(pending.id).check().value == ["paid", 1]
