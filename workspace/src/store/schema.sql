-- Format 1, to which chunks.sql adds. Times are nanoseconds since 1970. Several directories may share a store, each under its own root.
CREATE TABLE transactions (
    sequence     INTEGER PRIMARY KEY AUTOINCREMENT,
    id           TEXT NOT NULL UNIQUE,
    root         BLOB NOT NULL,
    state        TEXT NOT NULL,    -- pending, committing, committed, denied, failed, stale or discarded
    digest       BLOB NOT NULL,    -- of its record, which is one of its blobs
    has_edits    INTEGER NOT NULL,
    created_at   INTEGER NOT NULL,
    finished_at  INTEGER,
    approver     TEXT,
    approved_at  INTEGER,
    expires_at   INTEGER,
    approved     BLOB              -- the digest that the approval is for
);
CREATE INDEX transactions_by_state ON transactions (root, state, has_edits);

-- A transaction's record, and both versions of each file that it changes.
CREATE TABLE blobs (
    id     TEXT NOT NULL REFERENCES transactions (id) ON DELETE CASCADE,
    digest BLOB NOT NULL,          -- SHA-256
    data   BLOB NOT NULL,
    UNIQUE (id, digest)
);

-- What a transaction's script printed.
CREATE TABLE outputs (
    id     TEXT PRIMARY KEY REFERENCES transactions (id) ON DELETE CASCADE,
    stdout TEXT NOT NULL
) WITHOUT ROWID;

-- The commit in progress. A directory has at most one.
CREATE TABLE journal (
    root     BLOB PRIMARY KEY,
    id       TEXT NOT NULL REFERENCES transactions (id),
    phase    TEXT NOT NULL,        -- staging, applying or cleaning
    checksum BLOB NOT NULL         -- SHA-256 of the id, the phase and the record's digest
) WITHOUT ROWID;
