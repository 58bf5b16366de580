"""`modules=` and `import_files`, and the places that take them."""

from pathlib import Path

import pytest

from interpretthis import Config, Conversation, Interpreter, SecurityError, Tool
from interpretthis.stores import MemoryStore
from interpretthis.workspace import Workspace

SHOP = '''"""Ways to shop."""
from .text import shout
total = 0
def buy(sku: str, count: int = 1) -> int:
    """Pays for it."""
    global total
    total += price(sku) * count
    return total
def _hidden(): pass
'''
SKILLS = {"skills": SHOP, "skills.text": "def shout(text):\n    return text.upper() + '!'"}
TOOLS = {"price": lambda sku: {"A": 3}[sku]}
IMPORTING = Config.agent(import_files=True)


def test_a_module_calls_tools_keeps_its_state_and_shows_in_tracebacks():
    interpreter = Interpreter(modules=SKILLS, tools=TOOLS)
    assert interpreter.execute("import skills\nskills.buy('A'), skills.shout('a')").check().value == (3, "A!")
    assert interpreter.execute("from skills import buy\nbuy('A', 2)").check().value == 9
    assert Interpreter(modules=SKILLS).execute("import skills\nskills.total").check().value == 0
    traceback = interpreter.execute("skills.text.shout(1)").traceback
    assert 'skills/text.py", line 2, in shout\n    return text.upper()' in traceback


def test_a_module_is_described_without_its_bodies():
    description = Interpreter(modules=SKILLS).describe()
    assert 'def buy(sku: str, count: int=1) -> int:\n    """Pays for it."""' in description
    assert "# skills.text\ndef shout(text)" in description
    assert "_hidden" not in description and "upper" not in description


@pytest.mark.parametrize(
    ("source", "config"),
    [("getattr(1, 'real')", Config()), ("(1).__class__", Config()), ("eval('1')", Config.agent())],
)
def test_a_module_is_under_the_scripts_policy(source, config):
    interpreter = Interpreter(modules={"m": source}, packages=["yaml"], config=config)
    assert isinstance(interpreter.execute("import m").error, SecurityError)


def test_a_module_that_fails_is_run_again_by_the_next_import():
    interpreter = Interpreter(modules={"m": "found = price('A')"})
    assert interpreter.execute("import m").error.type_name == "NameError"
    assert interpreter.execute("import m\nm.found", tools=TOOLS).check().value == 3


@pytest.mark.parametrize(
    ("modules", "error", "message"),
    [
        ({"m": "x = ("}, ValueError, "'m' has a fault in line 1"),
        ({"json": ""}, ValueError, "would hide the library's 'json'"),
        ({"a-b": ""}, ValueError, "not a dotted name"),
        ({"a.": ""}, ValueError, "not a dotted name"),
        ({"m": b""}, TypeError, "source text"),
        (["m"], TypeError, "must be a mapping"),
    ],
)
def test_a_wrong_module_is_refused_at_once(modules, error, message):
    with pytest.raises(error, match=message):
        Interpreter(modules=modules)


def test_a_checkpoint_keeps_a_modules_state_until_its_source_changes():
    first = Interpreter(modules=SKILLS, tools=TOOLS)
    first.execute("import skills\nskills.buy('A')").check()
    same = Interpreter(modules=SKILLS, tools=TOOLS)
    changed = Interpreter(modules=SKILLS | {"skills.text": "shout = str.lower"})
    for interpreter in (same, changed):
        interpreter.import_state(first.export_state())
    assert same.execute("import skills\nskills.buy('A')").check().value == 6
    assert changed.execute("import skills\nskills.shout('A'), skills.total").check().value == ("a", 0)


def test_a_run_pauses_at_a_modules_call():
    options = {"modules": SKILLS, "tools": {"price": Tool(TOOLS["price"], requires_approval=True)}}
    first, second = Interpreter(**options), Interpreter(**options)
    pending = first.execute("import skills\nskills.buy('A', 2)").pending
    second.import_state(first.export_state())
    assert second.resume(pending.id).check().value == 6


def test_files_can_be_imported_only_if_the_host_allows_it():
    files = {"util.py": "from lib.inner import x", "lib/inner.py": "x = 1", "json.py": "x = 'mine'"}
    refused = Interpreter(files=files, config=Config.agent()).execute("import util")
    assert refused.error.type_name == "ModuleNotFoundError" and "import_files" in str(refused.error)
    assert "import_files" not in str(Interpreter(files=files).execute("import other").error)
    interpreter = Interpreter(files=files, config=IMPORTING)
    assert interpreter.execute("import json, util\nutil.x, hasattr(json, 'x')").check().value == (1, False)
    interpreter.execute("open('lib/inner.py', 'w').write('x = 2')").check()
    assert interpreter.execute("import util\nutil.x").check().value == 2
    assert isinstance(interpreter.execute("import bad", files={"bad.py": "eval('1')"}).error, SecurityError)


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffx = '''é\r\n'''\r\n".encode(),
        "# coding: latin-1\nx = '''é\n'''".encode("latin-1"),
        "x = '''é\r'''\r".encode(),
    ],
)
def test_a_file_is_decoded_as_cpython_does(command, content):
    code, printed = "import m\nprint(ascii(m.x))", "'\\xe9\\n'\n"
    assert Interpreter(files={"m.py": content}, config=IMPORTING).execute(code).check().stdout == printed
    Path("m.py").write_bytes(content)
    assert command("run", "--module", "m.py", "-c", code)[:2] == (0, printed)


def test_a_conversation_takes_both():
    options = {"store": MemoryStore(), "modules": SKILLS, "packages": ["yaml"], "tools": TOOLS}
    Conversation("c", **options).execute("import skills, yaml\nskills.buy('A')").check()
    assert Conversation("c", **options).execute("yaml.dump([skills.buy('A')])").check().value == "- 6\n"


def test_a_workspace_takes_both_and_imports_its_own_files(tmp_path):
    (root := tmp_path / "project").mkdir()
    (root / "local.py").write_text("name = 'a'")
    workspace = Workspace(root, store=tmp_path / "store", modules=SKILLS, packages=["yaml"])
    code = "import local, skills, yaml\nopen('out.yaml', 'w').write(yaml.dump([skills.shout(local.name)]))"
    assert workspace.preview(code).changes == ()
    transaction = workspace.preview(code, config=IMPORTING)
    assert [str(change) for change in transaction.changes] == ["create out.yaml"] and "+- A!" in transaction.diff()
    session = workspace.session(config=IMPORTING)
    session.execute(code).check()
    assert "+- A!" in session.diff() and "def buy" in workspace.describe()


def test_the_command_line_takes_both(command):
    Path("text.py").write_text(SKILLS["skills.text"])
    Path("local.py").write_text("name = 'a'")
    options = ["--module", "skills.text=text.py", "--package", "yaml", "--file", "local.py", "--import-files"]
    code = "import local, skills.text, yaml; print(yaml.dump([skills.text.shout(local.name)]), end='')"
    assert command("run", *options, "-c", code)[:2] == (0, "- A!\n")
    assert command("check", *options, "-c", code)[0] == 0
    assert "def shout" in command("describe", *options)[1]
    assert "No such file" in command("run", "--module", "none.py", "-c", "1")[2]
    assert "is not installed" in command("run", "--package", "no_such_package", "-c", "1")[2]


def test_the_name_of_a_file_is_not_taken_for_a_submodule():
    with pytest.raises(ValueError, match="give the name that is imported: shop$"):
        Interpreter(modules={"shop.py": "x = 1"})
    assert Interpreter(modules={"shop": "", "shop.py": "x = 1"}).execute("import shop.py; shop.py.x").value == 1
