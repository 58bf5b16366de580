"""Checkpoints that are damaged, signed, or forged with a true checksum."""

import contextlib
import hashlib
import hmac
import os
import random
import re

import pytest
from checkpoint_cases import CASES, FIXTURES, KEY, eventful_tools, options_of, paused_tools, printed_by_cpython

from interpretthis import STATE_FORMAT_VERSION, Config, InternalError, Interpreter, StateFormatError

HEADER_BYTES = 21


def state_after(code, key=None, **options):
    interpreter = Interpreter(**options)
    interpreter.execute(code).check()
    return interpreter.export_state(key=key)


def body_of(state):
    return state[HEADER_BYTES : HEADER_BYTES + int.from_bytes(state[13:HEADER_BYTES], "little")]


def sealed(body):
    whole = b"ITHSTATE" + STATE_FORMAT_VERSION.to_bytes(4, "little") + b"\0" + len(body).to_bytes(8, "little") + body
    return whole + hashlib.sha256(whole).digest()


def text(string):
    """A short string in CBOR."""
    return bytes([0x60 + len(string)]) + string.encode()


def replaced(state, old, new):
    assert old in state
    return sealed(body_of(state).replace(old, new))


@pytest.mark.parametrize("key", [None, KEY])
def test_a_damaged_checkpoint_is_refused_and_changes_nothing(key):
    state, interpreter = state_after("x = [1, 'two']", key), Interpreter()
    interpreter.execute("x = 'kept'").check()
    for at in range(len(state)):
        with pytest.raises(StateFormatError, match="truncated"):
            interpreter.import_state(state[:at], key=key)
        for bit in range(8):
            with pytest.raises(StateFormatError):
                interpreter.import_state(state[:at] + bytes([state[at] ^ 1 << bit]) + state[at + 1 :], key=key)
    with pytest.raises(StateFormatError, match="has been changed"):
        interpreter.import_state(state + b"\0", key=key)
    assert interpreter.get_variable("x") == "kept"


def test_an_unknown_version_is_reported():
    state = Interpreter().export_state()
    with pytest.raises(StateFormatError, match="format 99") as caught:
        Interpreter().import_state(state[:8] + (99).to_bytes(4, "little") + state[12:])
    assert (caught.value.found, caught.value.expected) == (99, STATE_FORMAT_VERSION)


def test_a_signature_is_the_hmac_of_the_checksum():
    state, later = state_after("x = 1", KEY), Interpreter()
    assert state[-32:] == hmac.digest(KEY, hashlib.sha256(state[:-64]).digest(), "sha256")
    later.import_state(state, key=bytearray(KEY))
    assert later.get_variable("x") == 1


@pytest.mark.parametrize(
    ("signed_with", "key", "cause"),
    [(None, KEY, "not signed"), (KEY, KEY[::-1], "does not match the key"), (KEY, None, "no key was given")],
)
def test_a_signature_and_a_key_must_go_together(signed_with, key, cause):
    with pytest.raises(StateFormatError, match=cause):
        Interpreter().import_state(state_after("x = 1", signed_with), key=key)


@pytest.mark.parametrize(("key", "error"), [(b"", ValueError), ("text", TypeError)])
def test_a_key_is_some_bytes(key, error):
    with pytest.raises(error, match="key"):
        Interpreter().export_state(key=key)
    with pytest.raises(error, match="key"):
        Interpreter().import_state(Interpreter().export_state(), key=key)


@pytest.mark.parametrize(
    ("code", "settings", "cause"),
    [
        ("x = list(range(100_000))", {"max_memory_bytes": 1 << 20}, "max_memory_bytes"),
        ("x = b'a' * 9_000_000", {"max_memory_bytes": 1 << 20}, "too large for max_memory_bytes"),
        ("x = 1 << 999", {"max_int_bits": 512}, "max_int_bits"),
        ("def peek(x):\n    return x.__dict__", {}, "__dict__"),
        ("peek = getattr", {}, "builtins.getattr"),
        ("import sys", {}, "names sys"),
        ("from sys import exit as leave", {}, "names sys.exit"),
    ],
)
def test_the_importer_applies_its_own_limits_and_policy(code, settings, cause):
    with pytest.raises(StateFormatError, match=cause):
        Interpreter(config=Config(**settings)).import_state(state_after(code, config=Config(strict=False)))


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("_sandbox", "define_function"),
        ("_sandbox", "TYPES"),
        ("_boundary", "_fields_of"),
        ("dataclasses", "_sandbox"),
        ("copy", "_reconstruct"),
        ("_tool_calls", "finish_call"),
        ("builtins", "eval"),
        ("subprocess", "run"),
    ],
)
def test_a_forged_checkpoint_cannot_name_what_is_private(module, name):
    forged = replaced(state_after("from math import sqrt"), text("math") + text("sqrt"), text(module) + text(name))
    with pytest.raises(StateFormatError, match=f"names {module}.{name}, which is not available"):
        Interpreter().import_state(forged)


@pytest.mark.parametrize("attribute", ["__mro__", "__dict__", "__subclasses__"])
def test_a_forged_checkpoint_cannot_name_a_refused_attribute(attribute):
    forged = replaced(state_after("x = str.upper"), text("str") + text("upper"), text("type") + text(attribute))
    with pytest.raises(StateFormatError, match="is not allowed"):
        Interpreter().import_state(forged)


@pytest.mark.parametrize("code", ["x = ([],)", "x = enumerate([])", "x = [].append", "x = slice([], 1, 1)"])
def test_a_forged_checkpoint_cannot_make_an_unchanging_value_hold_itself(code):
    # The variable's value is the first node, and the list or its iterator one of the next.
    state = state_after(code)
    held = {"x = ([],)": 1}.get(code, 2)
    with pytest.raises(StateFormatError, match="do not fit"):
        Interpreter().import_state(replaced(state, b"\xd8\x1d" + bytes([held]), b"\xd8\x1d\0"))


@pytest.mark.parametrize("case", ["containers", "classes", "structures", "values", "iterators"])
def test_a_checkpoint_of_a_release_that_hashes_differently_is_hashed_anew(case):
    body = body_of(state_after(CASES[case][0]))
    at = body.index(text("hash_seed")) + len(text("hash_seed")) + 2
    later = Interpreter()
    later.import_state(sealed(body[:at] + bytes([body[at] ^ 1]) + body[at + 1 :]))
    assert later.execute(CASES[case][1]).check().stdout == printed_by_cpython(case)


def test_changing_the_pending_call_changes_its_id_and_stops_the_replay():
    state, calls = (FIXTURES / "format-1" / "paused.signed").read_bytes(), []
    honest, forged = Interpreter(), Interpreter(tools=paused_tools(calls))
    honest.import_state(state, key=KEY)
    forged.import_state(replaced(state, text("rush"), text("free")))
    assert forged.pending.arguments["tags"] == {"free"} and forged.pending.id != honest.pending.id
    with pytest.raises(StateFormatError, match="made another call"):
        forged.resume(forged.pending.id)
    assert calls == []


def mutated(body, choices):
    """Mostly keeps it well-formed CBOR, so that the damage gets past the parser."""
    references = [found.span() for found in re.finditer(rb"\xd8\x1d(?:\x19..|\x18.|[\0-\x17])", body, re.DOTALL)]
    start, end = choices.choice(references or [(0, 0)])
    match choices.randrange(4) if references else 1:
        case 0:
            return (
                body[:start]
                + choices.choice([b"\xf6", b"\xf7", b"\0", b"\x20", b"\x1b\x7f" + b"\xff" * 7])
                + body[end:]
            )
        case 1:
            at = choices.choice([at for at, byte in enumerate(body) if byte < 0x18 or 0xF4 <= byte <= 0xF7])
            return body[:at] + bytes([choices.choice([*range(20), 0x20, 0xF4, 0xF5, 0xF6, 0xF7])]) + body[at + 1 :]
        case _:
            return body[:start] + body[slice(*choices.choice(references))] + body[end:]


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("format-1/*")), ids=lambda path: path.stem)
def test_a_mutated_checkpoint_is_refused_or_works(fixture):
    """Set MUTATIONS for a longer search."""
    body, outcomes = body_of(fixture.read_bytes()), set()
    use = CASES.get(fixture.stem, ("", ""))[1]
    config = Config(max_operations=200_000, max_sleep_seconds=0, strict=False)
    packages = options_of(fixture.stem).get("packages") if use else None
    for seed in range(int(os.environ.get("MUTATIONS", 40))):
        interpreter = Interpreter(tools=paused_tools([]) | eventful_tools(), config=config, packages=packages)
        try:
            interpreter.import_state(sealed(mutated(body, random.Random(seed))))
        except StateFormatError:
            outcomes.add("refused")
            assert interpreter.state_keys() == []
            continue
        outcomes.add("loaded")
        with contextlib.suppress(StateFormatError, TypeError, ValueError):
            result = interpreter.resume(call.id) if (call := interpreter.pending) else interpreter.execute(use)
            assert not isinstance(result.error, InternalError), (seed, result.error)
            interpreter.export_state()
    assert outcomes == {"refused", "loaded"}
