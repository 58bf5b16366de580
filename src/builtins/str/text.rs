//! Text in the hands of a native: a string that it reads, and one that it builds.

use std::fmt;
use std::sync::Arc;

use compact_str::CompactString;

use super::storage::{INLINE_BYTES, MAX_BYTES, count_chars};
use crate::eval::vm::Hold;
use crate::prelude::*;

/// A string's text. It is cheap to clone, borrows nothing, and outlives any collection.
#[derive(Clone)]
pub struct Text {
    pub(super) characters: Characters,
    pub(super) char_count: u32,
}

#[derive(Clone)]
pub(super) enum Characters {
    Inline(CompactString),
    Whole(Arc<str>),
    Prefix(Arc<String>, usize),
}

impl Text {
    #[inline]
    pub fn char_count(&self) -> usize {
        self.char_count as usize
    }

    /// In constant time.
    #[inline]
    pub fn is_ascii(&self) -> bool {
        self.char_count() == self.len()
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        let is_short = text.len() <= INLINE_BYTES;
        let characters = if is_short { Characters::Inline(text.into()) } else { Characters::Whole(text.into()) };
        Self { characters, char_count: count_chars(text) as u32 }
    }
}

impl Default for Text {
    fn default() -> Self {
        "".into()
    }
}

impl std::ops::Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match &self.characters {
            Characters::Inline(text) => text,
            Characters::Whole(text) => text,
            Characters::Prefix(text, length) => &text[..*length],
        }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self)
    }
}

/// A string under construction, whose memory counts against the limit before it is allocated.
#[derive(Default)]
pub struct TextBuf {
    text: String,
    hold: Option<Hold>,
}

impl TextBuf {
    const FIRST_CAPACITY: usize = 64;
    /// Smaller buffers are not worth counting: the depth limit bounds how many there are.
    const COUNTED_BYTES: usize = 1024;
    /// Up to here a full buffer doubles. A larger one gains a quarter.
    const DOUBLED_BYTES: usize = 1 << 20;

    pub fn new() -> Self {
        Self::default()
    }

    /// The text that `write` gives.
    pub fn written(write: impl FnOnce(&mut Self) -> Res<()>) -> Res<Self> {
        let mut out = Self::new();
        write(&mut out)?;
        Ok(out)
    }

    /// Makes room for `additional` bytes, and returns the text for at most that much to be added to it.
    #[inline]
    pub fn room(&mut self, vm: &mut Vm, additional: usize) -> Res<&mut String> {
        if self.text.capacity() - self.text.len() < additional {
            self.grow(vm, additional)?;
        }
        Ok(&mut self.text)
    }

    fn grow(&mut self, vm: &mut Vm, additional: usize) -> Res<()> {
        if self.text.capacity() == 0 {
            self.text = vm.heap.strings.take_spare();
            if self.text.capacity() >= additional {
                return Ok(());
            }
        }
        let length = self.text.len();
        let spare = if length < Self::DOUBLED_BYTES { length } else { length / 4 };
        let capacity = length.saturating_add(additional.max(spare)).max(Self::FIRST_CAPACITY);
        if capacity > Self::COUNTED_BYTES {
            // The old hold goes first, so that the two do not count together.
            self.hold = None;
            self.hold = Some(vm.hold(capacity)?);
            if length.saturating_add(additional) > MAX_BYTES {
                fail!(OverflowError, "string is too long");
            }
            vm.charge_bytes(capacity - length)?;
        }
        self.text.reserve_exact(capacity - length);
        Ok(())
    }

    #[inline]
    pub fn push_str(&mut self, vm: &mut Vm, text: &str) -> Res<()> {
        append(self.room(vm, text.len())?, text);
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, vm: &mut Vm, character: char) -> Res<()> {
        self.room(vm, character.len_utf8())?.push(character);
        Ok(())
    }

    #[inline]
    pub fn push_repeated(&mut self, vm: &mut Vm, character: char, count: usize) -> Res<()> {
        if count > 0 {
            self.room(vm, count.saturating_mul(character.len_utf8()))?.extend(std::iter::repeat_n(character, count));
        }
        Ok(())
    }

    /// Appends a string of the heap.
    #[inline]
    pub fn push_id(&mut self, vm: &mut Vm, id: StrId) -> Res<()> {
        let length = vm.str(id).len();
        self.room(vm, length)?.push_str(vm.str(id));
        Ok(())
    }

    pub fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
    }

    /// The text, which no longer counts against the limit.
    pub fn into_string(self) -> String {
        self.text
    }

    pub fn finish(self, vm: &mut Vm) -> Res {
        vm.new_string(self.into_string())
    }
}

impl std::ops::Deref for TextBuf {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.text
    }
}

/// `push_str`, without a call of `memcpy` for a single byte.
#[inline]
pub fn append(out: &mut String, text: &str) {
    match *text.as_bytes() {
        [] => {}
        // The byte is ASCII. The mask lets the compiler see that.
        [byte] => out.push(char::from(byte & 0x7f)),
        _ => out.push_str(text),
    }
}

/// Long work is done in pieces of this many bytes, and paid for piece by piece, so that it can be stopped.
pub const CHUNK_BYTES: usize = 1 << 16;

/// Cuts a text into pieces of at most [`CHUNK_BYTES`], and gives each with its offset.
#[inline]
pub fn chunks(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end;
        end = text.floor_char_boundary(start + CHUNK_BYTES);
        (start < end).then(|| (start, &text[start..end]))
    })
}
