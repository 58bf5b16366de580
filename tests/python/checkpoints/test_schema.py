"""Checkpoints name the library's private things only through the schema, and the cases hold all that it lists."""

import functools
import re
from pathlib import Path

import pytest
from checkpoint_cases import CASES, options_of

from interpretthis import Interpreter

SCHEMA_FILES = sorted((Path(__file__).resolve().parents[3] / "src").rglob("schema.txt"))
HEADER_BYTES = 21
BYTES, TEXT = 2, 3


def texts_in(state):
    """Every text string in the nodes. CBOR can be read token by token, and the summary is one token."""
    at, end = HEADER_BYTES, HEADER_BYTES + int.from_bytes(state[13:HEADER_BYTES], "little")
    while at < end:
        major, argument = divmod(state[at], 32)
        width = {24: 1, 25: 2, 26: 4, 27: 8}.get(argument, 0)
        argument = int.from_bytes(state[at + 1 : at + 1 + width]) if width else argument
        at += 1 + width
        if major == TEXT:
            yield state[at : at + argument].decode()
        at += argument if major in (BYTES, TEXT) else 0


@functools.cache
def stored_texts(case):
    interpreter = Interpreter(**options_of(case))
    interpreter.execute(CASES[case][0]).check()
    return frozenset(texts_in(interpreter.export_state()))


def entries(path):
    """The sort, the name and the words of each indented line, for each entry of a schema file."""
    text = re.sub(r" *#.*", "", path.read_text(encoding="utf-8"))
    for sort, name, body in re.findall(r"^(\w+) (\S+).*((?:\n(?: .*)?)*)", text, flags=re.MULTILINE):
        yield sort, name, [line.split() for line in body.splitlines() if line.strip()]


def stored_names(sort, name, lines):
    if sort == "generator" and (states := [f"{name}:{words[1]}" for words in lines if words[0] == "at"]):
        return [state for state in states if not state.endswith(":-")]
    if sort == "class":
        return [f"{name}:{words[0]}" for words in lines if len(words) == 1 or words[1] == "="]
    return [] if sort in ("base", "transient") else [name]


@pytest.mark.parametrize("path", SCHEMA_FILES, ids=lambda path: path.parent.name)
def test_the_cases_hold_everything_that_the_schema_lists(path):
    held = frozenset().union(*map(stored_texts, CASES))
    listed = [name for entry in entries(path) for name in stored_names(*entry)]
    assert "\n".join(name for name in listed if name not in held) == ""


@pytest.mark.parametrize("path", SCHEMA_FILES, ids=lambda path: path.parent.name)
def test_stored_names_are_chosen_and_not_taken_from_the_code(path):
    names = [name for sort, name, _ in entries(path) if sort not in ("base", "transient", "native")]
    assert [name for name in names if re.search(r"(^|\.)_(?!_)|<", name)] == []


@pytest.mark.parametrize("case", CASES)
def test_a_checkpoint_holds_no_private_name_of_the_library(case):
    lines = [words for path in SCHEMA_FILES for _, _, body in entries(path) for words in body]
    public = {name for words in lines if words[0] == "public" for name in words[1:]}
    public |= {"_asdict", "_field_defaults", "_fields", "_make", "_replace"}
    public |= {"_extension_cache", "_extension_registry", "_inverted_registry"}
    private = {text for text in stored_texts(case) if re.fullmatch(r"_(?!_)\w+", text)}
    assert sorted(private - public - set(re.findall(r"\w+", CASES[case][0]))) == []
