"""File code does in a workspace what it does under CPython on a real directory."""

import contextlib
import io
import os
import random
from pathlib import Path

import pytest
from workspace_support import SCRIPTS, commit, make_samples, make_tree, snapshot, transcript

from interpretthis import Config
from interpretthis.workspace import Policy, Workspace


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_a_script_prints_and_leaves_what_cpython_recorded(project, script):
    workspace = project()
    before = snapshot(make_samples(workspace.root))
    transaction = workspace.preview(script.read_text(encoding="utf-8"), config=Config(max_stdout_bytes=1 << 20))
    assert transaction.result.ok, transaction.result.traceback
    assert snapshot(workspace.root) == before
    commit(workspace, transaction)
    expected = script.with_suffix(".out").read_bytes().decode()
    assert transcript(transaction.stdout, workspace.root).splitlines() == expected.splitlines()


def test_files_survive_a_collection_at_every_allocation(project):
    workspace = project({"d/a.txt": "one\ntwo\n"})
    draft = workspace._directory.begin()
    interpreter = workspace._interpreter(draft, None, None)
    interpreter.execute("import os, pathlib, io; open('d/a.txt'); pathlib.Path().exists()").check()
    interpreter._stress_collector()
    code = """
    os.rename(pathlib.Path("d"), b"e")
    try:
        os.rename(pathlib.Path("d"), pathlib.Path("f"))
    except OSError as error:
        print(error)
    os.listdir("e"), list(open("e/a.txt")), os.stat("e/a.txt").st_size
    """
    result = interpreter.execute(code).check()
    assert result.stdout == "[Errno 2] No such file or directory: 'd' -> 'f'\n"
    assert result.value == (["a.txt"], ["one\n", "two\n"], 8)


START = {"a": "alpha\n", "b/a": "é\r\nbeta", "b/b/c": "", "c/": "", "b/l": Path("b")}

PRELUDE = """
import glob, os, shutil
from pathlib import Path

def attempt(action):
    try:
        print(repr(action()))
    except OSError as error:
        print(type(error).__name__, error.errno)
    except ValueError as error:
        print(type(error).__name__)

def session(path, mode, options, steps):
    with open(path, mode, **options) as file:
        for step in steps:
            attempt(lambda: step(file))
"""


def random_path(draw):
    names = draw.choices(["a", "b", "c", "l"], [4, 5, 4, 1], k=draw.choice([1, 1, 1, 2, 2, 3]))
    return "/".join(names) + draw.choices(["", "/", "/."], [20, 1, 1])[0]


def random_session(draw):
    mode = draw.choice(["r", "w", "a", "x", "r+", "w+", "a+"]) + draw.choice(["", "b"])
    text = "".join(draw.choices("xyé\n\r", k=draw.randrange(8)))
    options = {} if "b" in mode else {"newline": draw.choice([None, "", "\n", "\r\n"]), "encoding": "latin-1"}
    # After a write CPython's position depends on its buffering, until it flushes.
    steps = [
        f"(file.write({text.encode() if 'b' in mode else text!r}), file.flush())",
        "file.read()",
        "file.readline()",
    ]
    steps += [
        f"file.read({draw.randrange(4)})",
        "file.readlines()",
        f"file.seek({draw.randrange(9)})",
        "file.seek(0, 2)",
    ]
    if "b" in mode:
        steps += ["file.tell()", f"file.truncate({draw.randrange(9)})"] * ("a" not in mode)
    chosen = ", ".join(f"lambda file: {step}" for step in draw.choices(steps, k=draw.randrange(1, 6)))
    return f"session({random_path(draw)!r}, {mode!r}, {options}, [{chosen}])"


def random_operation(draw):
    path, other = random_path(draw), random_path(draw)
    plain = path.rstrip("/.")
    return draw.choice(
        [
            *[random_session(draw)] * 4,
            *[f"os.rename({path!r}, {other!r})"] * 4,
            *[f"os.mkdir({path!r})"] * 2,
            f"os.makedirs({path!r}, exist_ok={draw.random() < 0.5})",
            f"os.remove({path!r})",
            f"os.rmdir({path!r})",
            f"os.symlink({draw.choice(['a', 'b', 'b/a', 'l'])!r}, {path!r})",
            f"os.chmod({path!r}, {draw.choice([0o700, 0o755, 0o770])})",
            f"os.readlink({path!r})",
            f"sorted(os.listdir({path!r}))",
            f"oct(os.lstat({path!r}).st_mode)",
            f"[test({path!r}) for test in (os.path.exists, os.path.isdir, os.path.isfile, os.path.islink)]",
            f"os.path.isfile({path!r}) and os.path.getsize({path!r})",
            f"Path({path!r}).write_text({other!r})",
            f"shutil.copy({path!r}, {other.rstrip('/.')!r})",
            f"shutil.rmtree({plain!r})",
            f"shutil.copytree({plain!r}, 'copy{draw.randrange(2)}', symlinks=True)",
            f"sorted(glob.glob({draw.choice(['*', '*/*', 'b/*/', '*/a'])!r}))",
            "sorted((top, sorted(inner), sorted(files)) for top, inner, files in os.walk('.'))",
        ]
    )


def replay(changes, tree):
    """The paths that there are after the changes, going by the changes alone."""
    gone = {change.old_path or change.path for change in changes if change.kind in ("delete", "rename")}
    return set(tree) - gone | {change.path for change in changes if change.kind != "delete"}


def check_sequence(seed, scratch):
    draw = random.Random(seed)
    code = PRELUDE + "".join(f"attempt(lambda: {random_operation(draw)})\n" for _ in range(draw.randrange(5, 50)))
    real, virtual = (make_tree(scratch / name, START) for name in ("real", "virtual"))
    before = snapshot(virtual)
    with contextlib.chdir(real), contextlib.redirect_stdout(io.StringIO()) as expected:
        exec(code, {})

    workspace = Workspace(virtual, store=scratch / "store", policy=Policy.strict())
    transaction = workspace.preview(code)
    assert transaction.result.ok, transaction.result.traceback
    assert transaction.stdout.splitlines() == expected.getvalue().splitlines(), code
    assert snapshot(virtual) == before
    assert replay(transaction.changes, before) == set(snapshot(real)), code
    commit(workspace, transaction)
    assert snapshot(virtual) == snapshot(real), code
    commit(workspace, workspace.undo(transaction.id))
    assert snapshot(virtual) == before, code


@pytest.mark.skipif(os.uname().sysname != "Linux", reason="scripts get Linux's errors")
@pytest.mark.parametrize("seed", range(int(os.environ.get("WORKSPACE_SEQUENCES", 40))))
def test_a_random_sequence_of_operations_agrees_with_a_real_directory_and_can_be_undone(seed, tmp_path):
    check_sequence(seed, tmp_path)
