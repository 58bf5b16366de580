//! How a dict is held: its values, beside a table of keys that records may share.

use std::sync::Arc;

use super::sharing::SharedTable;
use super::table::{Entry, KeyTable, lay_out, portion, slots_for};
use crate::prelude::*;
use crate::runtime::heap::{MoveBlock, Trace};

/// The largest table that a copy shares with its original.
const SHARED_ENTRIES: usize = 64;

#[derive(Clone, Default)]
pub struct Dict {
    keys: Keys,
    /// One for each entry of the table; unbound at a hole.
    pub(super) values: Vec<Value>,
}

#[derive(Clone, Default)]
enum Keys {
    #[default]
    Absent,
    /// Changing it takes no atomic operation.
    Owned(Box<KeyTable>),
    /// Copied before a key is added or removed.
    Shared(Arc<SharedTable>),
}

impl Trace for Dict {
    fn trace(&self, tracer: &mut Tracer) {
        if tracer.lacks_keys(self.entries().as_ptr().addr()) {
            self.entries().iter().for_each(|entry| tracer.value(entry.key));
        }
        tracer.values(&self.values);
    }

    #[inline]
    fn extra_bytes(&self) -> usize {
        let table_bytes = match &self.keys {
            Keys::Absent => 0,
            Keys::Owned(table) => table.bytes(),
            Keys::Shared(shared) => shared.bytes_each(),
        };
        table_bytes + self.values.capacity() * size_of::<Value>()
    }

    fn relocate(&mut self) {
        self.values.move_block();
        match &mut self.keys {
            Keys::Absent => {}
            Keys::Owned(table) => {
                table.relocate();
                let moved = Box::new(std::mem::take(&mut **table));
                *table = moved;
            }
            Keys::Shared(shared) => Arc::get_mut(shared).into_iter().for_each(|only| only.table.relocate()),
        }
    }
}

impl Dict {
    #[inline]
    pub fn len(&self) -> usize {
        self.table().map_or(0, |table| table.live as usize)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The first entry at or after `position`, and the position after it. Safe to use across changes.
    #[inline]
    pub fn entry_from(&self, position: usize) -> Option<(Value, Value, usize)> {
        self.hashed_entry_from(position).map(|(entry, value, next)| (entry.key, value, next))
    }

    /// [`entry_from`](Self::entry_from), with the key's hash.
    #[inline]
    pub fn hashed_entry_from(&self, position: usize) -> Option<(Entry, Value, usize)> {
        let table = self.table()?;
        let mut position = position.max(table.first as usize);
        loop {
            let entry = *table.entries.get(position)?;
            if entry.key.is_bound() {
                return Some((entry, self.values[position], position + 1));
            }
            position += 1;
        }
    }

    /// The last entry before `end`, and its position.
    pub fn entry_before(&self, end: usize) -> Option<(Value, Value, usize)> {
        let entries = self.entries();
        let position = entries[..end.min(entries.len())].iter().rposition(|entry| entry.key.is_bound())?;
        Some((entries[position].key, self.values[position], position))
    }

    /// The key and value at exactly this position, unless it is a hole.
    #[inline(always)]
    pub fn entry_at(&self, position: usize) -> Option<(Value, Value)> {
        Some((self.entries().get(position)?.key.bound()?, *self.values.get(position)?))
    }

    /// The positions outside which there is no entry.
    #[inline]
    pub fn positions(&self) -> std::ops::Range<usize> {
        self.table().map_or(0, |table| table.first as usize)..self.values.len()
    }

    /// Whether one more key would close the holes, and so move the entries under any iterator.
    pub fn is_about_to_compact(&self) -> bool {
        self.room() == 0 && self.values.len() != self.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Value, Value)> + '_ {
        self.entries().iter().map(|entry| entry.key).zip(self.values.iter().copied()).filter(|(key, _)| key.is_bound())
    }

    /// A dict with the keys of this template, sharing its key table, and one of `values` for each.
    #[inline]
    pub fn with_values(&self, values: &[Value]) -> Self {
        debug_assert_eq!(values.len(), self.values.len());
        Self { keys: self.keys.clone(), values: values.to_vec() }
    }

    /// Whether it has no holes, and these very objects as its keys.
    pub fn has_exactly(&self, keys: impl Iterator<Item = Value>) -> bool {
        self.entries().iter().map(|entry| entry.key).eq(keys)
    }

    /// Gives back the memory of the entries that are yet to be added, and returns how many bytes that was.
    pub fn shrink_to_fit(&mut self) -> usize {
        let before = self.extra_bytes();
        if let Keys::Owned(table) = &mut self.keys {
            table.entries.shrink_to_fit();
        }
        self.values.shrink_to_fit();
        before.saturating_sub(self.extra_bytes())
    }

    /// The value at a position that a search has just given.
    #[inline(always)]
    pub fn value_mut(&mut self, position: usize) -> &mut Value {
        &mut self.values[position]
    }

    #[inline(always)]
    pub(super) fn table(&self) -> Option<&KeyTable> {
        match &self.keys {
            Keys::Absent => None,
            Keys::Owned(table) => Some(table),
            Keys::Shared(shared) => Some(&shared.table),
        }
    }

    #[inline(always)]
    pub(super) fn entries(&self) -> &[Entry] {
        self.table().map_or(&[], |table| &table.entries)
    }

    pub(super) fn is_shared(&self) -> bool {
        matches!(self.keys, Keys::Shared(_))
    }

    /// Lets records use this dict's table, even after they gain a few keys.
    pub fn share_as_template(&mut self) {
        self.share(SharedTable::extensible);
    }

    /// Lets clones of this dict use the same table.
    fn share(&mut self, make: fn(KeyTable) -> Arc<SharedTable>) {
        self.keys = match std::mem::take(&mut self.keys) {
            Keys::Owned(table) => Keys::Shared(make(*table)),
            keys => keys,
        };
    }

    pub(super) fn duplicate(&mut self) -> Self {
        if self.values.len() <= SHARED_ENTRIES {
            self.share(SharedTable::new);
        }
        self.clone()
    }

    /// The table, copied first if it is shared.
    fn own(&mut self) -> &mut KeyTable {
        if !matches!(self.keys, Keys::Owned(_)) {
            self.keys = Keys::Owned(match std::mem::take(&mut self.keys) {
                Keys::Shared(shared) => Box::new(shared.into_table()),
                _ => Box::default(),
            });
        }
        match &mut self.keys {
            Keys::Owned(table) => table,
            _ => unreachable!("it has just been made owned"),
        }
    }

    /// Adds a key that is absent, if that allocates nothing.
    #[inline(always)]
    pub(super) fn try_push(&mut self, entry: Entry, value: Value) -> bool {
        let Keys::Owned(table) = &mut self.keys else { return false };
        let length = self.values.len();
        let fits = table.room > 0 && length < self.values.capacity() && length < table.entries.capacity();
        if fits {
            table.push(entry);
            self.values.push(value);
        }
        fits
    }

    /// Adds a key that is absent, if the table can stay shared.
    pub(super) fn try_push_shared(&mut self, entry: Entry, value: Value) -> bool {
        let Keys::Shared(shared) = &self.keys else { return false };
        let Some(extended) = shared.extended_by(entry) else { return false };
        self.keys = Keys::Shared(extended);
        self.values.reserve_exact(1);
        self.values.push(value);
        true
    }

    /// Adds a key that is absent, in the hole before the first. There must be one, and room.
    pub(super) fn push_front(&mut self, entry: Entry, value: Value) {
        self.own().push_front(entry);
        let first = self.positions().start;
        self.values[first] = value;
    }

    /// The number of keys that can be added before the next rebuild.
    pub(super) fn room(&self) -> usize {
        self.table().map_or(0, |table| table.room as usize)
    }

    /// The size to which a full or sparse table is rebuilt.
    pub(super) fn slots_to_grow(&self) -> usize {
        slots_for(self.len() * 2)
    }

    /// Allocates the next portion of what [`room`](Self::room) promises.
    pub(super) fn claim_room(&mut self) {
        let additional = portion(self.values.len(), self.room());
        self.own().entries.reserve_exact(additional);
        self.values.reserve_exact(additional);
    }

    /// Closes the holes, leaves `gap` new ones at the start, and resizes. Returns the steps that it took.
    pub(super) fn rebuild(&mut self, slots: usize, gap: usize) -> usize {
        if self.len() != self.values.len() {
            self.values.retain(|value| value.is_bound());
        }
        lay_out(&mut self.values, slots, gap, Value::Unbound);
        self.own().rebuild(slots, gap)
    }

    /// Removes a live entry. Returns its value, and the steps that it took.
    #[inline]
    pub(super) fn remove_at(&mut self, position: usize) -> (Value, usize) {
        let steps = self.own().remove(position);
        (std::mem::take(&mut self.values[position]), steps)
    }

    /// Drops the holes at the end.
    pub(super) fn trim(&mut self) {
        self.own().trim();
        self.values.truncate(self.entries().len());
    }

    /// Whether it has so many holes that a walk over it would cost far more than its length.
    #[inline]
    pub(super) fn is_sparse(&self) -> bool {
        self.values.len() > 8 * self.len() + 64
    }
}
