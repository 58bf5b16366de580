"""What a large file costs follows the bytes that are touched."""

import hashlib
import os
import random

import pytest
from workspace_support import commit

from interpretthis.workspace import Policy, StaleError, Workspace

MIB = 1 << 20


def sparse(path, size, start=b"first\n", end=b"\nlast\n"):
    with open(path, "wb") as file:
        file.write(start)
        file.seek(size - len(end))
        file.write(end)


def digest(path):
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha1").digest()


def store_bytes(workspace):
    return (workspace.store / "store.sqlite3").stat().st_size


@pytest.mark.parametrize(("offset", "is_stale"), [(2, True), (500 * MIB, False)])
def test_only_the_blocks_that_were_read_bind_the_commit(project, offset, is_stale):
    workspace = project()
    sparse(workspace.root / "huge", 1024 * MIB)
    transaction = workspace.preview("open('line', 'w').write(open('huge').readline())")
    with open(workspace.root / "huge", "r+b") as file:
        file.seek(offset)
        file.write(b"?")
    if is_stale:
        with pytest.raises(StaleError, match="huge"):
            workspace.commit(transaction.id)
    else:
        workspace.commit(transaction.id)
        assert (workspace.root / "line").read_text() == "first\n"


def test_appending_to_a_log_and_rotating_it_stores_only_its_end(project):
    workspace = project()
    log, rotated = workspace.root / "log", workspace.root / "log.1"
    sparse(log, 33 * MIB + 100, end=b"a line\n" * 10_000)
    before = digest(log)
    transaction = workspace.preview("import os; open('log', 'a').write('added\\n'); os.rename('log', 'log.1')")
    assert "+added\n" in transaction.diff() and "Only the parts that differ" in transaction.diff()
    commit(workspace, transaction)
    assert rotated.read_bytes().endswith(b"a line\nadded\n") and not log.exists()
    commit(workspace, workspace.undo(transaction.id))
    assert digest(log) == before and store_bytes(workspace) < MIB


def test_many_appends_share_their_blocks_and_pruning_frees_them(project):
    workspace = project({"log": "".join(f"line {n}\n" for n in range(70_000))})
    first, *_ = [workspace.run(f"open('log', 'a').write('turn {n}\\n')") for n in range(20)]
    assert store_bytes(workspace) < 3 * MIB and "+turn 0\n" in first.diff()
    workspace.prune()
    assert store_bytes(workspace) < MIB // 8


def test_the_limits_of_large_files(project):
    root = project().root
    sparse(root / "big", 3 * MIB)
    small = Workspace(root, policy=Policy.balanced(max_read_bytes=2 * MIB))
    assert small.preview("open('big', 'rb').read()").result.error.limit_name == "max_read_bytes"
    assert "max_read_bytes" in small.preview("import os; os.remove('big')").reasons[0]
    bounded = Workspace(root, policy=Policy.balanced(max_streamed_bytes=2 * MIB))
    assert "max_streamed_bytes" in bounded.preview("import os; os.rename('big', 'b')").reasons[0]
    assert Workspace(root).preview("open('big', 'r+b').truncate(10**15)").result.error.limit_name == "max_overlay_bytes"


def test_a_block_that_changes_between_two_reads_is_an_error(project):
    workspace = project()
    sparse(workspace.root / "big", 3 * MIB)
    code = "f = open('big', 'rb', 0); f.read(5); f.seek(2 << 20); f.read(5); change(); f.seek(0); f.read(5)"
    tools = {"change": lambda: sparse(workspace.root / "big", 3 * MIB, start=b"other")}
    assert "has changed" in workspace.preview(code, tools=tools).result.error.message


@pytest.mark.parametrize("seed", range(int(os.environ.get("WORKSPACE_SEQUENCES", 6))))
def test_random_edits_of_a_large_file_agree_with_a_real_one(project, tmp_path, seed):
    draw, workspace = random.Random(seed), project()
    size = (33 if seed % 8 == 0 else 1) * MIB + draw.choice([65536, draw.randrange(1, 200_000)])
    for path in (workspace.root / "big", tmp_path / "big"):
        sparse(path, size, end=random.Random(seed).randbytes(400_000))
    before, session = digest(tmp_path / "big"), workspace.session()
    with open(tmp_path / "big", "r+b", 0) as real:
        session.execute("file = open('big', 'r+b', 0)").check()
        for _ in range(12):
            at = draw.choice([size - draw.randrange(-99_000, 400_000), size // 65536 * 65536])
            count = draw.choice([1, 65536, draw.randrange(140_000)])
            step = draw.choice([f"write(b'{draw.randrange(10)}' * {count})", f"read({count})", "truncate()"])
            code = f"file.seek({at}), file.{step}, file.seek(0, 2)"
            assert session.execute(code).check().value == eval(code, {"file": real}), code
    transaction = session.preview()
    commit(workspace, transaction)
    assert digest(workspace.root / "big") == digest(tmp_path / "big")
    commit(workspace, workspace.undo(transaction.id))
    assert digest(workspace.root / "big") == before
