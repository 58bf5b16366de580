"""Every code block in the manual works, and every link in it leads somewhere."""

import itertools
import os
import re
import subprocess
import sys
import types
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
RECIPES = ROOT / "docs/recipes.md"
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def pages(language="", but=None):
    chosen = [page for page in PAGES if f"```{language}" in page.read_text(encoding="utf-8") or not language]
    return pytest.mark.parametrize("page", [page for page in chosen if page != but], ids=lambda page: page.name)


def blocks(page, language):
    """Each with the number of lines before it."""
    text = page.read_text(encoding="utf-8")
    found = [(text.count("\n", 0, each.start(2)), each[2]) for each in BLOCK.finditer(text) if each[1] == language]
    assert len(found) == text.count(f"```{language}\n"), "a block is indented or not closed, and would be skipped"
    return found


def examples(text):
    """Each Python block with the number of lines before it, and the text of the `output` block that follows, if any."""
    found = list(BLOCK.finditer(text))
    return [
        (text.count("\n", 0, block.start(2)), block[2], after[2] if after and after[1] == "output" else None)
        for block, after in itertools.zip_longest(found, found[1:])
        if block[1] == "python"
    ]


@pages("python", but=RECIPES)
def test_python_blocks_run(page, tmp_path, monkeypatch, capsys):
    """Top to bottom, as one module."""
    monkeypatch.chdir(tmp_path)
    module = types.ModuleType("manual")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    found = examples(page.read_text(encoding="utf-8"))
    assert len(found) == len(blocks(page, "python"))
    for offset, code, shown in found:
        exec(compile("\n" * offset + code, str(page), "exec"), vars(module))
        printed = capsys.readouterr().out
        assert shown is None or printed.rstrip() == shown.rstrip()


@pytest.mark.parametrize(
    "recipe", RECIPES.read_text(encoding="utf-8").split("\n## ")[1:], ids=lambda recipe: recipe.splitlines()[0]
)
def test_each_recipe_is_a_whole_program(recipe, tmp_path):
    [(_, code, shown)] = examples(recipe)
    (tmp_path / "recipe.py").write_text(code, encoding="utf-8")
    environment = os.environ | {"OTEL_SDK_DISABLED": "false"}
    command = [sys.executable, "recipe.py"]
    process = subprocess.run(command, cwd=tmp_path, env=environment, text=True, capture_output=True, timeout=300)
    assert (process.stderr, process.stdout.rstrip()) == ("", shown.rstrip())


@pages("console")
def test_console_blocks_print_what_they_show(page, tmp_path):
    """`$` starts a command and `>` continues it. In what it prints, `...` stands for anything."""
    steps = [step for _, block in blocks(page, "console") for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]
    parts = [re.fullmatch(r"(.*\n(?:>(?: .*)?\n)*)((?s:.*))", step).groups() for step in steps]
    commands = [re.sub(r"\n> ?", "\n", command) for command, _ in parts]
    script = 'interpretthis() { "$PYTHON" -m interpretthis "$@"; }\n' + "printf '\\0'\n".join(commands)
    environment = os.environ | {"PYTHON": sys.executable}
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = subprocess.run(["sh", "-c", script], cwd=tmp_path, env=environment, text=True, timeout=300, **pipes)
    for (command, shown), printed in zip(parts, process.stdout.split("\0"), strict=True):
        pattern = ".*".join(map(re.escape, shown.split("...")))
        assert re.fullmatch(pattern, printed, re.DOTALL), f"$ {command}{printed}"


@pages("rust")
def test_rust_blocks_are_doctests(page):
    sources = [ROOT / "src/lib.rs", ROOT / "workspace/src/lib.rs"]
    included = [
        (source.parent / path).resolve()
        for source in sources
        for path in re.findall(r'doc = include_str!\("(.*?)"\)', source.read_text(encoding="utf-8"))
    ]
    assert page.resolve() in included


def anchors(page):
    text = BLOCK.sub("", page.read_text(encoding="utf-8"))
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    slugs = {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
    return slugs | set(re.findall(r'<a (?:id|name)="(.*?)"', text))


@pages()
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_source_points_only_at_what_the_manual_has():
    folders = ("src", "python", "workspace", "examples", "benches")
    sources = [
        path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in (".rs", ".py", ".txt")
    ]
    pointer = re.compile(r"\b(docs/[a-z-]+\.md|CONFORMANCE\.md|THREAT_MODEL\.md)#?([a-z0-9_-]*)")
    found = {each for path in sources for each in pointer.findall(path.read_text(encoding="utf-8"))}
    assert ("docs/values.md", "") in found
    for path, anchor in found:
        assert (ROOT / path).exists() and (not anchor or anchor in anchors(ROOT / path)), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []
