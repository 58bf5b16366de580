"""File code does in a workspace what it does under CPython on a real directory."""

import os
import random
import sys

import pytest
from file_programs import PRELUDE, START, printed_by_cpython, random_lines
from unix_only import needs_modes
from workspace_support import SCRIPTS, commit, make_samples, make_tree, snapshot, transcript

from interpretthis import Config
from interpretthis.workspace import Policy, Workspace


@needs_modes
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
    interpreter = workspace.session()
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


def replay(changes, tree):
    """The paths that there are after the changes, going by the changes alone."""
    gone = {change.old_path or change.path for change in changes if change.kind in ("delete", "rename")}
    return set(tree) - gone | {change.path for change in changes if change.kind != "delete"}


def check_sequence(seed, scratch):
    draw = random.Random(seed)
    code = random_lines(draw, draw.randrange(5, 50))
    real, virtual = (make_tree(scratch / name, START) for name in ("real", "virtual"))
    before = snapshot(virtual)
    expected = printed_by_cpython(code, real)

    workspace = Workspace(virtual, store=scratch / "store", policy=Policy.strict())
    transaction = workspace.preview(PRELUDE + code)
    assert transaction.result.ok, transaction.result.traceback
    assert transaction.stdout.splitlines() == expected.splitlines(), code
    assert snapshot(virtual) == before
    assert replay(transaction.changes, before) == set(snapshot(real)), code
    commit(workspace, transaction)
    assert snapshot(virtual) == snapshot(real), code
    commit(workspace, workspace.undo(transaction.id))
    assert snapshot(virtual) == before, code


@pytest.mark.skipif(sys.platform != "linux", reason="scripts get Linux's errors")
@pytest.mark.parametrize("seed", range(int(os.environ.get("WORKSPACE_SEQUENCES", 40))))
def test_a_random_sequence_of_operations_agrees_with_a_real_directory_and_can_be_undone(seed, tmp_path):
    check_sequence(seed, tmp_path)
