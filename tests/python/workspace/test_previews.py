"""What a preview runs and shows, how a policy judges it, and its budgets."""

import asyncio

import pytest
from unix_only import needs_modes, needs_odd_names
from workspace_support import IMPORTS, commit, snapshot

from interpretthis import Config, LimitExceededError, Tool
from interpretthis.workspace import (
    Change,
    DeniedError,
    PendingLimitError,
    Policy,
    StaleError,
    Workspace,
)


@needs_modes
def test_changes_come_from_the_final_state_with_every_descendant(project):
    workspace = project({"same": "x", "back": "b", "d/e/f": "f", "gone/g": "g", "turns": "t", "edit": "1\n"})
    transaction = workspace.preview(
        IMPORTS
        + """
Path("brief").write_text("x"); os.remove("brief"); Path("same").write_text("x")
os.rename("back", "forth"); os.rename("forth", "back")
os.rename("d", "m"); shutil.rmtree("gone"); os.remove("turns"); os.mkdir("turns")
Path("new").write_text("22\\n"); os.replace("new", "edit")
"""
    )
    assert list(map(str, transaction.changes)) == [
        "modify edit", "delete gone/", "delete gone/g", "rename d/ -> m/", "rename d/e/ -> m/e/",
        "rename d/e/f -> m/e/f", "delete turns", "create turns/",
    ]  # fmt: skip
    assert transaction.changes[0] == Change(
        kind="modify", path="edit", type="file", old_path=None, old_size=2, new_size=3, old_mode=0o644, new_mode=0o644
    )
    assert transaction.reasons == ("deletes 'gone', 'gone/g', 'turns'", "renames 'd', 'd/e', 'd/e/f'")


@needs_odd_names
def test_what_a_reviewer_is_shown_cannot_deceive(project):
    code = r"""
open("<img src=x>\x1b[2K", "w").write("<script>\x1b[1A\u202e\rhidden\n")
open("latin", "wb").write(b"caf\xe9\n"); open("binary", "wb").write(b"\0\1")
"""
    transaction = project(policy=Policy.strict()).preview(code)
    diff, html = transaction.diff(), transaction._repr_html_()
    assert "+<script>\\x1b[1A\\u202e\\x0dhidden\n" in diff and "+caf\\xe9\n" in diff
    assert "Binary files /dev/null and b/binary differ (0 -> 2 bytes)" in diff
    assert "&lt;script&gt;" in html and "<script" not in html and "<img" not in html
    assert "\x1b" not in diff + html + transaction.reasons[0] + str(transaction.changes[0])


@pytest.mark.parametrize(
    ("old", "added", "shown"),
    [
        (b"", b"echo one two three four\n# \0\n", "+echo one two three four\n+# \\x00\n"),
        (b"a\n", b"b\n" + bytes(99), " a\n+b\n"),
        (b"", "a\u200bb\U000e0041\n".encode(), "+a\\u200bb\\U000e0041\n"),
        ("\ufeffa\nb\n".encode("utf-16-le"), "é\n".encode("utf-16-le"), " b\n+é\n"),
        ("\ufeffa\nb\n".encode("utf-16-be"), "é\n".encode("utf-16-be"), " b\n+é\n"),
        ("\ufeffa\nb\n".encode("utf-16-le"), b"x", "differ (10 -> 11 bytes)"),
    ],
)
def test_the_diff_hides_no_text(project, old, added, shown):
    assert shown in project({"f": old}).preview("open('f', 'ab').write(added)", {"added": added}).diff()


def test_a_file_once_read_stays_as_read(project):
    workspace = project({"a": "old"})
    tools = {"meddle": lambda: (workspace.root / "a").write_text("new")}
    transaction = workspace.preview("first = open('a').read(); meddle(); first, open('a').read()", tools=tools)
    assert transaction.result.value == ("old", "old")
    with pytest.raises(StaleError):
        workspace.commit(transaction.id)


@pytest.mark.parametrize(
    "ending",
    [
        "1 / 0",
        "while True: pass",
        "eval",
        "(",
        "'\ud800'",
        "risky()",
        "class A:\n    def __repr__(self): raise ValueError\nA()",
    ],
    ids=["exception", "limit", "security", "syntax", "surrogate", "pause", "unconvertible"],
)
def test_a_script_that_does_not_end_well_commits_nothing_and_leaves_nothing(project, ending):
    workspace = project()
    tools = {"risky": Tool(lambda: 1, requires_approval=True)}
    transaction = workspace.run(
        f"left = open('a', 'w').write('x')\n{ending}", tools=tools, config=Config(max_operations=50_000)
    )
    assert (transaction.state, transaction.decision, transaction.changes) == ("failed", "deny", ())
    assert not transaction.result.ok and transaction.reasons[0].startswith("the script failed: ")
    with pytest.raises(DeniedError):
        workspace.commit(transaction.id)
    assert snapshot(workspace.root) == {} and workspace.pending() == []
    assert workspace.preview("left").result.error.type_name == "NameError"


def test_tools_can_be_approved_guarded_and_asynchronous(project):
    async def fetch():
        return "text"

    workspace = project(approver=lambda request: True, tool_result_guard=lambda request, result: result.upper())
    tools = {"fetch": Tool(fetch, requires_approval=True)}
    workspace.commit(asyncio.run(workspace.preview_async("open('a', 'w').write(fetch())", tools=tools)).id)
    assert (workspace.root / "a").read_text() == "TEXT"


@pytest.mark.parametrize("change", ["os.remove('a')", "os.rename('a', 'moved')", "os.mkdir('made')"])
def test_nothing_changes_after_a_parallel_call_that_failed(project, change):
    def fetch():
        raise KeyError

    code = f"{IMPORTS}try:\n    backup = fetch()\n    {change}\nexcept KeyError:\n    print('failed')"
    preview = project().preview(code, tools={"fetch": Tool(fetch, parallelizable=True)})
    assert (preview.result.stdout, preview.changes) == ("failed\n", ())


@pytest.mark.parametrize(
    ("code", "decisions", "reason"),
    [
        ("open('a').read()", "auto auto auto", None),
        ("open('a', 'w').write('x'); os.mkdir('d')", "auto review deny", None),
        ("open('a', 'w')", "review review deny", "empties 'a'"),
        ("open('a', 'w'); os.remove('b')", "deny deny deny", "deletes or empties 2 files: deny_above_deletes is 1"),
        ("os.remove('a')", "review review deny", "deletes 'a'"),
        ("os.replace('a', 'b')", "review review deny", "deletes 'a'"),
        ("os.rename('a', 'c')", "review review deny", "renames 'a'"),
        pytest.param(
            "open('tool', 'a').write('x')", "review review deny", "writes the executable 'tool'", marks=needs_modes
        ),
        ("open('run.BAT', 'w')", "review review deny", "writes the executable 'run.BAT'"),
        pytest.param("os.chmod('a', 0o666)", "review review deny", "changes the permissions of 'a'", marks=needs_modes),
        ("os.symlink('a', 'l')", "review review deny", "writes the symbolic link 'l'"),
        ("open('c', 'w').write('x' * 11)", "review review deny", "changes 11 bytes: review_above_bytes is 10"),
        ("for name in 'cde': open(name, 'w')", "review review deny", "changes 3 files: review_above_files is 2"),
        ("os.remove('a'); os.remove('b')", "deny deny deny", "deletes 2 files: deny_above_deletes is 1"),
    ],
)
def test_each_preset_judges_as_it_says(project, code, decisions, reason):
    root = project({"a": "a", "b": "b", "tool": ""}).root
    (root / "tool").chmod(0o755)
    thresholds = {"review_above_bytes": 10, "review_above_files": 2, "deny_above_deletes": 1}
    presets = (Policy.balanced, Policy.strict, Policy.read_only)
    judged = [Workspace(root, policy=preset(**thresholds)).preview(IMPORTS + code) for preset in presets]
    assert [transaction.decision for transaction in judged] == decisions.split()
    assert judged[0].reasons == ((reason,) if reason else ())


@pytest.mark.parametrize(
    "name",
    """.github/workflows/ci.yml .gitlab-ci.yml Jenkinsfile .husky/pre-commit .pre-commit-config.yaml .vscode/tasks.json
    .mcp.json .claude/settings.json sub/AGENTS.md venv/lib/site-packages/extra.PTH sitecustomize.py .bashrc""".split(),
)
def test_files_that_other_programs_run_need_a_review(project, name):
    workspace, reasons = project(), (f"changes what other programs run or obey unasked: '{name}'",)
    code = IMPORTS + "Path(name).parent.mkdir(parents=True, exist_ok=True); open(name, 'a').write('x')"
    created = workspace.run(code, {"name": name})
    commit(workspace, created)
    assert created.reasons == workspace.run(code, {"name": name}).reasons == reasons
    assert workspace.run(code, {"name": ".github/ISSUE_TEMPLATE/bug.md"}).state == "committed"


@pytest.mark.parametrize(
    ("name", "reason"),
    [("run.bat", "writes the executable"), (".bashrc", "changes what other programs run or obey unasked:")],
)
def test_a_reason_names_the_path_that_makes_a_rename_risky(project, name, reason):
    transaction = project({"notes": "x"}).preview(IMPORTS + "os.rename('notes', name)", {"name": name})
    assert transaction.reasons == ("renames 'notes'", f"{reason} '{name}'")


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (b"a,b\n1,2\n", b"", "empties"),
        (b"a,b\n1,2\n", b"\xef\xbb\xbf\n", "empties"),
        (b"\n", b"", None),
        (b"a\r\nb\r\n", b"a\nc\n", "changes all the line ends of"),
        (b"a\nb\n", b"a\r\nb\r\n", "changes all the line ends of"),
        (b"a\rb\r", b"a\nb\n", "changes all the line ends of"),
        (b"a\r\nb\r\nc\n", b"a\nb\nc\n", "changes all the line ends of"),
        ("a\r\nb\r\n".encode("utf-16"), "a\nb\n".encode("utf-16"), "changes all the line ends of"),
        (b"a\r\nb\r\n", b"a\r\nb\r\nc\n", None),
        (b"a\nb\nc\r\n", b"a\nb\n", None),
        (b"a\r\n", b"b", None),
        (b"a", b"a\r\n", None),
        (b"\0\1\r", b"\0\1\n", None),
    ],
)
def test_emptying_a_file_or_changing_its_line_ends_needs_a_review(project, old, new, reason):
    transaction = project({"f": old}).preview("open('f', 'wb').write(new)", {"new": new})
    assert transaction.reasons == ((f"{reason} 'f'",) if reason else ())


@pytest.mark.parametrize(
    ("budget", "code"),
    [
        ("max_calls", "for _ in range(9): os.path.exists('a')"),
        ("max_read_bytes", "open('a')"),
        ("max_entries", "os.listdir()"),
        ("max_overlay_bytes", "open('n', 'wb').truncate(2**62)"),
        ("max_overlay_bytes", "file = open('n', 'wb'); file.seek(2**62); file.write(b'x')"),
    ],
)
def test_a_budget_ends_the_script_and_cannot_be_caught(project, budget, code):
    workspace = project(dict.fromkeys("abcde", "12345"), policy=Policy.balanced(**{budget: 4}))
    transaction = workspace.run(f"{IMPORTS}try:\n    {code}\nexcept BaseException: pass")
    assert isinstance(transaction.result.error, LimitExceededError) and transaction.result.error.limit_name == budget
    assert transaction.state == "failed"


def test_the_overlay_counts_only_what_is_still_there_and_cost_follows_what_is_touched(project):
    policy = Policy.balanced(max_overlay_bytes=10, max_entries=3, max_read_bytes=0)
    workspace = project({f"d/{number}": "x" for number in range(50)}, policy=policy)
    code = "for _ in range(5):\n    Path('d/t').write_text('x' * 10); os.remove('d/t')\nPath('n').write_text('x' * 10)"
    assert workspace.run(IMPORTS + code).state == "committed"


def test_receipts_pending_previews_and_history_are_bounded(project):
    workspace = project(policy=Policy.balanced(max_receipt_bytes=100, max_pending=2, max_history=2))
    assert "max_receipt_bytes is 100" in workspace.run("for name in 'ab': open(name, 'w')").reasons[0]
    undoable = workspace.run("open('a', 'w')")
    for _ in range(4):
        workspace.run("1")
    first, second = workspace.preview("1"), workspace.preview("2")
    with pytest.raises(PendingLimitError, match="max_pending is 2"):
        workspace.preview("3")
    assert len(workspace.history()) == 5 and workspace.history()[0].id == undoable.id
    workspace.discard(first.id)
    assert (workspace.prune(older_than=3600), workspace.prune()) == (0, 4)
    assert [transaction.id for transaction in workspace.history()] == [second.id]


def test_the_description_tells_a_model_of_the_files(project):
    text = project(policy=Policy.read_only()).describe()
    assert "read-only" in text and ".env*" in text and " shutil," in text
    assert "no files" not in text and " open," not in text.partition("## Not allowed")[2]
