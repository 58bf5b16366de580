//! The table of a text column's distinct strings.
//!
//! A short table is a list. A long one is packed, since a string as an object takes about 80 bytes more than its
//! characters: it is a pair of one string with them all, and the byte at which each ends, as little-endian `u32`s.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::lists::{Counted, item, text_at};
use crate::builtins::bytes::BytesLike;
use crate::prelude::*;
use crate::security::Hold;

/// A table of this many strings is packed.
pub const PACKED_FROM: usize = 4096;

pub enum Table {
    Listed(ListId),
    Packed { content: Text, ends: BytesLike },
}

impl FromArg for Table {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        if let Value::List(list) = value {
            return Ok(Self::Listed(list));
        }
        let (content, ends) = (text_at(vm, value, 0)?, item(vm, value, 1)?);
        Ok(Self::Packed { content, ends: BytesLike::from_arg(vm, ends)? })
    }
}

/// Where a string lies among packed ones.
#[inline]
fn span(ends: &[u8], position: usize) -> Option<std::ops::Range<usize>> {
    let ends = ends.as_chunks::<4>().0;
    let end = u32::from_le_bytes(*ends.get(position)?);
    let start = position.checked_sub(1).map_or(0, |before| u32::from_le_bytes(ends[before]));
    Some(start as usize..end as usize)
}

impl Table {
    pub fn len(&self, heap: &Heap) -> usize {
        match self {
            Self::Listed(list) => heap[*list].len(),
            Self::Packed { ends, .. } => ends.len() / 4,
        }
    }

    #[inline]
    pub fn find<'a>(&'a self, heap: &'a Heap, position: usize) -> Option<&'a str> {
        match self {
            Self::Listed(list) => match heap.payload(*heap[*list].get(position)?) {
                Value::Str(text) => Some(heap.str(text)),
                _ => None,
            },
            Self::Packed { content, ends } => content.get(span(ends, position)?),
        }
    }

    #[inline]
    pub fn get<'a>(&'a self, heap: &'a Heap, position: usize) -> Res<&'a str> {
        self.find(heap, position).ok_or_else(no_string)
    }

    /// Lends an entry to work that may allocate.
    #[inline]
    pub fn with_text<R>(&self, vm: &mut Vm, position: usize, work: impl FnOnce(&mut Vm, &str) -> Res<R>) -> Res<R> {
        match self {
            Self::Listed(list) => {
                let text = text_at(vm, (*list).into(), position)?;
                work(vm, &text)
            }
            Self::Packed { content, ends } => {
                work(vm, span(ends, position).and_then(|span| content.get(span)).ok_or_else(no_string)?)
            }
        }
    }

    /// An entry as a script sees it.
    #[inline]
    pub fn value(&self, vm: &mut Vm, position: usize) -> Res {
        match self {
            Self::Listed(list) => vm[*list].get(position).copied().ok_or_else(no_string),
            Self::Packed { .. } => self.with_text(vm, position, |vm, text| {
                vm.charge(1 + text.len() / 32)?;
                vm.new_str(text)
            }),
        }
    }
}

#[cold]
fn no_string() -> Raise {
    error!(IndexError, "the table has no string at that position")
}

pub fn decoded(text: &[u8]) -> Res<&str> {
    std::str::from_utf8(text).map_err(|_| error!(UnicodeError, "a field is not UTF-8"))
}

/// Numbers distinct strings in the order in which they come, and packs them.
#[derive(Default)]
pub struct Interner {
    content: Counted<u8>,
    ends: Counted<u8>,
    /// The position of each string, and half of its hash, whose seed a script cannot know.
    known: HashTable<(u32, u32)>,
    known_hold: Option<Hold>,
    hasher: RandomState,
}

fn spread(half: u32) -> u64 {
    u64::from(half) << 32 | u64::from(half)
}

impl Interner {
    pub fn len(&self) -> usize {
        self.ends.items.len() / 4
    }

    #[inline]
    fn entry(&self, position: usize) -> &[u8] {
        span(&self.ends.items, position).map_or(&[], |span| &self.content.items[span])
    }

    #[inline]
    pub fn find(&self, text: &[u8]) -> Option<usize> {
        let hash = self.hasher.hash_one(text) as u32;
        let is_same = |&(position, half): &(u32, u32)| half == hash && self.entry(position as usize) == text;
        self.known.find(spread(hash), is_same).map(|&(position, _)| position as usize)
    }

    /// Adds a string that is not there yet, and gives its position.
    pub fn add(&mut self, vm: &mut Vm, text: &str) -> Res<usize> {
        let position = self.len();
        let Ok(end) = i32::try_from(self.content.items.len() + text.len()) else {
            fail!(OverflowError, "a column has too much text");
        };
        vm.charge(2)?;
        if self.known.len() == self.known.capacity() {
            self.known_hold = None;
            self.known_hold = Some(vm.hold((position + 4) * 4 * size_of::<(u32, u32)>())?);
        }
        self.content.extend(vm, text.as_bytes())?;
        self.ends.extend(vm, &end.to_le_bytes())?;
        let hash = self.hasher.hash_one(text.as_bytes()) as u32;
        self.known.insert_unique(spread(hash), (position as u32, hash), |&(_, half)| spread(half));
        Ok(position)
    }

    /// The table of all but the first `skipped` strings.
    pub fn finish(mut self, vm: &mut Vm, skipped: usize) -> Res {
        (self.known, self.known_hold) = Default::default();
        vm.charge(self.content.items.len() / 32 + self.len() / 8)?;
        if self.len() - skipped < PACKED_FROM {
            let table = vm.empty_list()?;
            for position in skipped..self.len() {
                vm.charge(1)?;
                let text = vm.new_str(decoded(self.entry(position))?)?;
                vm.push(table, text)?;
            }
            return Ok(table.into());
        }
        let start = span(&self.ends.items, skipped).map_or(0, |span| span.start);
        self.content.items.drain(..start);
        self.ends.items.drain(..4 * skipped);
        for end in self.ends.items.as_chunks_mut::<4>().0 {
            *end = (u32::from_le_bytes(*end) - start as u32).to_le_bytes();
        }
        let parts = [self.content.into_text(vm)?, self.ends.into_bytes(vm)?];
        vm.new_tuple(&parts)
    }
}
