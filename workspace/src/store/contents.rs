//! The contents of files: a short one as a blob of its transaction, and a longer one as blocks that all of them share.

use rusqlite::{OptionalExtension, params};

use super::Database;
use super::transactions::damaged;
use crate::Error;
use crate::blocks::{BLOCK_BYTES, COMPLETE_BYTES};
use crate::record::Digest;
use crate::versions::{Kept, Unstored, Versions};

/// Where a new transaction's contents come from.
#[derive(Clone, Copy)]
pub enum Contents<'a> {
    Of(&'a Unstored),
    /// Those of the transaction with this id.
    SameAs(&'a str),
}

/// Those of one transaction.
pub struct Stored<'a> {
    pub database: &'a Database<'a>,
    pub id: &'a str,
}

impl Stored<'_> {
    pub(super) fn add(&self, contents: Contents<'_>) -> Result<(), Error> {
        match contents {
            Contents::Of(Unstored { disk, small, large }) => {
                for (&content, bytes) in small {
                    if bytes.len() as u64 <= BLOCK_BYTES {
                        self.add_blob(content, bytes)?;
                        continue;
                    }
                    (0..)
                        .zip(bytes.chunks(BLOCK_BYTES as usize))
                        .try_for_each(|(index, block)| self.add_block(content, index, block))?;
                }
                large.iter().try_for_each(|(content, version)| {
                    version.each_block(disk, |index, block| self.add_block(*content, index, block))
                })
            }
            Contents::SameAs(other) => {
                let connection = &self.database.connection;
                let record = self.database.row(other)?.digest;
                let blobs =
                    "INSERT OR IGNORE INTO blobs SELECT ?, digest, data FROM blobs WHERE id = ? AND digest != ?";
                connection.execute(blobs, params![self.id, other, record.0])?;
                let pieces = "INSERT INTO pieces SELECT ?, content, position, chunk FROM pieces WHERE id = ?";
                connection.execute(pieces, [self.id, other])?;
                Ok(())
            }
        }
    }

    pub(super) fn add_blob(&self, digest: Digest, data: &[u8]) -> Result<(), Error> {
        let statement = "INSERT OR IGNORE INTO blobs VALUES (?, ?, ?)";
        self.database.connection.execute(statement, params![self.id, digest.0, data])?;
        Ok(())
    }

    fn add_block(&self, content: Digest, index: u64, block: &[u8]) -> Result<(), Error> {
        let (connection, chunk) = (&self.database.connection, Digest::of(block));
        connection.execute("INSERT OR IGNORE INTO chunks VALUES (?, ?)", params![chunk.0, block])?;
        let piece = params![self.id, content.0, index as i64, chunk.0];
        connection.execute("INSERT OR IGNORE INTO pieces VALUES (?, ?, ?, ?)", piece)?;
        Ok(())
    }

    /// The failure to find something, which is not damage if the transaction has been pruned meanwhile.
    pub fn missing(&self) -> Error {
        self.database.row(self.id).err().unwrap_or_else(|| damaged(self.id))
    }

    /// A content that is in one piece, as every one is in format 1.
    pub fn blob(&self, digest: Digest) -> Result<Option<Vec<u8>>, Error> {
        let query = "SELECT data FROM blobs WHERE id = ? AND digest = ?";
        let data: Option<Vec<u8>> =
            self.database.connection.query_row(query, params![self.id, digest.0], |row| row.get(0)).optional()?;
        if data.as_ref().is_some_and(|data| Digest::of(data) != digest) { Err(damaged(self.id)) } else { Ok(data) }
    }

    pub fn block(&self, content: Digest, index: u64) -> Result<Option<Vec<u8>>, Error> {
        let query = "SELECT chunk, data FROM pieces LEFT JOIN chunks ON digest = chunk
                     WHERE id = ? AND content = ? AND position = ?";
        let key = params![self.id, content.0, index as i64];
        let found = self.database.connection.query_row(query, key, |row| <([u8; 32], Option<Vec<u8>>)>::try_from(row));
        let checked = |(chunk, data): (_, Option<Vec<u8>>)| {
            data.filter(|data| Digest::of(data).0 == chunk).ok_or_else(|| self.missing())
        };
        found.optional()?.map(checked).transpose()
    }
}

impl Versions for Stored<'_> {
    fn kept(&self, content: Digest) -> Result<Option<Kept>, Error> {
        let (connection, key) = (&self.database.connection, params![self.id, content.0]);
        let query = "SELECT length(data) FROM blobs WHERE id = ? AND digest = ?";
        match connection.query_row(query, key, |row| row.get::<_, i64>(0)).optional()? {
            Some(length) if length as u64 > COMPLETE_BYTES => return Ok(None),
            Some(_) => return Ok(Some(Kept { start: 0, bytes: self.blob(content)?.ok_or_else(|| self.missing())? })),
            None => {}
        }
        let mut query =
            connection.prepare("SELECT position FROM pieces WHERE id = ? AND content = ? ORDER BY position")?;
        let positions: Vec<i64> = query.query_map(key, |row| row.get(0))?.collect::<Result<_, _>>()?;
        if positions.len() as u64 * BLOCK_BYTES > COMPLETE_BYTES {
            return Ok(None);
        }
        self.database.row(self.id)?;
        let mut bytes = Vec::new();
        for &position in &positions {
            bytes.extend(self.block(content, position as u64)?.ok_or_else(|| self.missing())?);
        }
        Ok(Some(Kept { start: positions.first().map_or(u64::MAX, |&first| first as u64 * BLOCK_BYTES), bytes }))
    }
}
