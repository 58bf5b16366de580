"""read_file and list_files, on trees that the tests build."""

import glob
import json
import os
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from workspace_support import make_tree

from interpretthis import Interpreter
from interpretthis.tools import _files, list_files, read_file

SECRET = "made-up secret"


@pytest.fixture
def root(tmp_path):
    secrets = [".env", ".git/config", "sub/.notes", "sub/Server.PEM", "sub/id_rsa", "drafts/plan.md", "../outside.txt"]
    root = make_tree(tmp_path / "root", {"a.md": "one\ntwo\nthree", "sub/b.md": "b\n"} | dict.fromkeys(secrets, SECRET))
    links = {"in": "a.md", "out": "../outside.txt", "up": "..", "far": tmp_path, "pub": ".git", "alias": "sub"}
    for name, target in (links | {"loop": "loop"}).items():
        (root / name).symlink_to(target)
    os.mkfifo(root / "pipe")
    return root


def read(directory, content, *lines, **options):
    return read_file(make_tree(directory, {"f": content}), **options).function("f", *lines)


def test_a_script_lists_and_reads(root):
    tools = {"read_file": read_file(root, deny=["drafts"]), "list_files": list_files(root, deny=["drafts"])}
    code = "list_files(), {path: read_file(path, end_line=2) for path in list_files(pattern='**/*.md')}"
    assert Interpreter(tools=tools).execute(code).check().value == (
        ["a.md", "sub/"],
        {"a.md": "one\ntwo\n", "sub/b.md": "b\n"},
    )


@pytest.mark.parametrize(
    "path",
    """../outside.txt sub/../../outside.txt ../root/a.md {root}/a.md {root}/../outside.txt ~ ~/a.md ..\\outside.txt
    in out up/outside.txt far/outside.txt loop .env .ENV .env.example .absent .git/config pub/config sub/.notes
    alias/.notes sub/server.pem sub/Server.PEM sub/id_rsa drafts/plan.md DRAFTS/plan.md
    sub/../drafts/plan.md""".split(),
)
def test_what_is_outside_hidden_or_denied_is_refused(root, path):
    make_tree(root, {".env.example": SECRET})
    interpreter = Interpreter(tools={"read_file": read_file(root, deny=["drafts"])})
    result = interpreter.execute("read_file(path)", {"path": path.format(root=root)})
    assert result.error.type_name == "PermissionError"
    assert SECRET not in result.traceback
    assert "{root}" in path or str(root.parent) not in result.traceback


@pytest.mark.parametrize("path", ["..", "{root}", "~", "up", "far", "alias", "alias/", "pub", ".git", "drafts"])
def test_the_same_holds_for_listing(root, path):
    with pytest.raises(PermissionError):
        list_files(root, deny=["drafts"]).function(path.format(root=root))


def test_paths_that_stay_inside_work(root):
    reading = read_file(root).function
    assert [reading(path) for path in ("./sub//b.md", "sub/../sub/b.md", "alias/b.md")] == ["b\n"] * 3
    assert list_files(root).function("./sub/") == ["sub/b.md"]


def test_secrets_stay_denied_when_hidden_files_are_allowed(root):
    reading = read_file(root, allow_hidden=True).function
    assert reading("sub/.notes") == SECRET
    with pytest.raises(PermissionError):
        reading(".env")
    assert list_files(root, allow_hidden=True).function("sub") == ["sub/.notes", "sub/b.md"]


def test_the_root_is_fixed_when_the_tool_is_made(root, monkeypatch):
    monkeypatch.chdir(root)
    reading = read_file("sub").function
    monkeypatch.chdir(root.parent)
    assert reading("b.md") == "b\n"


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (["pipe"], OSError, "pipe"),
        (["absent"], FileNotFoundError, "absent"),
        (["sub"], IsADirectoryError, "sub"),
        (["a.md/x"], NotADirectoryError, "a.md/x"),
        (["a\0"], ValueError, "(?i)nul"),
        (["a/" * 3000], ValueError, "longer than 4,096"),
        ([3], TypeError, "path must be a string"),
        (["a.md", 0], ValueError, "start_line must be a positive integer"),
        (["a.md", 1, "2"], ValueError, "end_line must be a positive integer"),
        (["a.md", 3, 2], ValueError, "end_line is before start_line"),
        (["a.md", 4], ValueError, "past the end of 'a.md', whose last line is 3"),
        (["a.md", 10**30], ValueError, "past the end"),
    ],
)
def test_a_bad_request_names_its_cause(root, arguments, error, message):
    with pytest.raises(error, match=message):
        read_file(root).function(*arguments)


def test_ranges_of_lines(tmp_path):
    text = "one\ntwo\f\u2028\x85more\nthree"
    assert read(tmp_path, text, 2, 2) == "two\f\u2028\x85more\n"
    assert read(tmp_path, text, 3, 10**30) == "three"
    assert read(tmp_path, text, None, None) == text
    assert read(tmp_path, "") == ""


def test_too_much_is_an_error_that_says_what_fits(tmp_path):
    text = "é1\né2\né3\n" + "x" * 9
    with pytest.raises(ValueError, match="at most 8 bytes of 'f' can be read at once: ask for lines 1 to 2 of its 4"):
        read(tmp_path, text, max_bytes=8)
    assert read(tmp_path, text, 1, 2, max_bytes=8) == "é1\né2\n"
    with pytest.raises(ValueError, match="line 4 alone is longer"):
        read(tmp_path, text, 4, max_bytes=8)
    with pytest.raises(OSError, match="(?i)large"):
        read(tmp_path, text, 1, 1, max_file_bytes=8)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "cp1252", "*utf-8", "*utf-16-le", "*utf-16-be", "*utf-32-le", "*utf-32-be"]
)
def test_files_as_people_save_them(tmp_path, encoding, newline):
    text = "name;price\nJosé “Pepe” Müller;5 €\n"
    content = ("\ufeff" * encoding.startswith("*") + text.replace("\n", newline)).encode(encoding.lstrip("*"))
    assert read(tmp_path, content) == text
    assert read(tmp_path, content, 2, 2) == "José “Pepe” Müller;5 €\n"


def test_a_stray_control_character_is_still_text(tmp_path):
    text = "name,city\nJosé\0,\x1b[32mZürich\x1b[0m\n"
    assert read(tmp_path, text) == text


def test_the_fallback_encoding_can_be_chosen(tmp_path):
    assert read(tmp_path, "学习中文".encode("gbk"), fallback_encoding="gbk") == "学习中文"
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert read(tmp_path, "学习中文".encode(encoding), fallback_encoding="gbk") == "学习中文"
    assert read(tmp_path, b"\xa35", fallback_encoding="cp1252") == "£5"
    with pytest.raises(ValueError, match="line 2 of 'f' is not valid cp1252"):
        read(tmp_path, b"a\n\x81", fallback_encoding="cp1252")
    with pytest.raises(ValueError, match="binary"):
        read(tmp_path, random.Random(0).randbytes(4096), fallback_encoding="latin-1")
    with pytest.raises(LookupError, match="unknown encoding"):
        read_file(tmp_path, fallback_encoding="none")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not text"),
        pytest.param(random.Random(0).randbytes(4096), "is binary", id="noise"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", "is not text"),
        ("text".encode("utf-16-le"), "cannot be told: if it is text, name one, as in encoding="),
        ("é\n\n".encode() + b"\xe9\n", "cannot be told"),
        (b"\n\xe9\n" + "Zürich, Genève".encode(), "cannot be told"),
        (b"\xef\xbb\xbfa\n\xe9\n", "cannot be told"),
        ("a\nb".encode("utf-16")[:-1], "line 2 of 'f' is not valid utf-16"),
        (b"a\n\x81", "cannot be told"),
    ],
)
def test_what_is_not_text_is_refused(tmp_path, content, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, content)


def test_the_encoding_that_a_script_names_wins(tmp_path):
    files = {"koi": "да".encode("koi8-r"), "marked": "é".encode("utf-8-sig"), "log": "\x1b[1mok\x1b[0m"}
    interpreter = Interpreter(tools={"read_file": read_file(make_tree(tmp_path, files), fallback_encoding="cp1252")})
    code = "[read_file(path, encoding=name) for path, name in pairs]"
    pairs = [("koi", "KOI8-R"), ("marked", "utf-8"), ("marked", "latin-1"), ("log", "ascii")]
    assert interpreter.execute(code, {"pairs": pairs}).check().value == ["да", "é", "ï»¿Ã©", files["log"]]
    assert (
        interpreter.execute("read_file('koi', encoding='utf-8')").error.message == "line 1 of 'koi' is not valid utf-8"
    )
    for name in ("none", "punycode", "idna", "unicode_escape", "zlib", "rot13"):
        assert interpreter.execute("read_file('log', encoding=name)", {"name": name}).error.type_name == "LookupError"


@pytest.mark.parametrize("word", ["plain", "naïve 日本 🙂"])
def test_a_long_line_is_read_in_the_pieces_that_the_error_names(tmp_path, word):
    text = json.dumps([word] * 300, ensure_ascii=False)
    reading = read_file(make_tree(tmp_path, {"f": f"short\n{text}"}), max_bytes=400).function
    with pytest.raises(ValueError, match="line 2 alone is longer") as caught:
        reading("f", 2)
    length = int(re.search(r"length=(\d+)", str(caught.value))[1])
    pieces = [reading("f", 2, offset=offset, length=length) for offset in range(0, len(text) + length, length)]
    assert ("".join(pieces), pieces[-1]) == (text, "")
    with pytest.raises(ValueError, match="read it in pieces"):
        reading("f", length=401)
    with pytest.raises(ValueError, match="offset must be"):
        reading("f", offset=-1)


def test_a_name_that_only_looks_the_same_is_found(tmp_path):
    files = {"Re\u0301sume\u0301s/9.15\u202fAM.txt": "found", "a b": "plain", "a\xa0b": "other", ".x\xa0y": SECRET}
    root = make_tree(tmp_path, files | {"c\xa0d": "", "c\u2009d": "", "x\xa0y.pem": SECRET})
    reading, listing = read_file(root).function, list_files(root).function
    assert [reading(path) for path in ("Résumés/9.15 AM.txt", "a b", "a\xa0b")] == ["found", "plain", "other"]
    assert listing("Résumés") == listing(".", "Rés*/* AM.*") == ["Re\u0301sume\u0301s/9.15\u202fAM.txt"]
    with pytest.raises(FileNotFoundError, match=r"did you mean 'c\\xa0d' or 'c\\u2009d'"):
        reading("c d")
    with pytest.raises(FileNotFoundError):
        reading("Resumes/9.15 AM.txt")
    for path in (".x y", "x y.pem"):
        with pytest.raises(PermissionError):
            reading(path)


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    names = ["a.md", "b.py", "a/a.md", "a/b/a.py", "a/b/a/b.md", "b/a/b/a.md", "b/é.md"]
    return make_tree(tmp_path_factory.mktemp("tree"), dict.fromkeys(names, ""))


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    start=st.lists(st.sampled_from(["**", "*", "a", "b", "[ab]", "?"]), max_size=4),
    last=st.sampled_from(["*", "*/", "*.md", "a*", "b", "?.py"]),
)
def test_patterns_match_as_the_host_s_glob_does(tree, start, last):
    pattern = "/".join([*start, last])
    paths = {path.rstrip("/") for path in glob.glob(pattern, root_dir=tree, recursive=True)}
    assert list_files(tree).function(".", pattern) == sorted(path + "/" * (tree / path).is_dir() for path in paths)


def test_a_final_double_star_is_everything_below(tree):
    assert list_files(tree).function("b", "**") == ["b/a/", "b/a/b/", "b/a/b/a.md", "b/é.md"]
    assert list_files(tree).function("b", "**/") == ["b/a/", "b/a/b/"]


def test_listing_is_bounded(tree, monkeypatch):
    listing = list_files(tree, max_entries=4).function
    assert len(listing()) == 4
    assert listing(".", "**/" * 80 + "é*") == ["b/é.md"]
    with pytest.raises(ValueError, match="more than 4 entries match"):
        listing(".", "**/*.md")
    monkeypatch.setattr(_files, "_MAX_ENTRIES_SEARCHED", 8)
    with pytest.raises(ValueError, match="the search passed 8 entries"):
        listing(".", "**/nothing")


@pytest.mark.parametrize("pattern", ["../*", "/*", "", "a\\*", "*" * 300])
def test_a_bad_pattern_is_refused(tree, pattern):
    with pytest.raises(ValueError, match="^pattern "):
        list_files(tree).function(".", pattern)
