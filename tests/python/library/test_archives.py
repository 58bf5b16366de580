"""`zlib`, `gzip` and `zipfile` agree with the host's, and bombs end at the memory limit."""

import gzip
import io
import zipfile
import zlib

import pytest
from agreement import edited, same_outcome, seeded
from hypothesis import given
from hypothesis import strategies as st

from interpretthis import Config, Interpreter, LimitExceededError, Tool

contents = st.lists(st.sampled_from([b"a", b"word ", b"\0" * 300, bytes(range(256))]), max_size=30).map(b"".join)
wrappers = st.sampled_from([15, -15, 31, 9])
TEXT = b"hello, hello world " * 9 + bytes(range(40))


@seeded
@given(st.lists(st.tuples(contents, st.integers(0, 3)), max_size=4), st.integers(-1, 9), wrappers)
def test_the_host_reads_what_a_script_compresses(pieces, level, bits):
    code = """
        import zlib
        stream = zlib.compressobj(level, zlib.DEFLATED, bits)
        b"".join([stream.compress(data) + stream.flush(mode) for data, mode in pieces]) + stream.flush()
    """
    packed = Interpreter().execute(code, {"pieces": pieces, "level": level, "bits": bits}).check().value
    assert zlib.decompress(packed, bits) == b"".join(data for data, _ in pieces)


@seeded
@given(contents, wrappers, st.integers(1, 700), st.integers(1, 40))
def test_a_stream_is_read_in_pieces(content, bits, most, step):
    code = """
import zlib
stream, parts = zlib.decompressobj(bits), []
for at in range(0, len(packed), step):
    parts.append(stream.decompress(packed[at : at + step], most))
    while stream.unconsumed_tail and not stream.eof:
        parts.append(stream.decompress(stream.unconsumed_tail, most))
outcome = max(map(len, parts)) <= most, b"".join(parts) + stream.flush(), stream.eof
"""
    same_outcome(code, packed=zlib.compress(content, wbits=bits), bits=bits, most=most, step=step)


@seeded
@given(edited([zlib.compress(TEXT), gzip.compress(TEXT, mtime=0) * 2], [b"", b"\0", b"\x08", b"\x77", b"\xff"]))
def test_damaged_data_is_refused_as_in_the_host(packed):
    code = "outcome = attempt(lambda: zlib.decompress(data, 47)), attempt(lambda: gzip.decompress(data))"
    same_outcome("import gzip, zlib\n" + code, data=packed)


@seeded
@given(st.dictionaries(st.sampled_from(["a", "b/c.txt", "é"]), contents), st.sampled_from([0, 8]))
def test_archives_pass_both_ways(members, method):
    given = io.BytesIO()
    with zipfile.ZipFile(given, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    code = """
        import io, zipfile
        file = io.BytesIO(data)
        with zipfile.ZipFile(file, "a", method) as archive:
            for name in archive.namelist():
                archive.writestr("copy/" + name, archive.read(name))
        file.getvalue()
    """
    made = Interpreter().execute(code, {"data": given.getvalue(), "method": method}).check().value
    archive = zipfile.ZipFile(io.BytesIO(made))
    copies = {f"copy/{name}": content for name, content in members.items()}
    assert {name: archive.read(name) for name in archive.namelist()} == members | copies


@pytest.fixture(scope="module")
def bombs():
    zeros, archive = bytes(24 << 20), io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as made:
        made.writestr("zeros", zeros)
    return {"packed": gzip.compress(zeros, 1), "archive": archive.getvalue()}


def run_in_small_memory(code, variables):
    interpreter = Interpreter(config=Config(max_memory_bytes=8 << 20), files={})
    return interpreter.execute(f"import gzip, io, zipfile, zlib\n{code}", variables)


@pytest.mark.parametrize(
    "code",
    [
        "zlib.decompress(packed, 31)",
        "gzip.decompress(packed)",
        "gzip.open(io.BytesIO(packed)).readline()",
        "zipfile.ZipFile(io.BytesIO(archive)).read('zeros')",
        "zipfile.ZipFile(io.BytesIO(archive)).extractall()",
    ],
)
def test_a_bomb_ends_at_the_memory_limit(bombs, code):
    error = run_in_small_memory(code, bombs).error
    assert isinstance(error, LimitExceededError) and error.limit_name == "max_memory_bytes"


def test_a_bomb_can_be_read_a_piece_at_a_time(bombs):
    code = "gzip.open(io.BytesIO(packed)).seek(0, 2), zipfile.ZipFile(io.BytesIO(archive)).open('zeros').read(2)"
    assert run_in_small_memory(code, bombs).check().value == (24 << 20, b"\0\0")


def test_a_member_cannot_be_extracted_outside_its_target():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as made:
        made.writestr("../up.txt", "a")
        made.writestr("/root.txt", "b")
    result = run_in_small_memory("zipfile.ZipFile(io.BytesIO(data)).extractall('out')", {"data": archive.getvalue()})
    assert dict(result.check().files) == {"out/up.txt": b"a", "out/root.txt": b"b"}


def test_a_stream_of_an_earlier_run_goes_on_across_a_pause():
    interpreter = Interpreter(tools={"confirm": Tool(lambda: b"b", requires_approval=True)})
    interpreter.execute("import zlib\nstream = zlib.compressobj()\nstart = stream.compress(b'a')").check()
    paused = interpreter.execute("start + stream.compress(b'-') + stream.compress(confirm()) + stream.flush()")
    assert zlib.decompress(interpreter.resume(paused.pending.id).check().value) == b"a-b"


def test_a_long_stream_says_that_a_checkpoint_has_lost_it():
    first, second = Interpreter(), Interpreter()
    first.execute("import zlib\nstream = zlib.compressobj(0)\nstream.compress(bytes(5 << 20))\npass").check()
    second.import_state(first.export_state())
    assert "#compression" in second.execute("stream.flush()").error.message
    assert first.execute("stream.flush()").ok
