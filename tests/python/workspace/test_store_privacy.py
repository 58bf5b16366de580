"""The store shows the content of files to no other user, and forgets it when it is pruned."""

import os
import random
import stat

from unix_only import needs_modes
from workspace_support import make_tree

from interpretthis.workspace import Policy, Workspace


def modes(store):
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in store.iterdir()}


def stored(workspace):
    return b"".join(path.read_bytes() for path in workspace.store.iterdir())


@needs_modes
def test_its_files_are_private_whatever_the_directory_and_the_umask(project, tmp_path):
    os.umask(0)
    workspace = project(store=make_tree(tmp_path / "open", {}))
    workspace.run("open('a', 'w')")
    private = dict.fromkeys(["store.sqlite3", "store.sqlite3-journal", "commit.lock"], 0o600)
    assert modes(workspace.store) == private and stat.S_IMODE(project().store.stat().st_mode) == 0o700
    for path in workspace.store.iterdir():
        path.chmod(0o644)
    assert modes(Workspace(workspace.root, store=workspace.store).store) == private


def test_pruning_leaves_no_content_and_keeps_what_is_pending(project):
    workspace, draw = project({"a": "made-up"}), random.Random(0)
    for number in range(20):
        text = f"made-up {number} " * draw.choice([1, 30, 5000])
        workspace.run("open('a', 'w').write(text); print(text[:20])  # made-up", {"text": text})
        last = workspace.preview(f"open('b', 'w').write('pending {number}')")
    assert b"made-up" in stored(workspace)
    assert workspace.prune() == 20
    assert b"made-up" not in stored(workspace)
    workspace.commit(last.id)
    assert (workspace.root / "b").read_text() == "pending 19"


def test_pruning_also_clears_what_the_bound_on_history_has_dropped(project):
    workspace = project(policy=Policy.balanced(max_history=0))
    workspace.run("open('a', 'w').write('made-up' * 5000)")
    workspace.preview("1")
    assert workspace.prune() == 0
    assert b"made-up" not in stored(workspace)
