"""Sessions: variables and pending changes carry over, and end as one transaction."""

import hashlib
import itertools
import os
import random
import shutil
import signal
import sys
from pathlib import Path

import pytest
from file_programs import PRELUDE, START, printed_by_cpython, random_lines
from unix_only import needs_modes
from workspace_support import commit, make_tree, snapshot

from interpretthis import Conversation, Interpreter, SecurityError, StateFormatError, Tool
from interpretthis.stores import SQLiteStore
from interpretthis.workspace import Policy, StaleError, TransactionStateError, Workspace

FILES = {"old.py": "VALUE = 1\n", "main.py": "import old\n"}
RENAME = "import os\nos.rename('old.py', 'new.py')\nname = 'new'"
IMPORT = "with open('main.py', 'w') as file: file.write(f'import {name}\\n')"
SEEDS = range(int(os.environ.get("WORKSPACE_SEQUENCES", 25)))

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="scripts get Linux's errors")


def shown(changes):
    return [str(change) for change in changes]


def taken_up(session, **options):
    """As another process would."""
    workspace = session.workspace
    later = Workspace(workspace.root, store=workspace.store, policy=workspace.policy).session(**options)
    later.import_state(session.export_state())
    return later


def test_two_scripts_are_one_transaction_and_the_session_goes_on(project):
    workspace = project(FILES)
    before, session = snapshot(workspace.root), workspace.session()
    session.execute(RENAME).check()
    session.execute(IMPORT + "\nlog = open('log', 'a')").check()
    assert "+import new" in session.diff() == session.execute("pending_diff()").value
    transaction = session.preview()
    assert shown(transaction.changes) == ["create log", "modify main.py", "rename old.py -> new.py"]
    assert (transaction.decision, snapshot(workspace.root), session.preview().id) == ("review", before, transaction.id)
    assert RENAME in transaction.code and IMPORT in transaction.code and session.changes == transaction.changes
    commit(workspace, transaction)
    assert "committed" in session.execute("log.write(name)").check().stderr
    second = session.preview()
    assert (shown(second.changes), second.decision) == (["modify log"], "auto") and RENAME not in second.code
    workspace.commit(second.id)
    assert (workspace.root / "log").read_text() == "new"


def test_a_script_that_fails_is_taken_back_and_still_binds(project):
    workspace = project(FILES)
    session = workspace.session()
    session.execute("open('a', 'w').write('kept')").check()
    result = session.execute("text = open('old.py').read()\nopen('a', 'w').write('lost')\nb = open('b', 'w')\n1 / 0")
    assert result.error.type_name == "ZeroDivisionError" and "taken back" in result.stderr
    assert session.execute("b.write('x')").error.type_name == "OSError"
    assert session.execute("open('a').read()").value == "kept" and shown(session.changes) == ["create a"]
    transaction = session.preview()
    (workspace.root / "old.py").write_text("other")
    with pytest.raises(StaleError):
        workspace.commit(transaction.id)


@pytest.mark.parametrize(
    "deed", ["try: open('.env')\nexcept OSError: pass", "os.remove('old.py'); os.remove('main.py')"]
)
def test_a_denied_script_is_taken_back_and_is_on_the_record(project, deed):
    session = Workspace(project(FILES).root, policy=Policy.balanced(deny_above_deletes=1)).session()
    session.execute("import os; open('a', 'w').close()").check()
    assert isinstance(session.execute(f"open('b', 'w').close()\n{deed}").error, SecurityError)
    transaction = taken_up(session).preview()
    assert (shown(transaction.changes), transaction.decision) == (["create a"], "review")
    assert transaction.reasons[0].startswith("script 2 was denied")


def test_the_digest_covers_every_script(project):
    workspace, digests = project(), set()
    for first in ("x = 1", "x = 2"):
        session = workspace.session()
        session.execute(first).check()
        session.execute("open('a', 'w').close()").check()
        digests.add(session.preview().digest)
    assert len(digests) == 2


def test_a_later_change_withdraws_the_transaction(project):
    workspace = project(FILES)
    session = workspace.session()
    session.execute(RENAME).check()
    half = workspace.approve(session.preview().id, by="test")
    session.execute("os.listdir()").check()
    assert workspace.get(half.id).state == "approved"
    session.execute(IMPORT).check()
    with pytest.raises(TransactionStateError):
        workspace.commit(half.id)
    assert len(session.preview().changes) == 2


def test_a_commit_during_a_script_takes_that_script_back(project):
    workspace = project()
    session = workspace.session(tools={"meanwhile": lambda: workspace.commit(first.id).id})
    session.execute("open('a', 'w').write('1')").check()
    first = session.preview()
    assert "run it again" in session.execute("meanwhile(); open('a', 'a').write('2')").error.message
    session.execute("open('a', 'a').write('2')").check()
    workspace.commit(session.preview().id)
    assert (workspace.root / "a").read_text() == "12"


def test_what_another_program_changes_is_seen_and_must_be_read_again(project):
    workspace = project(FILES)
    session = workspace.session()
    session.execute("text = open('old.py').read()").check()
    (workspace.root / "old.py").write_text("VALUE = 22\n")
    assert "'old.py'" in session.execute("open('copy', 'w').write(text + '#')").check().stderr
    with pytest.raises(StaleError, match="old.py"):
        workspace.commit(session.preview().id)
    session.discard()
    session.execute("text = open('old.py').read(); open('copy', 'w').write(text)").check()
    (workspace.root / "old.py").write_text("VALUE = 333\n")
    session.execute("open('copy', 'w').write(open('old.py').read())").check()
    workspace.commit(session.preview().id)
    assert (workspace.root / "copy").read_text() == "VALUE = 333\n"


OVERWRITES = [
    "open('old.py', 'w').write(text + '#')",
    "open('old.py', 'w').write(text + '#'); open('old.py').read()",
    "import os; open('draft', 'w').write(text + '#'); os.replace('draft', 'old.py')",
]


@pytest.mark.parametrize("overwrite", OVERWRITES)
@pytest.mark.parametrize("meanwhile", ["nothing", "discard", "commit", "commit of that file", "append"])
def test_a_variable_with_old_content_cannot_undo_the_work_of_another_program(project, overwrite, meanwhile):
    workspace = project(FILES)
    path, session = workspace.root / "old.py", workspace.session()
    session.execute("text = open('old.py').read()").check()
    if meanwhile == "discard":
        session.discard()
    elif meanwhile != "nothing":
        session.execute(f"open({'old.py' if 'that' in meanwhile else 'main.py'!r}, 'w').write(text + '#')").check()
        workspace.commit(session.preview().id)
    path.write_bytes(b"theirs")
    if meanwhile == "append":
        session.execute("open('old.py', 'a').write('+')").check()
        workspace.commit(session.preview().id)
    session.execute("open('kept', 'w').write('x')").check()
    session = taken_up(session)
    assert "another program has changed 'old.py'" in session.execute(overwrite).error.message
    assert shown(session.changes) == ["create kept"]
    session.execute(f"text = open('old.py').read()\n{overwrite}").check()
    workspace.commit(session.preview().id)
    assert path.read_text() == "theirs" + "+" * (meanwhile == "append") + "#"


def test_an_agent_cannot_overwrite_what_has_changed_since_it_submitted(project):
    workspace = project(FILES)
    agent = workspace._session("agent")
    assert "was committed" in agent.execute("text = 'mine'; open('old.py', 'w').write(text); submit_changes()").stderr
    (workspace.root / "old.py").write_text("theirs")
    assert not agent.execute("open('old.py', 'w').write(text + '#'); submit_changes()").ok
    assert (workspace.root / "old.py").read_text() == "theirs"


def test_a_file_that_only_the_session_changes_can_be_replaced_unread(project):
    workspace = project(FILES)
    session = workspace.session()
    for turn in "123":
        session.execute(f"open('old.py', 'w').write('{turn}')").check()
        workspace.commit(session.preview().id)
    assert (workspace.root / "old.py").read_text() == "3"


def test_reading_back_a_replaced_large_file_does_not_count_as_seeing_the_disk(project):
    workspace = project({"big": "x" * (2 << 20)})
    session = workspace.session()
    session.execute("start = open('big').read(5)").check()
    (workspace.root / "big").write_text("theirs")
    session.execute("open('big', 'w').write(start); open('big').read()").check()
    with pytest.raises(StaleError, match="big"):
        commit(workspace, session.preview())


@pytest.mark.parametrize("how", ["failure", "later failure", "discard"])
def test_a_file_whose_writes_are_taken_back_is_closed(project, how):
    session = project(FILES).session()
    session.execute("untouched = open('main.py')").check()
    opening, writing = "file = open('old.py', 'r+')\n", "file.write('x' * 20)\n"
    if how == "discard":
        session.execute(opening + writing).check()
        session.discard()
    elif how == "failure":
        assert not session.execute(opening + writing + "1 / 0").ok
    else:
        session.execute(opening).check()
        assert not session.execute(writing + "1 / 0").ok
    assert session.execute("file.write('y')").error.type_name == "OSError" and session.changes == ()
    assert session.execute("untouched.read()").value == "import old\n"


def test_the_record_says_which_scripts_were_discarded(project):
    session = project().session()
    session.execute("open('a', 'w').close()").check()
    session.discard()
    session.execute("open('b', 'w').close()").check()
    headings = [line for line in session.preview().code.splitlines() if line.startswith("#")]
    assert headings == ["# Script 1, whose changes were taken back: they were discarded", "# Script 2"]


def test_a_new_mode_of_a_file_with_a_pending_change_is_reported(project):
    session = project(FILES).session()
    session.execute("open('old.py', 'a').write('#')").check()
    (session.workspace.root / "old.py").chmod(0o444)
    assert "'old.py', so the pending changes cannot be committed" in session.execute("").check().stderr


def test_asking_for_the_diff_does_not_judge_a_change_that_is_half_made(project):
    session = project().session()
    session.execute("import os; os.symlink('../x', 'link'); pending_diff(); os.remove('link')").check()


def test_a_script_pauses_and_resumes_in_another_session(project):
    sent = []
    tools = {"send": Tool(sent.append, requires_approval=True)}
    session = project(FILES).session(tools=tools)
    session.execute(RENAME).check()
    code = "open('log', 'a').write('x'); send(open('new.py').read()); open('log', 'a').write('y')"
    assert session.execute(code).pending
    with pytest.raises(ValueError, match="paused"):
        session.preview()
    later = taken_up(session, tools=tools)
    later.resume(later.pending.id).check()
    commit(later.workspace, later.preview())
    assert (sent, (later.workspace.root / "log").read_text()) == (["VALUE = 1\n"], "xy")


def test_a_checkpoint_loads_only_where_its_scripts_could_have_run(project, tmp_path):
    workspace = project(FILES)
    session = workspace.session()
    session.execute(RENAME).check()
    elsewhere = Workspace(make_tree(tmp_path / "other", FILES)).session()
    guarded = Workspace(workspace.root, policy=Policy.balanced(protected=["new.py"])).session()
    for other, reason in [(Interpreter(), "session"), (elsewhere, "another directory"), (guarded, "protected")]:
        with pytest.raises(StateFormatError, match=reason):
            other.import_state(session.export_state())
    with pytest.raises(ValueError, match="its own files"):
        session.execute("", files={"a": ""})
    assert session.execute("submit_changes()").error.type_name == "NameError"


def test_a_conversation_is_a_stored_session(project, tmp_path):
    workspace = project(FILES)
    with SQLiteStore(tmp_path / "chat.db") as store:

        def chat():
            return Conversation("one", store=store, workspace=Workspace(workspace.root))

        chat().execute(RENAME).check()
        chat().execute(IMPORT).check()
        commit(workspace, chat().preview())
        assert chat().execute("sorted(os.listdir())").value == ["main.py", "new.py"] and chat().diff() == ""


def with_root(state, root):
    """The checkpoint of a session in `/r`, for another directory. Its files are a byte string of under 64 KiB."""
    body = state[21:-32]
    start = body.index(b"droot") - 1
    end = start + int.from_bytes(body[start - 2 : start])
    files = body[start:end].replace(b"drootB/r", b"drootY" + len(root).to_bytes(2) + root)
    body = body[: start - 2] + len(files).to_bytes(2) + files + body[end:]
    whole = state[:13] + len(body).to_bytes(8, "little") + body
    return whole + hashlib.sha256(whole).digest()


@needs_modes
def test_a_stored_session_of_format_2_goes_on(tmp_path):
    fixture = Path(__file__).parents[2] / "fixtures" / "workspace" / "format-2" / "session.state"
    workspace = Workspace(make_tree(tmp_path / "project", FILES), store=tmp_path / "store")
    for path in workspace.root.iterdir():
        path.chmod(0o644)
    session = workspace.session()
    session.import_state(with_root(fixture.read_bytes(), os.fsencode(workspace.root)))
    session.execute("log.write('two')").check()
    commit(workspace, session.preview())
    found = {path.name: path.read_text() for path in workspace.root.iterdir()}
    assert found == {"new.py": "VALUE = 1\n", "main.py": "import new\n", "log": "onetwo"}


def random_session(draw, scratch):
    """Runs the same scripts under CPython in one directory, and in a session of another."""
    real, virtual = (make_tree(scratch / name, START) for name in ("real", "virtual"))
    session = Workspace(virtual, store=scratch / "store", policy=Policy.strict()).session()
    session.execute(PRELUDE).check()
    for _ in range(draw.randrange(2, 7)):
        code, fails = random_lines(draw, draw.randrange(1, 12)), draw.random() < 0.3
        trial = shutil.copytree(real, scratch / "trial", symlinks=True) if fails else real
        result = session.execute(code + "1 / 0" * fails)
        assert result.ok != fails, result.traceback
        assert result.stdout.splitlines() == printed_by_cpython(code, trial).splitlines(), code
        shutil.rmtree(scratch / "trial", ignore_errors=True)
        if draw.random() < 0.2:
            commit(session.workspace, session.preview())
            assert snapshot(virtual) == snapshot(real)
        if draw.random() < 0.4:
            session = taken_up(session)
    return session, real


@on_linux
@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_session_agrees_with_a_real_directory_and_can_be_undone(seed, tmp_path):
    session, real = random_session(random.Random(seed), tmp_path)
    workspace, transaction = session.workspace, session.preview()
    before = snapshot(workspace.root)
    commit(workspace, transaction)
    assert snapshot(workspace.root) == snapshot(real)
    commit(workspace, workspace.undo(transaction.id))
    assert snapshot(workspace.root) == before


@on_linux
@pytest.mark.parametrize("seed", SEEDS)
def test_after_drift_a_commit_is_stale_or_keeps_the_other_program_s_work(seed, tmp_path):
    draw = random.Random(seed)
    session, _ = random_session(draw, tmp_path)
    workspace = session.workspace
    files = sorted(Path(top, name) for top, _, names in os.walk(workspace.root) for name in names)
    victim = draw.choice([path for path in files if not path.is_symlink()] + [workspace.root / "other"])
    session.execute("").check()
    victim.write_text("the work of another program")
    session.execute("open('last', 'w').write('x')").check()
    before = snapshot(workspace.root)
    try:
        commit(workspace, session.preview())
    except StaleError:
        assert snapshot(workspace.root) == before
    else:
        assert victim.read_text() == "the work of another program" and (workspace.root / "last").exists()


def commit_until_killed(workspace, id, fatal_step):
    steps = itertools.count()
    if not (child := os.fork()):
        Workspace._observer = staticmethod(lambda _: next(steps) == fatal_step and os.kill(os.getpid(), signal.SIGKILL))
        try:
            Workspace(workspace.root, store=workspace.store).commit(id)
        finally:
            os._exit(0)
    os.waitpid(child, 0)


@on_linux
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 8])
def test_a_kill_at_each_step_of_the_commit_leaves_the_old_or_the_new(seed, tmp_path):
    session, real = random_session(random.Random(seed), tmp_path)
    workspace = session.workspace
    before, transaction = snapshot(workspace.root), workspace.approve(session.preview().id, by="test")
    for step in range(500):
        commit_until_killed(workspace, transaction.id, step)
        if workspace.get(transaction.id).state == "committed":
            break
        assert snapshot(workspace.root) == before and session.changes == transaction.changes
    assert snapshot(workspace.root) == snapshot(real) and session.changes == ()
