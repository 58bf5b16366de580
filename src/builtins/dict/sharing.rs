//! A key table that several dicts use.

use std::sync::{Arc, OnceLock};

use super::table::{Entry, KeyTable, slots_for};
use crate::prelude::*;

/// The most keys of a record that still shares its table after gaining one.
const MAX_EXTENDED_KEYS: usize = 32;
/// How many keys a record can gain in that way.
const MAX_EXTENSIONS: u8 = 8;
/// Among this many users, each one's part of a table is too small to count.
const MANY_USERS: usize = 256;

pub struct SharedTable {
    pub table: KeyTable,
    /// This table and the first key that was added to it, since a loop over records adds the same key to each.
    ///
    /// Nothing keeps that key alive. It is only compared, by identity, with a key that is being added.
    extended: OnceLock<Arc<Self>>,
    extensions_left: u8,
}

impl SharedTable {
    pub fn new(table: KeyTable) -> Arc<Self> {
        Self::with_extensions(table, 0)
    }

    /// A table whose users, if they are small, can go on sharing after they gain a key.
    pub fn extensible(table: KeyTable) -> Arc<Self> {
        let extensions = if table.entries.len() < MAX_EXTENDED_KEYS { MAX_EXTENSIONS } else { 0 };
        Self::with_extensions(table, extensions)
    }

    fn with_extensions(table: KeyTable, extensions_left: u8) -> Arc<Self> {
        Arc::new(Self { table, extended: OnceLock::new(), extensions_left })
    }

    pub fn into_table(self: Arc<Self>) -> KeyTable {
        Arc::try_unwrap(self).map_or_else(|shared| shared.table.clone(), |only| only.table)
    }

    /// The shared table that has one more key, if there is one.
    pub fn extended_by(&self, entry: Entry) -> Option<Arc<Self>> {
        let extensions_left = self.extensions_left.checked_sub(1).filter(|_| matches!(entry.key, Value::Str(_)))?;
        let extended = self.extended.get_or_init(|| {
            let mut table = self.table.clone();
            if table.room == 0 {
                table.rebuild(slots_for(2 * table.entries.len()), 0);
            }
            table.push(entry);
            Self::with_extensions(table, extensions_left)
        });
        let last = extended.table.entries.last()?;
        (last.key == entry.key && last.hash == entry.hash).then(|| extended.clone())
    }

    /// One user's part of the memory, rounded up.
    #[inline]
    pub fn bytes_each(self: &Arc<Self>) -> usize {
        let users = Arc::strong_count(self);
        if users >= MANY_USERS && self.table.entries.len() < MANY_USERS {
            return 0;
        }
        let chain = std::iter::successors(Some(self), |shared| shared.extended.get());
        chain.map(|shared| shared.table.bytes()).sum::<usize>() >> users.ilog2()
    }
}
