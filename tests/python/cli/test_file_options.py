"""`--file`, `--out`, and the REPL in a workspace."""

from pathlib import Path


def test_files_go_in_and_come_out(command):
    Path("data").mkdir()
    for name in ("data/a.txt", "data/.env", "b.txt"):
        Path(name).write_text(name)
    code = "import os; os.mkdir('d'); open('d/x', 'w').write(open('c').read()); print(os.listdir('data'))"
    assert command("run", "--file", "data", "--file", "c=b.txt", "--out", "out", "-c", code)[:2] == (0, "['a.txt']\n")
    assert Path("out/d/x").read_text() == "b.txt" and not Path("d").exists()
    assert "is not empty" in command("run", "--out", "out", "-c", "pass")[2]
    assert "give --out" in command("run", "--file", "b.txt", "-c", "open('b.txt', 'w')")[2]
    assert "cannot read missing" in command("run", "--file", "missing", "-c", "pass")[2]
    assert "--max-memory-bytes" in command("run", "--file", "b.txt", "--max-memory-bytes", "4", "-c", "pass")[2]


def test_the_repl_is_a_session_whose_changes_are_not_lost(command):
    Path("project").mkdir()
    entries = "open('a', 'w').write('1')\nsubmit_changes()\nopen('b', 'w').write(open('a').read())\n"
    status, _, errors = command("repl", "--root", "project", "--store", "store", stdin=entries)
    assert (status, [path.name for path in Path("project").iterdir()]) == (0, ["a"])
    assert "was committed: create a" in errors and "changes are pending as transaction" in errors
