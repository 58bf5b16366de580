//! Making strings, within the memory limit.

use std::sync::Arc;

use super::{Characters, INLINE_BYTES, MAX_BYTES, Storage, Str, count_chars};
use crate::prelude::*;

/// From this length on, a finished `String` is taken over instead of copied.
const MOVED_BYTES: usize = 4096;

impl Vm {
    /// Checks that a string of this many bytes may be made, and pays for making it.
    #[inline]
    pub fn reserve_text(&mut self, bytes: usize) -> Res<()> {
        self.reserve(bytes)?;
        if bytes > MAX_BYTES {
            fail!(OverflowError, "string is too long");
        }
        self.charge_bytes(bytes)
    }

    pub fn new_str(&mut self, text: &str) -> Res {
        self.new_counted_str(text, count_chars(text))
    }

    /// For a text that is known to have `char_count` characters.
    #[inline]
    pub fn new_counted_str(&mut self, text: &str, char_count: usize) -> Res {
        match text.as_bytes() {
            [code] => Ok(self.heap.ascii_char(*code)),
            _ => Ok(self.copy_str(text, char_count)?.into()),
        }
    }

    pub fn new_char(&mut self, character: char) -> Res {
        self.new_counted_str(character.encode_utf8(&mut [0; 4]), 1)
    }

    pub fn new_str_id(&mut self, text: &str) -> Res<StrId> {
        self.copy_str(text, count_chars(text))
    }

    #[inline]
    fn copy_str(&mut self, text: &str, char_count: usize) -> Res<StrId> {
        if text.len() > INLINE_BYTES {
            self.reserve_text(text.len())?;
        }
        self.alloc(Str::copied(text, char_count))
    }

    /// A long `text` is moved, not copied.
    pub fn new_string(&mut self, mut text: String) -> Res {
        if text.len() < MOVED_BYTES {
            let string = self.new_str(&text);
            self.heap.strings.keep_spare(text);
            return string;
        }
        text.shrink_to_fit();
        self.reserve_text(text.len())?;
        let (length, char_count) = (text.len(), count_chars(&text));
        let string = self.heap.buffered(Arc::new(text), length, char_count);
        Ok(self.alloc(string)?.into())
    }

    pub fn new_text(&mut self, text: Text) -> Res {
        let char_count = text.char_count();
        let string = match text.characters {
            Characters::Inline(text) => Str::new(Storage::Inline(text), char_count),
            Characters::Whole(text) => Str::shared(text, char_count),
            Characters::Prefix(text, length) => return self.new_str(&text[..length]),
        };
        Ok(self.alloc(string)?.into())
    }
}
