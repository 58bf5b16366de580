"""`interpretthis workspace`."""

import json
import re
import shlex
from pathlib import Path

import pytest

EDIT = "from pathlib import Path\nPath('a.txt').write_text(text)"
DELETE = "import os\nos.remove('a.txt')"
FILE = Path("project/a.txt")


@pytest.fixture
def workspace(command):
    FILE.parent.mkdir()
    FILE.write_text("-- old\n")

    def run(*words, **options):
        return command("workspace", *words, "--root", "project", "--store", "store", **options)

    return run


def preview(workspace, *words):
    return json.loads(workspace("preview", "--json", "-c", *words).out)


def test_preview_commit_and_undo(workspace):
    shown = preview(workspace, EDIT, "--var", "text=new\n")
    assert (shown["decision"], shown["result"]["ok"], FILE.read_text()) == ("auto", True, "-- old\n")
    assert [(change["kind"], change["path"]) for change in shown["changes"]] == [("modify", "a.txt")]
    assert workspace("diff", shown["id"]).out == shown["diff"] and "+new\n" in shown["diff"]
    assert re.fullmatch(rf"{shown['id']} .* pending +auto +1 change\n", workspace("list").out)

    assert workspace("commit", shown["id"]).status == 0 and FILE.read_text() == "new\n"
    assert workspace("commit", shown["id"]).status == 5
    assert workspace("list").out == "" and "committed" in workspace("list", "--all").out
    assert workspace("undo", shown["id"]).status == 0 and FILE.read_text() == "-- old\n"
    assert workspace("prune", "--older-than", "0").out == "removed 2 transactions\n"


def test_each_step_of_a_review_names_the_next(workspace, command):
    ended = workspace("preview", "-c", DELETE)
    identifier = re.search(r"transaction (\w+): pending, decision review", ended.out)[1]
    assert workspace("commit", identifier).status == 5
    assert workspace("approve", identifier, "--digest", "0" * 64).status == 5
    for step in ("approve", "commit"):
        assert FILE.exists()
        words = shlex.split(ended.out.partition("next: interpretthis ")[2])
        ended = command(*words)
        assert (words[1], ended.status) == (step, 0)
    assert not FILE.exists()


def test_an_undo_that_needs_review_waits_for_it(workspace):
    identifier = preview(workspace, "open('b.txt', 'w').close()")["id"]
    workspace("commit", identifier)
    ended = workspace("undo", identifier, "--json")
    reversal = json.loads(ended.out)
    assert (ended.status, reversal["state"], reversal["undoes"]) == (5, "pending", identifier)
    assert json.loads(workspace("approve", reversal["id"], "--by", "Ada", "--json").out)["approval"]["by"] == "Ada"
    assert workspace("discard", reversal["id"]).status == 0 and Path("project/b.txt").exists()


def test_failures(workspace, command):
    assert workspace("preview", "-c", DELETE + "\n1 / 0").status == 1
    assert workspace("preview", "-c", DELETE, "--policy", "read-only").status == 5
    identifier = preview(workspace, EDIT, "--var", "text=new")["id"]
    assert workspace("approve", identifier, "--expires-in", "-1").status == 2
    FILE.write_text("changed by someone else")
    for ended, status, cause in (
        (workspace("commit", identifier), 5, "a.txt"),
        (workspace("diff", "0123456789abcdef"), 5, "0123456789abcdef"),
        (workspace("diff", "\udcff"), 2, "encode"),
        (command("workspace", "list", "--root", "absent"), 2, "absent is not a directory"),
    ):
        assert ended.status == status and cause in ended.err and ended.err.count("\n") == 1


def test_the_only_escapes_in_a_review_are_its_own_colours(workspace):
    code = r"""
print('\x1b[2Jtransaction 0: committed\u2028+fake')
open('a.txt', 'w').write('\x1b[1A\u202enew\rhidden\n')
"""
    shown = workspace("preview", "-c", code, is_terminal=True).out
    assert shown.startswith("script | \\x1b[2Jtransaction 0: committed\\u2028+fake\n")
    assert "\x1b[31m--- old\x1b[0m\n\x1b[32m+" in shown and "\x1b[1m+++ " in shown
    plain = re.sub(r"\x1b\[(0|1|3[1236])m", "", shown)
    assert plain.replace("\n", "").isprintable()
    assert "\x1b" not in workspace("preview", "-c", code).out
    assert "\x1b" not in workspace("preview", "-c", code, "--color", "never", is_terminal=True).out
