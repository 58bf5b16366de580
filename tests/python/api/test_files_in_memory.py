"""`files=`: scripts get files, and nothing touches the disk."""

import asyncio
import os
import pickle
import random
from pathlib import Path

import pytest
from file_programs import PRELUDE, START, printed_by_cpython, random_lines
from workspace_support import make_tree

from interpretthis import Config, Conversation, Interpreter, LimitExceededError, SecurityError, Tool
from interpretthis.stores import SQLiteStore

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)


def moved(interpreter, **options):
    later = Interpreter(**options)
    later.import_state(interpreter.export_state())
    return later


def test_a_result_has_what_its_own_run_made_or_changed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    interpreter = Interpreter(files={"sales.csv": "é\r\n", "raw": {"a": b"\xff"}, "out": {}, Path("p/q"): ""})
    assert dict(interpreter.files) == {"p/q": b"", "raw/a": b"\xff", "sales.csv": "é\r\n".encode()}
    code = "open('out/top.csv', 'w').write(open('sales.csv').read() + open('b').read())"
    assert interpreter.execute(code, files={"b": "!"}).check().files == {"out/top.csv": "é\n!".encode()}
    assert interpreter.execute("open('out/top.csv').read()").files == {}
    assert interpreter.execute("import os; os.rename('raw', 'cooked'); os.remove('b')").files == {"cooked/a": b"\xff"}
    assert interpreter.execute("open('kept', 'w').write('x'); 1 / 0").files == {"kept": b"x"}
    assert "b" not in interpreter.files and "cooked" not in interpreter.files and os.listdir() == []
    assert "'sales.csv'" in interpreter.describe() and "shutil" in interpreter.describe()


def test_without_files_nothing_changes_and_an_empty_mapping_is_a_directory():
    assert isinstance(Interpreter().execute("open('a', 'w')").error, SecurityError)
    assert Interpreter(files={}).execute("import os; os.listdir(), os.getcwd()").value == ([], "/workspace")
    assert asyncio.run(Interpreter().execute_async("open('a').read()", files={"a": "x"})).value == "x"
    assert Interpreter(files={}).validate("import os\nopen('a')") == []


@pytest.mark.parametrize("path", ["/etc/passwd", "../x", "a/../../x", "a\\b"])
def test_no_path_leads_out(path):
    with pytest.raises(ValueError, match="cannot add the file"):
        Interpreter(files={path: ""})
    assert Interpreter(files={"a": {}}).execute("open(path, 'w')", {"path": path}).error.type_name == "PermissionError"


def test_bad_files_are_refused_and_none_is_added():
    interpreter = Interpreter(files={"a": ""})
    with pytest.raises(ValueError, match="'a/b'"):
        interpreter.execute("", files={"first": "", "a/b": ""})
    with pytest.raises(TypeError, match="read_bytes"):
        interpreter.execute("", files={"a": Path("a")})
    assert list(interpreter.files) == ["a"]


@pytest.mark.parametrize(
    "code",
    [
        "file = open('a', 'wb')\nwhile True: file.write(bytes(10_000))",
        "open('a', 'wb').truncate(10**12)",
        "file = open('a', 'wb'); file.seek(2**62); file.write(b'x')",
        "import os\nfor n in range(10**6): os.mkdir(str(n))",
    ],
)
def test_files_count_against_the_memory_limit(code):
    interpreter = Interpreter(files={}, config=Config(max_memory_bytes=4 << 20))
    assert interpreter.execute(code).error.limit_name == "max_memory_bytes"
    assert interpreter.accounted_bytes() < 5 << 20


def test_the_host_s_files_count_too_and_removed_ones_do_not():
    config = Config(max_memory_bytes=4 << 20)
    with pytest.raises(LimitExceededError):
        Interpreter(files={"a": bytes(5 << 20)}, config=config)
    code = "import os\nfor _ in range(30):\n    open('a', 'wb').write(bytes(1 << 19))\n    os.remove('a')"
    Interpreter(files={}, config=config).execute(code).check()


def test_files_are_in_forks_pickles_and_conversations(tmp_path):
    first = Interpreter(files={"a": "1"})
    first.execute("log = open('a', 'a')").check()
    for copy in (first.fork(), pickle.loads(pickle.dumps(first)), moved(first)):
        assert copy.execute("log.write('2')").files == {"a": b"12"}
    assert first.files["a"] == b"1"
    with SQLiteStore(tmp_path / "chat.db") as store:
        Conversation("one", store=store, files={"a": "1"}).execute("with open('a', 'a') as f: f.write('2')").check()
    with SQLiteStore(tmp_path / "chat.db") as store:
        assert dict(Conversation("one", store=store).files) == {"a": b"12"}
        assert dict(Conversation("two", store=store, files={"a": "1"}).files) == {"a": b"1"}


def test_a_paused_run_writes_once():
    tools = {"send": Tool(lambda text: "sent", requires_approval=True)}
    interpreter = Interpreter(tools=tools, files={"log": "a"})
    code = """
    import os
    open('log', 'a').write('b')
    print(os.stat('log'))
    open('log', 'a').write(send(open('log').read()))
    """
    assert interpreter.execute(code).pending.arguments == {"text": "ab"}
    assert interpreter.files["log"] == b"a"
    later = moved(interpreter, tools=tools)
    assert later.resume(later.pending.id).check().files == {"log": b"absent"}


def test_a_notebook_shows_images_and_no_markup():
    files = {'"><b>.png': PNG, "x.svg": b"<svg onload='alert(1)'/>", "fake.png": b"<script>"}
    result = Interpreter(files={}).execute("for name in files: open(name, 'wb').write(files[name])", {"files": files})
    page = result._repr_html_()
    assert page.count("<img") == 2 and "data:image/svg+xml;base64," in page and "data:image/png;base64," in page
    assert not any(markup in page for markup in ("<svg", "<b>", "<script"))


@pytest.mark.skipif(os.uname().sysname != "Linux", reason="scripts get Linux's errors")
@pytest.mark.parametrize("seed", range(int(os.environ.get("WORKSPACE_SEQUENCES", 25))))
def test_random_scripts_agree_with_a_real_directory_through_checkpoints(seed, tmp_path):
    draw, real = random.Random(seed), make_tree(tmp_path / "real", START)
    interpreter = Interpreter(files={"a": START["a"], "b/a": START["b/a"], "b/b/c": "", "c": {}})
    interpreter.execute(PRELUDE + "os.symlink('b', 'b/l')").check()
    for _ in range(3):
        code = random_lines(draw, draw.randrange(3, 20))
        expected = printed_by_cpython(code, real)
        assert interpreter.execute(code).check().stdout.splitlines() == expected.splitlines(), code
        interpreter = moved(interpreter)
    paths = [Path(top, name) for top, _, names in os.walk(real) for name in names]
    on_disk = {path.relative_to(real).as_posix(): path.read_bytes() for path in paths if not path.is_symlink()}
    assert dict(interpreter.files) == on_disk
