"""Approvals, commits and undoing."""

import io
import os
import pickle
import re
import threading
import time
from datetime import timedelta
from pathlib import Path

import pytest
from unix_only import needs_links, needs_modes
from workspace_support import IMPORTS, commit, make_tree, snapshot

from interpretthis import InterpretThisError
from interpretthis.workspace import (
    ApprovalError,
    DeniedError,
    Policy,
    StaleError,
    TransactionStateError,
    UnknownTransactionError,
    Workspace,
    WorkspaceError,
)


def test_a_commit_never_reruns_the_script(project):
    workspace, calls = project(), []
    transaction = workspace.preview(
        "open('a', 'w').write(word + tick())", {"word": "x"}, tools={"tick": lambda: calls.append(1) or "y"}
    )
    receipt = workspace.commit(transaction.id)
    assert ((workspace.root / "a").read_text(), calls) == ("xy", [1])
    assert receipt == workspace.get(transaction.id).receipt == pickle.loads(pickle.dumps(receipt))
    assert (receipt.id, receipt.digest) == (transaction.id, transaction.digest)
    assert (receipt.changes, receipt.approved_by) == (transaction.changes, None)


def test_run_commits_only_what_needs_no_review(project):
    workspace = project({"a": ""})
    done, held = workspace.run("open('b', 'w')"), workspace.run(IMPORTS + "os.remove('a')")
    assert (done.state, done.receipt.id, held.state, held.receipt) == ("committed", done.id, "pending", None)
    assert sorted(os.listdir(workspace.root)) == ["a", "b"]
    with pytest.raises(DeniedError, match="read-only"):
        commit(Workspace(workspace.root, policy=Policy.read_only()), held)


def test_a_review_needs_a_live_approval_of_its_digest_and_is_committed_once(project):
    workspace = project(policy=Policy.strict())
    transaction = workspace.preview("open('a', 'w')")
    with pytest.raises(ApprovalError, match="needs an approval: the policy is strict"):
        workspace.commit(transaction.id)
    with pytest.raises(ApprovalError, match="its digest is"):
        workspace.approve(transaction.id, by="ann", digest="0" * 64)
    assert workspace.approve(transaction.id, by="ann", expires_in=0).state == "pending"
    with pytest.raises(ApprovalError, match="expired"):
        workspace.commit(transaction.id)
    assert workspace.approve(transaction.id, by="ann", expires_in=float("inf")).state == "approved"
    approval = workspace.approve(transaction.id, by="bob", expires_in=600, digest=transaction.digest).approval
    assert abs(approval.expires_at - approval.at - timedelta(seconds=600)) < timedelta(seconds=70)
    assert workspace.commit(transaction.id).approved_by == "bob"
    for again in (workspace.commit, workspace.discard):
        with pytest.raises(TransactionStateError, match="committed"):
            again(transaction.id)


def test_the_digest_binds_the_code_the_reads_the_decision_and_the_diff(project):
    workspace = project({"read": "1"})
    code = "open('read').read(); open('a', 'w').write(word)"

    def digest(code=code, word="x", policy=None):
        return Workspace(workspace.root, policy=policy).preview(code, {"word": word}).digest

    digests = [digest(), digest(code + " "), digest(word="y"), digest(policy=Policy.strict())]
    assert digest() == digests[0]
    (workspace.root / "read").write_text("2")
    assert len({*digests, digest()}) == 5


def test_each_stage_can_be_in_another_process(project, fresh_python):
    root = project({"a": "x"}).root
    start = f"from interpretthis.workspace import Workspace\nworkspace = Workspace({str(root)!r})\n"
    id = fresh_python(start + "print(workspace.preview('import os; print(1); os.remove(\"a\")').id)").strip()
    fresh_python(start + "[tx] = workspace.pending(); assert tx.stdout == '1\\n'; workspace.approve(tx.id, by='ann')")
    assert fresh_python(start + f"print(workspace.commit({id!r}).approved_by)") == "ann\n"
    assert snapshot(root) == {}


def rewrite_in_disguise(path):
    status = path.stat()
    path.write_text("b")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def relink(path):
    path.unlink()
    path.symlink_to("other")


@pytest.mark.parametrize(
    ("code", "path", "meddle", "is_stale"),
    [
        ("open('a').read()", "a", rewrite_in_disguise, True),
        ("open('a').read()", "a", Path.unlink, True),
        pytest.param("open('a').read()", "a", relink, True, marks=needs_links),
        pytest.param("open('l').read()", "l", relink, True, marks=needs_links),
        ("open('a', 'w')", "a", rewrite_in_disguise, True),
        pytest.param("open('a', 'w')", "a", lambda path: path.chmod(0o600), True, marks=needs_modes),
        ("open('n', 'w')", "n", Path.touch, True),
        ("os.path.exists('n')", "n", Path.mkdir, True),
        ("os.path.getsize('a')", "a", lambda path: path.write_text("longer"), True),
        ("os.listdir('d')", "d", lambda path: (path / "n").touch(), True),
        ("shutil.rmtree('d')", "d", lambda path: (path / ".env").touch(), True),
        ("open('a').read()", "a", lambda path: os.utime(path, (1, 1)), False),
        ("os.path.isfile('a')", "a", lambda path: path.write_text("longer"), False),
        ("os.listdir('d')", "d/x", lambda path: path.write_text("longer"), False),
        ("open('d/x', 'w'); os.stat('d')", "d/n", Path.touch, False),
    ],
)
def test_drift_makes_it_stale_only_in_what_was_read_or_written(project, code, path, meddle, is_stale):
    workspace = project({"a": "a", "other": "a", "d/x": "x"} | ({"l": Path("a")} if path == "l" else {}))
    transaction = workspace.preview(f"{IMPORTS}{code}\nopen('out', 'w')")
    meddle(workspace.root / path)
    before = snapshot(workspace.root)
    if is_stale:
        with pytest.raises(StaleError, match=f"'{path}' has changed") as caught:
            commit(workspace, transaction)
        assert caught.value.path == path and snapshot(workspace.root) == before
    else:
        commit(workspace, transaction)
    assert workspace.get(transaction.id).state == ("stale" if is_stale else "committed")


@needs_modes
def test_modes_and_times_are_kept_and_new_files_follow_the_umask(project):
    root = project({"run": "", "moved": "", "touched": ""}).root
    (root / "run").chmod(0o750)
    for name in ("run", "moved", "touched"):
        os.utime(root / name, (5, 5))
    os.umask(0o027)
    workspace = Workspace(root)
    code = (
        "open('run', 'w').write('x'); os.rename('moved', 'm'); Path('touched').touch(); os.mkdir('d'); open('n', 'w')"
    )
    commit(workspace, workspace.preview(IMPORTS + code))
    assert [(root / name).stat().st_mode & 0o777 for name in ("run", "m", "d", "n")] == [0o750, 0o644, 0o750, 0o640]
    assert [(root / name).stat().st_mtime == 5 for name in ("run", "m", "touched")] == [False, True, False]
    assert workspace.preview(IMPORTS + "os.chmod('run', 0o4755)").decision == "deny"


def test_an_undo_is_a_checked_transaction(project):
    workspace = project({"a": "old"}, policy=Policy.balanced(deny_above_deletes=0))
    before = snapshot(workspace.root)
    done = workspace.run(IMPORTS + "open('a', 'w').write('new'); os.mkdir('d'); open('d/n', 'w')")
    undo = workspace.undo(done.id)
    assert (undo.undoes, undo.decision, undo.reasons) == (done.id, "review", ("deletes 'd', 'd/n'",))
    with pytest.raises(TransactionStateError):
        workspace.undo(undo.id)
    for policy in (Policy.read_only(), Policy.balanced(protected=["n"])):
        assert Workspace(workspace.root, policy=policy).undo(done.id).decision == "deny"
    (workspace.root / "d/later").touch()
    with pytest.raises(StaleError, match="'d/later'"):
        workspace.undo(done.id)
    (workspace.root / "d/later").unlink()
    commit(workspace, undo)
    assert snapshot(workspace.root) == before
    with pytest.raises(StaleError):
        workspace.undo(done.id)
    commit(workspace, workspace.undo(undo.id))
    assert (workspace.root / "a").read_text() == "new"


def test_directories_that_share_a_store_do_not_share_transactions(project, tmp_path):
    first = project()
    second = Workspace(make_tree(tmp_path / "second", {}), store=first.store)
    id = first.preview("open('a', 'w')").id
    with pytest.raises(UnknownTransactionError):
        second.commit(id)
    assert second.history() == []


def test_threads_share_a_workspace_and_a_commit_waits_without_the_gil(project, monkeypatch):
    # The second commit blocks on the first one's lock, and the first needs the GIL to go on.
    def start_another(step):
        if step == "staged" and thread.ident is None:
            thread.start()
            thread.join(0.05)

    monkeypatch.setattr(Workspace, "_observer", staticmethod(start_another))
    workspace = project()
    first, second = (workspace.preview(f"open({name!r}, 'w')").id for name in "ab")
    thread = threading.Thread(target=workspace.commit, args=[second])
    workspace.commit(first)
    thread.join()
    assert sorted(os.listdir(workspace.root)) == ["a", "b"]


def test_mistakes_of_the_host_get_clear_errors(project, tmp_path):
    workspace = project({"file": ""})
    id = workspace.preview("1").id
    for mistake, kind, text in [
        (lambda: Workspace(tmp_path / "nope"), WorkspaceError, "cannot open the workspace .*nope"),
        (lambda: Workspace(workspace.root / "file"), WorkspaceError, "cannot open the workspace"),
        (lambda: Workspace(workspace.root, policy="strict"), TypeError, "must be a Policy"),
        (lambda: Policy.strict(max_calls=-1), ValueError, "max_calls"),
        (lambda: Policy.strict(protected=".env"), TypeError, "sequence of strings"),
        (lambda: workspace.commit(workspace.get(id)), TypeError, "transaction.id"),
        (lambda: workspace.commit("nope"), InterpretThisError, "no transaction 'nope'"),
        (lambda: workspace.approve(id, by=" "), ValueError, "approver"),
        (lambda: workspace.approve(id, by="ann", expires_in=float("nan")), ValueError, "expires_in"),
        (lambda: workspace.preview(b"1"), TypeError, "code must be a string"),
    ]:
        with pytest.raises(kind, match=text):
            mistake()


def test_a_long_commit_shows_its_progress_on_a_terminal(project, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    def wait_until_shown(step):
        while step == "applied" and "committing [" not in terminal.getvalue():
            time.sleep(0.01)

    monkeypatch.setattr(Workspace, "_observer", staticmethod(wait_until_shown))
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    assert project().run("open('a', 'w').write('x')").state == "committed"
    assert re.search(r"\rcommitting \[#* +\] +\d+%.*\r +\r$", terminal.getvalue(), re.DOTALL)
