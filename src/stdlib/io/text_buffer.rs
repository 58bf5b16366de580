//! Editable UTF-8 text with a position that counts characters.

use super::grown_capacity;
use crate::builtins::str::count_chars;
use crate::prelude::*;

#[derive(Clone, Default)]
pub struct TextBuffer {
    pub text: String,
    pub char_count: usize,
    /// In characters. It may be past the end.
    pub position: usize,
    /// The byte at the position, or the end.
    offset: usize,
}

impl TextBuffer {
    pub fn of(text: &str, char_count: usize) -> Self {
        Self { text: text.to_owned(), char_count, position: 0, offset: 0 }
    }

    fn is_ascii(&self) -> bool {
        self.char_count == self.text.len()
    }

    /// The text from the position on.
    #[inline]
    pub fn rest(&self) -> &str {
        &self.text[self.offset..]
    }

    /// At most `count` characters from the position.
    #[inline]
    pub fn ahead(&self, count: usize) -> &str {
        let rest = self.rest();
        if count >= rest.len() {
            return rest;
        }
        let end = if self.is_ascii() { Some(count) } else { rest.char_indices().nth(count).map(|(end, _)| end) };
        &rest[..end.unwrap_or(rest.len())]
    }

    /// Moves over this many bytes, which are whole characters.
    #[inline]
    pub fn pass(&mut self, length: usize) {
        self.position += if self.is_ascii() { length } else { count_chars(&self.rest()[..length]) };
        self.offset += length;
    }

    /// Returns the number of characters that it had to count.
    pub fn seek(&mut self, position: usize) -> usize {
        let (from, to) = (self.position.min(self.char_count), position.min(self.char_count));
        self.position = position;
        if self.is_ascii() || to == 0 || to == self.char_count {
            self.offset = if to == self.char_count { self.text.len() } else { to };
            return 0;
        }
        self.offset = match to.checked_sub(from) {
            Some(distance) => self.offset + self.ahead(distance).len(),
            None => self.text[..self.offset].char_indices().nth_back(from - to - 1).map_or(0, |(offset, _)| offset),
        };
        from.abs_diff(to)
    }

    /// Keeps `count` characters, and the position. Returns the number of characters that it had to count.
    pub fn truncate(&mut self, count: usize) -> usize {
        if count >= self.char_count {
            return 0;
        }
        let position = self.position;
        let counted = self.seek(count);
        self.text.truncate(self.offset);
        self.text.shrink_to(2 * self.offset);
        self.char_count = count;
        counted + self.seek(position)
    }

    /// Writes over the characters at the position, filling any gap before it with NULs.
    #[inline]
    pub fn write<T: Object + AsMut<Self>>(vm: &mut Vm, owner: Ref<T>, text: &str, count: usize) -> Res<()> {
        if text.is_empty() {
            return Ok(());
        }
        let this = vm[owner].as_mut();
        let (gap, replaced) = (this.position.saturating_sub(this.char_count), this.ahead(count).len());
        let moved = if replaced == text.len() { 0 } else { this.rest().len() };
        let length = (this.text.len() - replaced + text.len()).saturating_add(gap);
        let capacity = this.text.capacity();
        let capacity = grown_capacity(vm, capacity, length)?;
        vm.charge_bytes(text.len() + gap + moved)?;
        let this = vm[owner].as_mut();
        this.text.reserve_exact(capacity - this.text.len());
        if replaced == 0 {
            this.text.extend(std::iter::repeat_n('\0', gap));
            this.text.push_str(text);
        } else {
            this.text.replace_range(this.offset..this.offset + replaced, text);
        }
        this.offset += gap + text.len();
        this.position += count;
        this.char_count = this.char_count.max(this.position);
        Ok(())
    }
}
