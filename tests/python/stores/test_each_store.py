"""What is particular to one kind of store."""

import gc
import shutil
import socket
import sqlite3
import stat
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from store_support import KEY, effects_on

from interpretthis import Conversation, OutcomeUnknownError, StoreError
from interpretthis.stores import FORMAT_VERSION, MemoryStore, PostgresStore, RedisStore, SQLiteStore

FIXTURES = Path(__file__).parents[2] / "fixtures" / "stores"


def test_memory_keeps_all_unless_it_is_bounded():
    unbounded, bounded = MemoryStore(), MemoryStore(max_conversations=2)
    for store in unbounded, bounded:
        for id in "abc":
            Conversation(id, store=store).execute("n = 1")
            Conversation(id, store=store).execute("n += 1")
        for number in range(300):
            Conversation(f"once-{number}", store=store).execute("n = 1")
    ids = ["a", "b", "c", "once-0", "once-299"]
    assert [Conversation(id, store=unbounded).get_variable("n") for id in ids] == [2, 2, 2, 1, 1]
    assert [Conversation(id, store=bounded).get_variable("n") for id in ids] == [None, 2, 2, None, 1]


def test_a_memory_store_takes_its_engines_with_it():
    store = MemoryStore()
    Conversation("a", store=store).execute("n = 1")
    cache = weakref.ref(store._cache)
    del store
    gc.collect()
    assert cache() is None


def test_a_sqlite_file_is_made_for_its_owner_alone(tmp_path):
    with SQLiteStore(tmp_path / "new" / "what? 100%.db") as store:
        store.save("a", "r1", b"", None)
        assert {stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "new").iterdir()} == {0o600}


def test_a_sqlite_file_may_have_the_hosts_tables(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(sqlite3.connect("app.db", isolation_level=None)) as own:
        own.executescript("CREATE TABLE users (name); INSERT INTO users VALUES ('Ada'); PRAGMA user_version = 7")
        with SQLiteStore("app.db") as store:
            store.save("a", "r1", b"", None)
        monkeypatch.chdir(tmp_path.parent)
        with store:
            assert store.prune(0) == 1
        assert own.execute("SELECT * FROM users, pragma_user_version").fetchall() == [("Ada", 7)]


def test_what_is_no_sqlite_file_is_refused_and_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("not a database " * 99)
    for path, cause in [("notes.txt", "not a database"), (".", "unable to open"), ("notes.txt/a.db", "cannot be made")]:
        with pytest.raises(StoreError, match=cause):
            SQLiteStore(tmp_path / path)
    assert (tmp_path / "notes.txt").read_text() == "not a database " * 99
    with pytest.raises(ValueError, match="MemoryStore"):
        SQLiteStore(":memory:")


def test_a_later_sqlite_format_is_refused(tmp_path):
    SQLiteStore(tmp_path / "a.db").close()
    with closing(sqlite3.connect(tmp_path / "a.db", isolation_level=None)) as connection:
        connection.execute("UPDATE interpretthis_format SET version = 99")
    with pytest.raises(StoreError, match="has format 99"):
        SQLiteStore(tmp_path / "a.db")


def test_a_later_redis_format_is_refused(redis_place):
    import redis

    url, prefix = redis_place
    with redis.Redis.from_url(url) as client:
        client.set(f"{prefix}:format", 99)
        with pytest.raises(StoreError, match="has format 99"):
            RedisStore(client, prefix=prefix).load("a")


def test_a_later_postgres_format_is_refused(postgres_place):
    import psycopg

    PostgresStore(postgres_place).load("a")
    with psycopg.connect(postgres_place) as connection:
        connection.execute("UPDATE interpretthis_format SET version = 99")
    with pytest.raises(StoreError, match="has format 99"):
        PostgresStore(postgres_place).load("a")


def test_redis_prefixes_keep_stores_apart(redis_place):
    url, prefix = redis_place
    with RedisStore(url, prefix=f"{prefix}*") as one, RedisStore(url, prefix=f"{prefix}-b") as other:
        other.save("a", "r1", b"", None)
        assert (one.load("a"), one.prune(0), other.prune(0)) == (None, 0, 1)
    with pytest.raises(ValueError, match="decode_responses"):
        RedisStore(f"{url}?decode_responses=True")


def test_redis_outlasts_a_dropped_connection(redis_place):
    import redis

    url, prefix = redis_place
    with RedisStore(f"{url}?client_name={prefix}", prefix=prefix) as store, redis.Redis.from_url(url) as other:
        store.save("a", "r1", b"", None)
        [own] = [client["id"] for client in other.client_list() if client["name"] == prefix]
        other.client_kill_filter(_id=own)
        assert store.save("a", "r2", b"", "r1")


def test_redis_knows_a_save_that_is_sent_again_after_later_ones(redis_place):
    url, prefix = redis_place
    with RedisStore(url, prefix=prefix) as store:
        assert all(store.save("a", new, b"", old) for old, new in [(None, "r1"), ("r1", "r2"), ("r2", "r3")])
        assert store.save("a", "r2", b"", "r1") and not store.save("a", "r", b"", "r1")
        assert store.load("a") == ("r3", b"")


def test_postgres_races_at_a_strict_level_of_isolation(postgres_place):
    strict = postgres_place.replace("-c ", "-c default_transaction_isolation=serializable -c ")
    with PostgresStore(strict) as store, ThreadPoolExecutor(8) as pool:
        for id in "abcdefgh":
            saves = [pool.submit(store.save, id, f"r{number}", b"", None) for number in range(8)]
            assert sum(save.result() for save in saves) == 1


def test_postgres_outlasts_a_dropped_connection(postgres_place):
    import psycopg

    drop = """SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
        WHERE application_name = current_setting('application_name') AND pid <> pg_backend_pid()"""
    with PostgresStore(postgres_place) as store, psycopg.connect(postgres_place) as other:
        store.save("a", "r1", b"", None)
        assert other.execute(drop).fetchall() == [(True,)]
        assert store.save("a", "r2", b"", "r1")


@pytest.mark.parametrize(
    ("kind", "driver", "scheme"), [(RedisStore, "redis", "redis"), (PostgresStore, "psycopg", "postgresql")]
)
def test_a_server_that_is_down_is_a_store_error(kind, driver, scheme):
    pytest.importorskip(driver)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        store = kind(f"{scheme}://user:made-up-password@127.0.0.1:{unused.getsockname()[1]}/0")
        with pytest.raises(StoreError, match="refused") as caught:
            Conversation("a", store=store).execute("1")
    assert "made-up-password" not in str(caught.value)


def test_the_drivers_are_needed_only_by_their_stores(fresh_python):
    printed = fresh_python("""
        import sys
        sys.modules.update(redis=None, psycopg=None)
        from interpretthis.stores import PostgresStore, RedisStore
        for kind in PostgresStore, RedisStore:
            try:
                kind("")
            except ImportError as error:
                print(str(error).split()[-1])
    """)
    assert printed.split() == ["'psycopg[binary]'", "'redis'"]


def check_recorded(store, effects):
    """What tests/bin/record_store.py stored."""

    def chat(id):
        return Conversation(id, store=store, key=KEY, tools=effects_on(effects))

    assert Conversation("unsigned/é\0", store=store).execute("double(next(numbers))").check().value == 2
    assert chat("signed").execute("total").check().value == 42
    assert chat("paused").resume(chat("paused").pending.id).check().value == "paid 5"
    claim = chat("claimed").claim
    with pytest.raises(OutcomeUnknownError):
        chat("claimed").resume(claim.call.id)
    assert chat("claimed").settle(claim.call.id, result="settled").check().value == "settled"
    assert effects.read_text() == "pay 5\n"


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_sqlite_store_of_each_format_opens(version, tmp_path, effects):
    with SQLiteStore(shutil.copy(FIXTURES / f"format-{version}.db", tmp_path)) as store:
        assert store.load("expired") is None
        check_recorded(store, effects)


def first_format_rows():
    with closing(sqlite3.connect(f"{(FIXTURES / 'format-1.db').as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute("SELECT id, revision, saved_at, data FROM interpretthis_states").fetchall()


def test_a_redis_store_of_the_first_format_opens(redis_place, effects):
    import redis

    url, prefix = redis_place
    with redis.Redis.from_url(url) as client:
        client.set(f"{prefix}:format", 1)
        for id, revision, saved_at, data in first_format_rows():
            fields = {"revision": revision, "data": data, "saved_at": saved_at}
            client.hset(f"{prefix}:state:".encode() + id, mapping=fields)
        check_recorded(RedisStore(client, prefix=prefix), effects)


def test_a_postgres_store_of_the_first_format_opens(postgres_place, effects):
    import psycopg

    with psycopg.connect(postgres_place) as connection:
        connection.execute((FIXTURES / "format-1.sql").read_text())
        for row in first_format_rows():
            connection.execute("INSERT INTO interpretthis_states VALUES (%s, %s, to_timestamp(%s), NULL, %s)", row)
    with PostgresStore(postgres_place) as store:
        check_recorded(store, effects)
