"""A commit gives nobody more access than the script's own calls would have."""

import os
import stat

import pytest
from workspace_support import ACCESS_ACL, DEFAULT_ACL, IMPORTS, acl, attributes, commit, make_tree

from interpretthis.workspace import StaleError, Workspace

pytestmark = pytest.mark.skipif(not hasattr(os, "setxattr"), reason="only Linux has these ACLs")

PRIVATE = acl(6, {12345: 6}, 0, 6, 0)
TIGHTER = acl(6, {23456: 6}, 0, 6, 0)


def furnish(root):
    """The root, `team` and `bare` each give new entries something else."""
    make_tree(root, {"pay": "one", "plain": "p", "team/notes": "n", "team/sub/deep": "d", "bare/": ""})
    os.setxattr(root / "pay", ACCESS_ACL, PRIVATE)
    os.setxattr(root / "team/sub/deep", ACCESS_ACL, TIGHTER)
    os.setxattr(root / "team", ACCESS_ACL, acl(7, {222: 7}, 0, 7, 0))
    os.setxattr(root / "team", DEFAULT_ACL, acl(7, {222: 7}, 0, 7, 0))
    os.setxattr(root, DEFAULT_ACL, acl(7, {111: 5}, 5, 5, 1))
    for name in ("pay", "team", "team/notes"):
        os.setxattr(root / name, "user.origin", name.encode())
    os.setxattr(root / "pay", "user.empty", b"")
    return root


def access(root):
    return {
        str(path.relative_to(root)): (stat.filemode(path.stat().st_mode), attributes(path)) for path in root.rglob("*")
    }


@pytest.mark.parametrize(
    "code",
    [
        "for name in ('pay', 'plain', 'team/notes'): Path(name).write_text('two')",
        "os.chmod('pay', 0o640); os.chmod('team', 0o750); os.utime('team/notes', (1, 1))",
        "os.rename('pay', 'bare/pay'); os.rename('plain', 'team/plain')",
        "os.rename('team', 'bare/moved'); Path('bare/moved/new').write_text('x')",
        "os.replace('pay', 'plain')",
        "os.replace('plain', 'pay')",
        "os.rename('pay', 't'); os.rename('plain', 'pay'); os.rename('t', 'plain')",
        "os.remove('pay'); shutil.rmtree('team')",
        "os.remove('pay'); os.mkdir('pay')",
        "for name in ('new', 'team/new', 'team/sub/new', 'bare/new'): Path(name).write_text('x')",
        "os.makedirs('team/a/b'); os.mkdir('team/a/own', 0o700); Path('team/a/b/c').touch(0o640); os.mkdir('bare/a')",
        "shutil.copy2('pay', 'bare/one'); shutil.copy2('bare/one', 'team/two'); shutil.copyfile('pay', 'three')",
        "shutil.copytree('team', 'bare/copy')",
    ],
)
def test_access_is_as_the_system_would_leave_it_and_an_undo_restores_it(project, tmp_path, monkeypatch, code):
    workspace, twin = project(), furnish(tmp_path / "twin")
    before = access(furnish(workspace.root))
    monkeypatch.chdir(twin)
    exec(IMPORTS + code, {})
    receipt = commit(workspace, workspace.preview(IMPORTS + code))
    for _ in range(2):
        assert access(workspace.root) == access(twin)
        receipt = commit(workspace, workspace.undo(receipt.id))
        assert access(workspace.root) == before
        receipt = commit(workspace, workspace.undo(receipt.id))


def test_a_file_that_is_replaced_by_a_new_one_keeps_its_acl(project):
    workspace = project()
    before = access(furnish(workspace.root))
    code = "Path('t').write_text('two'); shutil.copymode('pay', 't'); os.replace('t', 'pay')"
    assert workspace.run(IMPORTS + code).state == "committed"
    assert access(workspace.root) == before


def test_a_new_file_follows_the_directory_that_it_ends_up_in(project):
    workspace = project()
    root = furnish(workspace.root)
    code = "open('team/t', 'w'); os.rename('team/t', 'bare/a'); open('bare/t', 'w'); os.rename('bare/t', 'team/a')"
    commit(workspace, workspace.preview(IMPORTS + code))
    (root / "bare/b").touch(), (root / "team/b").touch()
    found = access(root)
    assert (found["bare/a"], found["team/a"]) == (found["bare/b"], found["team/b"])


def test_access_that_is_taken_away_later_does_not_come_back(project):
    workspace = project()
    path = furnish(workspace.root) / "pay"
    edit = workspace.preview("open('pay', 'w').write('two')")
    os.setxattr(path, ACCESS_ACL, TIGHTER)
    workspace.commit(edit.id)
    assert os.getxattr(path, ACCESS_ACL) == TIGHTER
    os.setxattr(path, ACCESS_ACL, acl(6, {}, 0, 6, 0))
    workspace.commit(workspace.undo(edit.id).id)
    assert os.getxattr(path, ACCESS_ACL) == acl(6, {}, 0, 6, 0)
    removal = workspace.preview(IMPORTS + "os.remove('pay')")
    os.setxattr(path, ACCESS_ACL, PRIVATE)
    with pytest.raises(StaleError, match="'pay'"):
        commit(workspace, removal)


def test_a_directory_cannot_lose_its_acl_by_taking_the_place_of_another(project):
    workspace = project()
    furnish(workspace.root)
    assert "other ACLs" in workspace.preview(IMPORTS + "os.rename('team', 'bare')").reasons[0]


def test_the_default_acl_of_the_store_does_not_pass_for_the_umask(project, tmp_path):
    os.setxattr(make_tree(tmp_path / "store", {}), DEFAULT_ACL, acl(7, {111: 7}, 7, 7, 7))
    workspace = project(store=tmp_path / "store")
    assert workspace.run("open('a', 'w')").changes[0].new_mode == 0o644
    assert {stat.S_IMODE(path.stat().st_mode) for path in workspace.store.iterdir()} == {0o600}


def test_changing_a_file_with_several_names_needs_a_review(project, tmp_path):
    workspace = project({"a": "old"})
    done, early = workspace.run("open('a', 'a').write('1')"), workspace.preview("open('a', 'a').write('2')")
    os.link(workspace.root / "a", tmp_path / "other")
    with pytest.raises(StaleError):
        workspace.commit(early.id)
    for transaction in (workspace.run("open('a', 'a').write('2')"), workspace.undo(done.id)):
        assert (transaction.decision, transaction.reasons) == ("review", ("breaks the hard links of 'a'",))
    assert Workspace(workspace.root).run("open('a').read()").decision == "auto"
