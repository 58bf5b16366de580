"""A diff is bounded, and git either applies it exactly or refuses it."""

import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from unix_only import needs_links
from workspace_support import IMPORTS, commit, snapshot

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


def apply(diff, directory):
    command = ["git", "apply", "--whitespace=nowarn"]
    return subprocess.run(command, input=diff.encode(), cwd=directory, capture_output=True)


def check_git_agrees(workspace, transaction, twin):
    shutil.copytree(workspace.root, twin, symlinks=True)
    assert apply(transaction.diff(), twin).stderr == b""
    commit(workspace, transaction)
    assert snapshot(workspace.root) == snapshot(twin)


@needs_git
def test_git_applies_random_edits(project, tmp_path):
    draw = random.Random(1)

    def pieces(most):
        return draw.choices(["a\n", "b\n", "é\r\n", "c", "\n"], [9, 1, 1, 1, 1], k=draw.randrange(most))

    old, new = {}, {}
    for name in (f"f{number}" for number in range(200)):
        lines = pieces(40)
        old[name] = "".join(lines)
        for start in draw.choices(range(40), k=draw.randrange(1, 4)):
            lines[start : start + draw.randrange(3)] = pieces(3)
        new[name] = "".join(lines)
    workspace = project(old)
    transaction = workspace.preview("for name in new: open(name, 'w', newline='').write(new[name])", {"new": new})
    check_git_agrees(workspace, transaction, tmp_path / "twin")


@needs_links
@needs_git
def test_git_applies_each_kind_of_change(project, tmp_path):
    edited = ["with space", "été 日本.txt", 'a "b"', "tab\there", "marked.csv", "paged.c"]
    files = dict.fromkeys([*edited, "gone/deep/x", "d/e/f", "turns", "tool", "touched", "moved"], "one\n")
    files |= {"marked.csv": "\ufeffa,b\r\n1,2\r\n", "paged.c": "a\n\f\nb\n", "blank": "", "old link": Path("tool")}
    workspace = project(files)
    code = """
for name in edited: open(name, "a").write("-- two")
shutil.rmtree("gone"); os.rename("d", "m"); os.remove("turns")
os.makedirs("turns/in"); open("turns/in/x", "w").write("x")
os.chmod("tool", 0o755); os.utime("touched", (1, 1)); open("empty file", "w"); os.remove("blank")
os.rename("moved", "new name"); open("new name", "a").write("two\\n"); os.remove("old link"); os.symlink("tool", "link")
open("new.csv", "w", encoding="utf-8-sig").write("a\\n")
"""
    transaction = workspace.preview(IMPORTS + code, {"edited": edited})
    for note in ("# rename d/ -> m/ (mode 0755)\n", "# create turns/in/ (mode 0755)\n", "# modify touched (new mod"):
        assert note in transaction.diff()
    check_git_agrees(workspace, transaction, tmp_path / "twin")


@needs_git
@pytest.mark.parametrize("name", ["old", "new"])
@pytest.mark.parametrize("content", [b"\0\1", b"caf\xe9\n", b"\x1b[2K\n", "a\n".encode("utf-16"), 40 << 20], ids=repr)
def test_git_refuses_a_diff_that_does_not_hold_the_bytes(project, name, content):
    workspace = project({"old": ""})
    before = snapshot(workspace.root)
    code = "open('first', 'w').write('x'); file = open(name, 'wb')\n"
    code += "file.truncate(content) if isinstance(content, int) else file.write(content)"
    diff = workspace.preview(code, {"name": name, "content": content}).diff()
    assert b"cannot apply binary patch" in apply(diff, workspace.root).stderr
    assert snapshot(workspace.root) == before


def test_the_command_line_gives_the_same_diff_in_a_pipe(project, command):
    workspace = project({"a.csv": "\ufeffa\r\n"})
    transaction = workspace.preview("open('a.csv', 'a').write('é')")
    assert command("workspace", "diff", transaction.id, "--root", str(workspace.root)).out == transaction.diff()


def test_a_small_change_in_a_long_file_is_shown(project):
    transaction = project({"f": "\n" * 600_000 + "old" + "\n" * 600_000}).preview(
        "file = open('f', 'r+b'); file.seek(600_000); file.write(b'new')"
    )
    assert transaction.diff().endswith("@@ -599998,7 +599998,7 @@\n \n \n \n-old\n+new\n \n \n \n")


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("b'\\n' * 2_000_000", "the changes span too many lines (0 -> 2000000 bytes)"),
        ("b'\\xff' * 5_000_000", "the changes do not fit in the diff (0 -> 5000000 bytes)"),
    ],
)
def test_it_says_what_it_leaves_out_and_shows_the_rest(project, content, note):
    diff = project().preview(f"open('a', 'wb').write({content}); open('b', 'w').write('shown')").diff()
    assert f"b/a differ\n# Left out: {note}\n" in diff and "+shown" in diff and len(diff) < 1000


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_huge_file_costs_no_memory(project, fresh_python):
    workspace = project()
    id = workspace.preview("open('a', 'wb').truncate(120_000_000)").id
    program = f"""
    from interpretthis.workspace import Workspace
    print(Workspace({str(workspace.root)!r}).get({id!r}).diff().splitlines()[-1])
    print(next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1])
    """
    note, kibibytes = fresh_python(program).splitlines()
    assert note == "# Left out: the file is too large to compare (0 -> 120000000 bytes)" and int(kibibytes) < 100_000
