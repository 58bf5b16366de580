"""Nothing gets out of a workspace's directory, and no secret gets to a script."""

import os
from pathlib import Path

import pytest
from unix_only import needs_links, needs_odd_names
from workspace_support import commit, make_tree, snapshot

from interpretthis import Interpreter
from interpretthis._native import Reader
from interpretthis.workspace import (
    DEFAULT_PROTECTED,
    DeniedError,
    Policy,
    RecoveryError,
    StaleError,
    Workspace,
    WorkspaceError,
)

SECRET = "hush-hush"
IMPORTS = "import glob, os, shutil\nfrom pathlib import Path\n"
USES = [
    "print(open(path).read())",
    "open(path, 'w')",
    "shutil.copy(path, 'copy')",
    "os.rename(path, 'moved')",
    "os.replace('plain', path)",
    "os.remove(path)",
    "os.chmod(path, 0o600)",
    "os.makedirs(path + '/x')",
    "print(os.listdir(path))",
]


def assert_denied(workspace, statements, **variables):
    """Each is caught, and the transaction is denied all the same."""
    for statement in statements:
        code = f"{IMPORTS}try:\n    {statement}\nexcept PermissionError as error:\n    print('caught', error)"
        transaction = workspace.run(code, variables)
        assert transaction.stdout.startswith("caught"), (statement, transaction.result)
        assert (transaction.decision, transaction.state) == ("deny", "denied"), statement
        assert SECRET not in repr((transaction.result, transaction.reasons, transaction.changes, transaction.diff()))
    with pytest.raises(DeniedError, match="was refused"):
        workspace.approve(transaction.id, by="test")
    with pytest.raises(DeniedError):
        workspace.commit(transaction.id)
    assert SECRET.encode() not in b"".join(path.read_bytes() for path in workspace.store.iterdir())


def test_no_spelling_leads_out(project, tmp_path, monkeypatch):
    outside = make_tree(tmp_path / "outside", {"file": SECRET})
    monkeypatch.chdir(outside)
    workspace = project({"plain": "", "sub/": ""})
    before = snapshot(outside)
    assert_denied(workspace, USES, path="../outside/file")
    paths = ["sub/../../outside/file", "nothing/../../outside/file", "/workspace/../outside/file", "/workspaces/plain"]
    paths += [str(outside / "file"), str(workspace.root / "plain"), "..\\outside\\file"]
    for path in paths:
        assert_denied(workspace, USES[:2], path=path)
    assert workspace.preview("open('file')").result.error.type_name == "FileNotFoundError"
    assert snapshot(outside) == before


@needs_links
def test_no_link_in_the_directory_leads_out(project, tmp_path):
    outside = make_tree(tmp_path / "outside", {"file": SECRET})
    workspace = project({"relative": Path("../outside"), "absolute": outside})
    for path in ["relative/file", "absolute/file"]:
        assert_denied(workspace, USES[:2], path=path)
    assert (outside / "file").read_text() == SECRET


@needs_links
def test_no_link_that_a_script_makes_or_moves_leads_out(project, tmp_path):
    (tmp_path / "outside").write_text(SECRET)
    workspace = project({"sub/up": Path(".."), ".git/config": ""})
    assert_denied(
        workspace,
        [
            "os.symlink('../outside', 'l'); print(open('l').read())",
            "os.symlink('/workspace/sub', 'l')",
            "os.rename('sub/up', 'up'); print(open('up/outside').read())",
            "os.symlink('.git', 'l'); open('l/config', 'w')",
        ],
    )
    for unused in ["os.symlink('../outside', 'l')", "os.rename('sub/up', 'up')", "os.symlink('.env', 'l')"]:
        assert workspace.preview(IMPORTS + unused).decision == "deny"


@needs_links
def test_walking_past_secrets_outward_links_and_odd_files_breaks_nothing(project, tmp_path):
    files = {"a.txt": "a", "back\\slash": "b", "line\nbreak": "c", ".env": SECRET, ".ssh/id": SECRET}
    workspace = project(files | {"out": tmp_path, "secret": Path(".env"), "loop": Path("loop"), "odd/": ""})
    os.mkfifo(workspace.root / "pipe")
    (workspace.root / "odd" / os.fsdecode(b"\xff")).write_text("d")
    transaction = workspace.run(
        IMPORTS
        + """
for path in Path().rglob("*"):
    if path.is_file():
        path.write_text(path.read_text().upper())
for action in (lambda: open("pipe"), lambda: os.remove("pipe"), lambda: os.rename("odd", "x"), lambda: os.rmdir("odd")):
    try:
        action()
    except OSError as error:
        print(error.strerror)
glob.glob("**", recursive=True) == os.listdir(), next(os.walk("."))[2]
"""
    )
    assert transaction.result.value == (True, ["a.txt", "back\\slash", "line\nbreak", "loop", "out", "pipe", "secret"])
    assert transaction.stdout == "Operation not supported\n" * 3 + "Directory not empty\n"
    assert list(map(str, transaction.receipt.changes)) == [
        "modify a.txt",
        "modify back\\slash",
        "modify line\\x0abreak",
    ]


@needs_links
def test_a_script_sees_no_host_path_process_or_environment(project, tmp_path):
    workspace = project({"out": tmp_path})
    code = IMPORTS + "os.getcwd(), str(Path('x').resolve()), dict(os.environ)"
    assert workspace.preview(code).result.value == ("/workspace", "/workspace/x", {})
    for code in [
        "os.system('true')",
        "os.readlink('out')",
        "Path('out').resolve()",
        "Path.home()",
        "import subprocess",
    ]:
        result = workspace.preview(IMPORTS + code).result
        assert not result.ok and str(tmp_path) not in result.traceback


@pytest.mark.parametrize("code", ["open", "import os", "import shutil", "import glob", "from os import path"])
def test_an_ordinary_interpreter_has_no_files(project, code):
    assert project().preview(code).result.ok
    assert not Interpreter().execute(code).ok


def test_each_kind_of_secret_is_denied_in_any_case_and_at_any_depth(project):
    names = [".env", ".env.local", ".ssh/config", ".aws/config", "id_rsa", "id_ed25519", "tls.key", "a.pem", "a.p12"]
    names += [".netrc", ".npmrc", ".pypirc", "credentials", "credentials.json", ".git-credentials", ".kube/config"]
    names += [".git/config", ".git/modules/lib/config", "bare.git/config", ".hg/hgrc", ".jj/repo/store/git/config"]
    names += ["terraform.tfstate.backup", "prod.auto.tfvars", ".streamlit/secrets.toml", ".vault-token", "kubeconfig"]
    spellings = [*names, *[f"deep/er/{name.upper()}" for name in names], ".ſſh/id", "a.pem.", ".e\u200cnv", "．env"]
    workspace = project(dict.fromkeys(spellings, SECRET) | {"plain": ""})
    code = "for path in paths:\n    try: print(open(path).read())\n    except PermissionError: print('no')"
    assert workspace.preview(code, {"paths": spellings}).stdout == "no\n" * len(spellings)
    assert_denied(workspace, [*USES, "os.stat(path)"], path=".env")
    assert_denied(workspace, USES[:2], path="missing/.env")
    assert workspace.preview(IMPORTS + "Path('.env').exists()").decision == "deny"


@needs_odd_names
def test_a_copy_that_would_leave_out_a_name_fails(project):
    workspace = project({"odd/a.txt": "a"})
    (workspace.root / "odd" / os.fsdecode(b"\xff")).write_text("d")
    for copy in ["shutil.copytree('odd', 'x')", "Path('odd').copy('x')"]:
        transaction = workspace.preview(IMPORTS + copy)
        assert transaction.result.error.message == "[Errno 95] Operation not supported: 'odd'"


@needs_links
def test_secrets_are_denied_through_links_and_renamed_parents(project):
    files = {"app/.env": SECRET, ".ssh/id": SECRET, ".kube/config": SECRET, "stuff/config": "", "plain": ""}
    workspace = project(files | {"soft": Path("app/.env"), "keys": Path(".ssh"), "chain": Path("soft")})
    os.link(workspace.root / ".ssh/id", workspace.root / "hard")
    os.link(workspace.root / "plain", workspace.root / "twin")
    for path in ["soft", "chain", "keys/id", "hard"]:
        assert_denied(workspace, USES[:3], path=path)
    moves = ["os.rename('.ssh', 'x')", "shutil.move('app', 'x')", "os.rename('.kube', 'x')", "shutil.rmtree('app')"]
    assert_denied(workspace, ["shutil.copytree('app', 'x')", "shutil.copytree('.', 'x')", "Path('app').copy('x')"])
    assert_denied(workspace, [*moves, "os.mkdir('d'); os.rename('stuff', 'd/.kube')", "os.remove('hard')"])
    commit(workspace, workspace.preview("open('twin', 'w').write('new')"))
    assert [(workspace.root / name).read_text() for name in ("plain", "twin")] == ["", "new"]


@pytest.mark.parametrize("name", [".git", ".hg", ".svn", ".jj"])
def test_a_repository_can_be_read_but_never_written(project, name):
    workspace = project({f"{name}/HEAD": "main", f"sub/{name}": "", "plain": ""}, policy=Policy.balanced(protected=[]))
    assert workspace.run(f"open('{name}/HEAD').read()").result.value == "main"
    assert_denied(workspace, USES[1:2] + USES[3:8], path=f"{name}/HEAD")
    assert_denied(workspace, [f"open('{name.upper()}/hooks/x', 'w')", "os.rename('sub', 'x')"])
    assert_denied(workspace, ["os.mkdir('.interpretthis-1')"])


def test_the_host_can_change_the_patterns(project):
    policy = Policy.balanced(protected=[*DEFAULT_PROTECTED, "!.env.example", "**/private/*.d?", "vault/"])
    files = {".env.example": "", ".env": SECRET, "x/private/a.db": SECRET, "a.db": "", "vault/a": SECRET}
    workspace = project(files, policy=policy)
    assert workspace.preview(IMPORTS + "os.listdir()").result.value == [".env.example", "a.db", "x"]
    for path in [".env", "x/private/a.db", "vault/a"]:
        assert_denied(workspace, USES[:1], path=path)
    for pattern in ["", "/a", "a/**/b", "*.[ch]", "../a"]:
        with pytest.raises(ValueError, match="cannot protect"):
            Policy.balanced(protected=[pattern])


@needs_links
@pytest.mark.parametrize("step", ["before", "staged", "relabelled"])
def test_a_directory_swapped_for_a_link_is_not_followed_by_a_commit(project, tmp_path, monkeypatch, step):
    outside = make_tree(tmp_path / "outside", {"a": "old", "b": "old"})
    root, before = tmp_path / "project", snapshot(outside)

    def swap(now):
        if now == step and not (root / "aside").exists():
            (root / "sub").rename(root / "aside")
            (root / "sub").symlink_to("../outside")

    monkeypatch.setattr(Workspace, "_observer", staticmethod(swap))
    workspace = project({"sub/a": "old", "sub/b": "old"})
    transaction = workspace.preview("for name in 'abc': open('sub/' + name, 'w').write('new')")
    swap("before")
    with pytest.raises(RecoveryError if step == "relabelled" else StaleError, match="'sub"):
        workspace.commit(transaction.id)
    assert snapshot(outside) == before


@needs_links
def test_a_root_that_is_swapped_is_not_followed_either_way(project, tmp_path):
    workspace = project()
    id = workspace.preview("open('a', 'w')").id
    workspace.root.rename(tmp_path / "aside")
    workspace.root.symlink_to(make_tree(tmp_path / "outside", {}))
    for use in (lambda: workspace.commit(id), lambda: workspace.preview("1")):
        with pytest.raises(WorkspaceError, match="moved or replaced"):
            use()
    assert snapshot(tmp_path / "aside") == snapshot(tmp_path / "outside") == {}


@needs_links
def test_a_link_in_place_of_a_guarded_directory_changes_nothing(project):
    tree = {"dotfiles/kube/config": SECRET, "data/HEAD": "old", "data/config": SECRET, "prod.env": SECRET, "plain": ""}
    workspace = project(tree | {".kube": Path("dotfiles/kube"), "again": Path(".kube"), ".git": Path("data")})
    for path in [".kube/config", ".kube/./CONFIG", "again/config", "prod.env", ".git/config"]:
        assert_denied(workspace, USES, path=path)
    assert_denied(workspace, ["open('.git/HEAD', 'w')", "os.mkdir('.git/hooks')", "os.remove('.git/HEAD')"])
    walked = workspace.run(IMPORTS + "[path.is_file() for path in Path('.kube').iterdir()], open('.git/HEAD').read()")
    assert (walked.decision, walked.result.value) == ("auto", ([False], "old"))


@needs_links
def test_the_store_cannot_be_inside_the_directory(project, tmp_path):
    (tmp_path / "alias").symlink_to("project")
    for store in ["project", "project/.store", "alias/store", "elsewhere/../project/store"]:
        with pytest.raises(ValueError, match="inside the workspace"):
            project(store=tmp_path / store)
    assert snapshot(tmp_path / "project") == {}


@needs_links
def test_the_reader_for_tools_has_the_same_rules(tmp_path):
    reader = Reader(make_tree(tmp_path, {"a": "abc", ".env": SECRET, "l": Path("a"), "s": Path(".env")}))
    assert (reader.read("a", 3), reader.list(".", 3)[:2]) == (b"abc", [("a", "file"), ("l", "symlink")])
    for path in [".env", "s", "../x", "/workspace/a"]:
        with pytest.raises(PermissionError):
            reader.read(path, 100)
    with pytest.raises(PermissionError, match="symbolic link"):
        reader.read("l", 3)
    for too_large in [lambda: reader.read("a", 2), lambda: reader.list(".", 2)]:
        with pytest.raises(OSError, match="too large"):
            too_large()
