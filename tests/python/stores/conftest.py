"""Each test gets an empty store of each kind."""

import os
import uuid

import pytest
from store_support import Worker, open_store

SHARED = ["SQLiteStore", "RedisStore", "PostgresStore"]


def server_url(variable):
    if not (url := os.environ.get(variable)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{variable} is not set: use tests/with_servers")
    return url


@pytest.fixture
def redis_place():
    """The server's URL, and a prefix that no other test has."""
    url, prefix = server_url("INTERPRETTHIS_TEST_REDIS"), f"test-{uuid.uuid4().hex}"
    import redis

    yield url, prefix
    with redis.Redis.from_url(url) as client:
        for key in client.scan_iter(f"{prefix}*"):
            client.delete(key)


@pytest.fixture
def postgres_place():
    """A connection string whose schema, and whose application name, no other test has."""
    url, schema = server_url("INTERPRETTHIS_TEST_POSTGRES"), f"test_{uuid.uuid4().hex}"
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
        yield psycopg.conninfo.make_conninfo(url, options=f"-c search_path={schema}", application_name=schema)
        connection.execute(f"DROP SCHEMA {schema} CASCADE")


def describe(request):
    match kind := request.param:
        case "MemoryStore":
            return kind, [], {}
        case "SQLiteStore":
            return kind, [str(request.getfixturevalue("tmp_path") / "agent.db")], {}
        case "RedisStore":
            url, prefix = request.getfixturevalue("redis_place")
            return kind, [url], {"prefix": prefix}
        case "PostgresStore":
            return kind, [request.getfixturevalue("postgres_place")], {}


@pytest.fixture(params=["MemoryStore", *SHARED])
def description(request):
    return describe(request)


@pytest.fixture(params=SHARED)
def shared(request):
    """The description of a store that processes can share."""
    return describe(request)


@pytest.fixture
def store(description):
    with open_store(*description) as store:
        yield store


@pytest.fixture
def effects(tmp_path):
    (tmp_path / "effects").touch()
    return tmp_path / "effects"


@pytest.fixture
def worker(shared, effects):
    """Starts a process on the shared store."""
    started = []

    def start(**environment):
        started.append(Worker(shared, effects, **environment))
        return started[-1]

    yield start
    for each in started:
        if each.process.returncode is None:
            each.kill()
