"""What every store does."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from store_support import open_store
from timing import in_time, with_slack

ODD_IDS = [
    *["a", "A", "a ", "a\0", "a\0b", "\0", "é", "e\u0301", "\ud800", "🙂", "1", "1.0", "01", "../a", "a\r\nb"],
    *["'; DROP TABLE interpretthis_states; --", "%", "_", "a%", "*", "a*", "?", "[a]", "\\", "%(id)s", ":id", "{a}"],
    *["format", ":format", "".join(random.Random(0).choices("abcdefghijklmnopqrstuvwxyz0123456789", k=1024))],
]


def test_a_save_needs_the_present_revision(store):
    assert store.load("a") is None
    assert not store.save("a", "r1", b"one", "r0")
    assert store.save("a", "r1", b"one", None)
    assert not store.save("a", "r2", b"two", None)
    assert not store.save("a", "r2", b"two", "r0")
    assert store.load("a") == ("r1", b"one")
    assert store.save("a", "r2", b"two", "r1")
    assert not store.save("a", "r3", b"three", "r1")
    assert store.load("a") == ("r2", b"two")


def test_a_save_whose_reply_was_lost_can_be_sent_again(store):
    assert store.save("a", "r1", b"one", None) and store.save("a", "r1", b"one", None)
    assert store.save("a", "r2", b"two", "r1") and store.save("a", "r2", b"two", "r1")


def test_known_data_are_not_sent(store):
    store.save("a", "r1", b"one", None)
    assert store.load("a", "r1") == ("r1", None)
    assert store.load("a", "r0") == ("r1", b"one")


@pytest.mark.parametrize("size", [0, 1, 5 << 20])
def test_any_bytes_come_back(store, size):
    data = random.Random(size).randbytes(size)
    store.save("a", "r1", data, None)
    assert store.load("a") == ("r1", data)


def test_what_is_deleted_does_not_come_back(store):
    store.save("a", "r1", b"one", None)
    store.delete("a")
    store.delete("a")
    assert not store.save("a", "r2", b"two", "r1")
    assert store.load("a") is None


def test_an_id_is_only_data(store):
    for number, id in enumerate(ODD_IDS):
        assert store.save(id, f"r{number}", b"", None)
    for number, id in enumerate(ODD_IDS):
        assert store.load(id) == (f"r{number}", b"")
        store.delete(id)


@pytest.mark.parametrize("prefix", ["a", "a\0", "%", "_", "*", "?", "[a]", "\\", "é", "format"])
def test_a_prefix_is_only_data(store, prefix):
    for id in ODD_IDS:
        store.save(id, "r1", b"", None)
    store.delete_prefix(prefix)
    assert [id for id in ODD_IDS if store.load(id) is None] == [id for id in ODD_IDS if id.startswith(prefix)]


@pytest.mark.parametrize("id", ["", "é" * 513, None, b"a", 7])
def test_an_unfit_id_is_refused(store, id):
    for method in store.load, store.delete, store.delete_prefix, lambda id: store.save(id, "r1", b"", None):
        with pytest.raises((TypeError, ValueError), match="the id of a conversation"):
            method(id)


@pytest.mark.parametrize("expected", [None, "first"])
def test_one_of_many_threads_saves(store, expected):
    if expected:
        store.save("a", expected, b"", None)
    start = threading.Barrier(12)

    def race(number):
        start.wait()
        return store.save("a", f"r{number}", bytes([number]), expected)

    with ThreadPoolExecutor(12) as pool:
        outcomes = list(pool.map(race, range(12)))
    assert outcomes.count(True) == 1
    assert store.load("a") == (f"r{outcomes.index(True)}", bytes([outcomes.index(True)]))


def test_what_has_expired_is_absent(description):
    with open_store(*description, expires_after=0.02) as store:
        for id in "ab":
            store.save(id, "r1", b"", None)
        time.sleep(0.05)
        assert store.load("a") is None
        assert not store.save("a", "r2", b"", "r1")
        assert store.save("a", "r2", b"", None)
        time.sleep(0.05)
        store.prune()
        assert store.prune(0) == 0


@with_slack
def test_a_save_puts_expiry_off(description, seconds):
    with open_store(*description, expires_after=seconds) as store:
        id, started = str(seconds), time.monotonic()
        store.save(id, "r1", b"", None)
        time.sleep(0.55 * seconds)
        renewed = time.monotonic()
        store.save(id, "r2", b"", "r1")
        in_time(time.monotonic() - started < seconds)
        time.sleep(0.55 * seconds)
        found = store.load(id)
        in_time(time.monotonic() - renewed < seconds)
        assert found == ("r2", b"")


@with_slack
def test_pruning_removes_only_the_old(store, seconds):
    store.prune(0)
    store.save("old", "r1", b"", None)
    time.sleep(seconds)
    started = time.monotonic()
    store.save("new", "r1", b"", None)
    removed = store.prune(), store.prune(float("inf")), store.prune(older_than=seconds)
    in_time(time.monotonic() - started < seconds)
    assert removed == (0, 0, 1)
    assert (store.load("old"), store.load("new")) == (None, ("r1", b""))


@pytest.mark.parametrize("seconds", [-1, float("nan"), "60", True])
def test_an_unfit_time_is_refused(description, store, seconds):
    with pytest.raises(ValueError, match="expires_after"):
        open_store(*description, expires_after=seconds)
    with pytest.raises(ValueError, match="older_than"):
        store.prune(seconds)


def test_a_closed_store_opens_again(store):
    store.save("a", "r1", b"one", None)
    store.close()
    assert store.load("a") == ("r1", b"one")
