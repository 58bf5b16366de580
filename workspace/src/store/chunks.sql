-- Format 2 keeps a content of more than one block as its blocks, each of which the store has once.
CREATE TABLE chunks (
    digest BLOB NOT NULL UNIQUE,
    data BLOB NOT NULL
);

-- A block that has no row here is the same in the file's other version, which the disk has when it is needed.
CREATE TABLE pieces (
    id TEXT NOT NULL REFERENCES transactions (id) ON DELETE CASCADE,
    content BLOB NOT NULL,
    position INTEGER NOT NULL,
    chunk BLOB NOT NULL,
    PRIMARY KEY (id, content, position)
) WITHOUT ROWID;

CREATE INDEX pieces_by_chunk ON pieces (chunk);

CREATE TRIGGER drop_unused_chunk AFTER DELETE ON pieces
WHEN NOT EXISTS (SELECT 1 FROM pieces WHERE chunk = old.chunk)
BEGIN
    DELETE FROM chunks WHERE digest = old.chunk;
END;
