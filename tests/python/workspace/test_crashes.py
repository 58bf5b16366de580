"""However a commit ends, the directory is wholly old or wholly new."""

import contextlib
import itertools
import json
import os
import shutil
import signal
import sqlite3
import tempfile
import traceback
from pathlib import Path

import pytest
from unix_only import needs_fork, needs_links, needs_modes
from workspace_support import ACCESS_ACL, acl, attributes, make_tree, snapshot

from interpretthis import InternalError
from interpretthis.workspace import (
    STORE_FORMAT_VERSION,
    ApprovalError,
    Policy,
    RecoveryError,
    StaleError,
    StoreError,
    TransactionStateError,
    Workspace,
    WorkspaceError,
)

needs_acls = pytest.mark.skipif(not hasattr(os, "setxattr"), reason="only Linux has these ACLs")
needs_root = pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give files away")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")

FILES = {"changed": "old", "d/moved": "old", "touched": ""}
CODE = """
import os
open("changed", "w").write("new"); os.utime("touched", (1, 1))
os.rename("d", "e"); os.symlink("e", "d"); os.chmod("e", 0o550)
"""
# Steps of a recovery that it takes again after a crash.
REPEATED_STEPS = {"taken back", "cleaning"}


def start(work):
    """Does the work in a child process, which is given a function that reports a line."""
    reader, writer = os.pipe()
    if pid := os.fork():
        os.close(writer)
        return pid, reader
    try:
        work(lambda text: os.write(writer, text.encode()))
    except BaseException:
        os.write(writer, traceback.format_exc().encode())
    finally:
        os._exit(0)


def finish(child):
    with open(child[1]) as pipe:
        report = pipe.read()
    os.waitpid(child[0], 0)
    return report


def killed(root, id, is_fatal):
    """Opens the workspace and commits, in a process that is killed at a step. Gives the step, if there was one."""

    def work(report):
        def observe(step):
            if is_fatal(step):
                report(step)
                os.kill(os.getpid(), signal.SIGKILL)

        Workspace._observer = staticmethod(observe)
        workspace = Workspace(root)
        if id is not None:
            workspace.commit(id)

    step = finish(start(work))
    assert "Traceback" not in step, step
    return step


def approved(workspace, code=CODE):
    return workspace.approve(workspace.preview(code).id, by="test").id


@needs_fork
def test_a_kill_at_every_step_and_at_every_step_of_recovery_leaves_the_old_or_the_new(project):
    workspace = project(FILES)
    root, old, id = workspace.root, snapshot(workspace.root), approved(workspace)
    workspace.commit(id)
    new, steps = snapshot(root), []
    for last in itertools.count():
        if workspace.get(id).state == "committed":
            workspace.commit(workspace.approve(workspace.undo(id).id, by="test").id)
            os.utime(root / "touched")
            id = approved(workspace)
        count = itertools.count()
        if not (step := killed(root, id, lambda step: next(count) == last)):  # noqa: B023
            break
        met = set()
        while recovery_step := killed(root, None, lambda step: step not in met):  # noqa: B023
            met |= {recovery_step} & REPEATED_STEPS
        state = Workspace(root).get(id).state
        assert (state, snapshot(root)) in [("approved", old), ("committed", new)], (last, step)
        steps.append((step, state))
    assert snapshot(root) == new
    kinds = {"claimed", "staged", "swapped", "moved in", "moved out", "mode set", "applied"}
    assert {(step, "approved") for step in kinds} | {("cleaned", "committed")} <= set(steps)


@needs_fork
def test_a_workspace_that_is_already_open_recovers_before_it_previews(project):
    workspace = project(FILES)
    killed(workspace.root, approved(workspace), lambda step: step == "applied")
    assert workspace.preview("open('changed').read()").result.value == "old"


@needs_fork
def test_recovery_keeps_what_someone_has_written_since_the_crash(project):
    workspace = project(FILES)
    root, old, id = workspace.root, snapshot(workspace.root), approved(workspace)
    killed(root, id, lambda step: step == "applied")
    (root / "changed").write_text("mine")
    with pytest.raises(RecoveryError, match=rf"'changed' \(its old version is .interpretthis-{id}/0.old\)"):
        Workspace(root)
    assert (root / f".interpretthis-{id}/0.old").read_text() == "old"
    shutil.rmtree(root / f".interpretthis-{id}")
    assert snapshot(root) == old | {"changed": ("-rw-r--r--", b"mine")}
    assert Workspace(root).get(id).state == "stale"


@needs_links
@pytest.mark.parametrize(
    ("step", "path"), [("applying", "changed"), ("applying", "d/new"), ("applying", "e"), ("staged", "read")]
)
def test_a_write_that_races_with_a_commit_is_not_lost(project, tmp_path, monkeypatch, step, path):
    def meddle(now):
        if now == step:
            (tmp_path / "project" / path).write_text("mine")

    monkeypatch.setattr(Workspace, "_observer", staticmethod(meddle))
    workspace = project(FILES | {"read": ""})
    old = snapshot(workspace.root)
    with pytest.raises(StaleError):
        workspace.commit(approved(workspace, CODE + "open('read')"))
    assert snapshot(workspace.root) == old | {path: ("-rw-r--r--", b"mine")}


@needs_links
def test_a_panic_in_a_commit_takes_it_back(project, monkeypatch):
    monkeypatch.setattr(Workspace, "_observer", staticmethod(lambda step: 1 / (step != "applied")))
    workspace = project(FILES)
    old = snapshot(workspace.root)
    with pytest.raises(InternalError):
        workspace.commit(approved(workspace))
    assert snapshot(workspace.root) == old


@needs_fork
def test_a_write_that_does_not_fit_loses_nothing_and_can_be_tried_again(project):
    workspace = project(FILES)
    old, large = snapshot(workspace.root), "open('large', 'w').write('x' * 900_000)"
    id, other = approved(workspace, CODE + large), "open('other', 'w').write(str(list(range(99_000))))"

    def work(report):
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))
        for attempt in (lambda: workspace.commit(id), lambda: workspace.preview(other)):
            try:
                attempt()
            except WorkspaceError as error:
                report(f"{type(error).__name__} {error.path}, ")

    assert finish(start(work)) == "WorkspaceError large, StoreError None, "
    assert snapshot(workspace.root) == old
    workspace.commit(id)
    assert (workspace.root / "large").stat().st_size == 900_000


@needs_fork
def test_of_processes_that_race_to_commit_one_id_exactly_one_does(project):
    workspace = project({"count": ""})

    def work(report):
        os.read(gate, 1)
        with contextlib.suppress(TransactionStateError):
            report(Workspace(workspace.root).commit(id).id)

    for round in range(1, 6):
        id, (gate, opener) = approved(workspace, "open('count', 'a').write('x')"), os.pipe()
        children = [start(work) for _ in range(3)]
        os.write(opener, b"xxx")
        assert sorted(map(finish, children)) == ["", "", id]
        assert (workspace.root / "count").read_text() == "x" * round
        os.close(gate), os.close(opener)


@needs_fork
def test_an_ordinary_user_meets_permissions_as_on_the_real_directory():
    def work(report):
        if os.geteuid() == 0:
            os.setgid(65534), os.setuid(65534)
        with tempfile.TemporaryDirectory() as scratch:
            root = make_tree(Path(scratch, "project"), {"fixed": "", "closed/a": ""})
            (root / "fixed").chmod(0o444), (root / "closed").chmod(0o555)
            workspace = Workspace(root, store=Path(scratch, "store"))
            for code in ("open('fixed', 'w')", "open('closed/b', 'w')", "import os; os.remove('closed/a')"):
                assert workspace.preview(code).result.error.type_name == "PermissionError"
            workspace.commit(approved(workspace, "import os; os.rename('closed', 'moved')"))
            report(repr(sorted((path, mode) for path, (mode, _) in snapshot(root).items() if "/" not in path)))

    assert finish(start(work)) == "[('fixed', '-r--r--r--'), ('moved', 'dr-xr-xr-x')]"


@needs_acls
@needs_root
def test_an_ordinary_user_is_held_to_acls_and_gives_no_access_to_another_group():
    def work(report):
        os.setgroups([]), os.setgid(65534), os.setuid(65534)
        workspace = Workspace(root, store=Path(scratch, "store"))
        assert workspace.run("open('masked', 'a').write('x')").result.error.type_name == "PermissionError"
        assert workspace.run("open('granted', 'a').write('x')").state == "committed"
        with pytest.raises(WorkspaceError, match="cannot keep its group, 5678"):
            workspace.run("open('grouped', 'a').write('x')")
        report("done")

    with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
        root = make_tree(Path(scratch, "project"), dict.fromkeys(["masked", "granted", "grouped"], "old"))
        for path in (scratch, root):
            os.chown(path, 65534, 65534)
        os.chown(root / "masked", 1234, 65534), os.setxattr(root / "masked", ACCESS_ACL, acl(6, {12345: 6}, 4, 6, 0))
        os.chown(root / "granted", 1234, 65534), os.setxattr(root / "granted", ACCESS_ACL, acl(6, {65534: 6}, 0, 6, 0))
        os.chown(root / "grouped", 65534, 5678), os.chmod(root / "grouped", 0o640)
        assert finish(start(work)) == "done"
        assert [(root / name).read_text() for name in ("masked", "granted", "grouped")] == ["old", "oldx", "old"]


@needs_root
def test_owners_are_kept(project):
    workspace = project(FILES)
    os.chown(workspace.root / "changed", 1234, 5678)
    workspace.commit(approved(workspace))
    assert (workspace.root / "changed").stat()[4:6] == (1234, 5678)


def alter(workspace, statement, *parameters):
    with contextlib.closing(sqlite3.connect(workspace.store / "store.sqlite3")) as database, database:
        database.execute(statement, parameters)


@pytest.mark.parametrize("condition", ["data = CAST('new' AS BLOB)", "digest IN (SELECT digest FROM transactions)"])
def test_a_damaged_transaction_is_not_committed(project, condition):
    workspace = project(FILES)
    old, id = snapshot(workspace.root), approved(workspace)
    alter(workspace, f"UPDATE blobs SET data = ? WHERE {condition}", b"bad")
    with pytest.raises(StoreError, match="checksum"):
        workspace.commit(id)
    assert snapshot(workspace.root) == old


def test_an_approval_does_not_pass_to_another_digest(project):
    workspace = project(policy=Policy.strict())
    first, second = approved(workspace, "open('a', 'w')"), workspace.preview("open('b', 'w')")
    alter(workspace, "UPDATE blobs SET id = ? WHERE digest = ?", first, bytes.fromhex(second.digest))
    alter(workspace, "UPDATE transactions SET digest = ?", bytes.fromhex(second.digest))
    with pytest.raises(ApprovalError):
        workspace.commit(first)


@needs_fork
def test_a_damaged_journal_is_not_acted_on(project):
    workspace = project(FILES)
    killed(workspace.root, approved(workspace), lambda step: step == "applied")
    alter(workspace, "UPDATE journal SET phase = 'cleaning'")
    before = snapshot(workspace.root)
    with pytest.raises(StoreError, match="journal"):
        Workspace(workspace.root)
    assert snapshot(workspace.root) == before


def test_a_later_or_foreign_store_is_refused(project):
    workspace = project()
    alter(workspace, f"PRAGMA user_version = {STORE_FORMAT_VERSION + 1}")
    with pytest.raises(StoreError, match=f"has format {STORE_FORMAT_VERSION + 1}"):
        Workspace(workspace.root)
    (workspace.store / "store.sqlite3").write_text("something else" * 100)
    with pytest.raises(StoreError, match="not a database"):
        Workspace(workspace.root)


def open_fixture(name, scratch):
    fixture = Path(__file__).parents[2] / "fixtures" / "workspace" / name
    root, store = make_tree(scratch / "project", json.loads((fixture / "tree.json").read_text())), scratch / "store"
    for path in root.rglob("*"):
        path.chmod(0o755 if path.is_dir() else 0o644)
    store.mkdir()
    with contextlib.closing(sqlite3.connect(store / "store.sqlite3")) as database:
        database.executescript((fixture / "store.sql").read_text().replace("$ROOT", os.fsencode(root.resolve()).hex()))
    return Workspace(root, store=store)


@needs_acls
def test_a_store_of_format_2_restores_and_copies_attributes(tmp_path):
    workspace = open_fixture("format-2", tmp_path)
    os.setxattr(workspace.root / "kept", "user.note", b"of kept")
    os.utime(workspace.root / "kept", (5, 5))
    deleted, copied = workspace.history()
    workspace.commit(copied.id)
    workspace.commit(workspace.undo(deleted.id).id)
    assert attributes(workspace.root / "copy") == {"user.note": b"of kept"}
    assert attributes(workspace.root / "gone") == {ACCESS_ACL: acl(6, {12345: 6}, 0, 6, 0), "user.note": b"of gone"}


@needs_acls
def test_a_transaction_of_format_1_keeps_acls_and_its_store_is_migrated(tmp_path):
    workspace = open_fixture("format-1", tmp_path)
    os.setxattr(workspace.root / "a", ACCESS_ACL, acl(6, {12345: 4}, 0, 4, 4))
    workspace.commit(workspace.pending()[0].id)
    assert attributes(workspace.root / "a") == {ACCESS_ACL: acl(6, {12345: 4}, 0, 4, 4)}
    with contextlib.closing(sqlite3.connect(workspace.store / "store.sqlite3")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (STORE_FORMAT_VERSION,)


@needs_modes
def test_a_store_of_format_1_can_be_recovered_committed_and_undone(tmp_path):
    workspace = open_fixture("format-1", tmp_path)
    root = workspace.root
    done, waiting, denied, interrupted = workspace.history()
    assert [each.state for each in workspace.history()] == ["committed", "approved", "denied", "pending"]
    assert (done.stdout, waiting.approval.by, denied.decision) == ("moved\n", "ann", "deny")
    assert "-old\n+waiting\n" in waiting.diff()

    def contents():
        return {path: content for path, (_, content) in snapshot(root).items() if content}

    assert contents() == {"a": b"old\n", "b": b"old\n", "e/c": b"old\n", "z": b"old\n"}
    for id in (waiting.id, interrupted.id, workspace.approve(workspace.undo(done.id).id, by="test").id):
        workspace.commit(id)
    assert contents() == {"a": b"waiting\n", "b": b"new\n", "d/c": b"old\n", "n": b"new\n", "z": b"new\n"}
