//! Converts between positions in characters and in bytes, in amortised constant time.

use std::cell::RefCell;

use crate::prelude::*;

/// The number of characters from one landmark to the next.
const STRIDE: usize = 32;

/// Text up to this long is scanned, and has no landmarks.
pub const SCANNED_BYTES: usize = 96;

/// The byte offsets of characters `STRIDE`, `2 * STRIDE`, ..., as far as they have been needed. Finding them takes one
/// pass in the life of a text, which making the text paid for.
#[derive(Clone, Default)]
pub struct Landmarks(RefCell<Vec<u32>>);

impl Landmarks {
    pub fn bytes(&self) -> usize {
        self.0.borrow().capacity() * size_of::<u32>()
    }

    /// Forgets those past the end of a text that was cut.
    pub fn truncate(&mut self, length: usize) {
        let offsets = self.0.get_mut();
        offsets.truncate(offsets.partition_point(|&offset| offset as usize <= length));
    }

    /// The offset of character `number * STRIDE`, which `text` has.
    #[inline]
    fn offset(&self, text: &[u8], number: usize) -> usize {
        let mut offsets = self.0.borrow_mut();
        while offsets.len() < number {
            let last = offsets.last().map_or(0, |&offset| offset as usize);
            offsets.push(advance(text, last, STRIDE) as u32);
        }
        number.checked_sub(1).map_or(0, |at| offsets[at] as usize)
    }

    /// The number of the last landmark at or before `offset`.
    fn number(&self, text: &[u8], char_count: usize, offset: usize) -> usize {
        let mut known = self.0.borrow().len();
        while known < char_count / STRIDE && self.offset(text, known) < offset {
            known += 1;
            self.offset(text, known);
        }
        self.0.borrow().partition_point(|&landmark| landmark as usize <= offset)
    }
}

/// The bytes that continue a character are 0x80 to 0xbf.
#[inline]
fn starts_character(byte: u8) -> bool {
    byte as i8 >= -0x40
}

/// The offset of the character that is `count` after the one at `offset`, or the end.
#[inline]
pub fn advance(text: &[u8], mut offset: usize, mut count: usize) -> usize {
    const LOW_BITS: u64 = u64::from_ne_bytes([1; 8]);
    while let Some(&chunk) = text[offset..].first_chunk() {
        let word = u64::from_le_bytes(chunk);
        // Byte `n` of `totals` counts the characters that start in bytes 0 to `n`.
        let totals = ((!word >> 7 | word >> 6) & LOW_BITS).wrapping_mul(LOW_BITS);
        let starts = (totals >> 56) as usize;
        if starts > count {
            // The top bit of a byte is set where its total exceeds `count`.
            let beyond = (totals + (0x7f - count as u64) * LOW_BITS) & LOW_BITS << 7;
            return offset + beyond.trailing_zeros() as usize / 8;
        }
        offset += 8;
        count -= starts;
    }
    (offset..text.len()).filter(|&at| starts_character(text[at])).nth(count).unwrap_or(text.len())
}

impl Heap {
    /// Where a character starts; the end, for an index past the last.
    #[inline]
    pub fn byte_offset(&self, string: StrId, index: usize) -> usize {
        let (text, char_count) = (self.str(string).as_bytes(), self[string].char_count());
        match char_count.saturating_sub(index) {
            0 => text.len(),
            _ if char_count == text.len() => index,
            // A text that is only read at its end never needs landmarks.
            from_end @ ..=4 => {
                (0..text.len()).rev().filter(|&at| starts_character(text[at])).nth(from_end - 1).unwrap_or(0)
            }
            _ => match self.landmarks(string) {
                Some(landmarks) => advance(text, landmarks.offset(text, index / STRIDE), index % STRIDE),
                None => advance(text, 0, index),
            },
        }
    }

    /// How many characters start before a byte offset.
    pub fn char_offset(&self, string: StrId, offset: usize) -> usize {
        let (text, char_count) = (self.str(string).as_bytes(), self[string].char_count());
        if char_count == text.len() || offset >= text.len() {
            return offset.min(char_count);
        }
        let (index, start) = self.landmarks(string).map_or((0, 0), |landmarks| {
            let number = landmarks.number(text, char_count, offset);
            (number * STRIDE, landmarks.offset(text, number))
        });
        index + text[start..offset].iter().filter(|&&byte| starts_character(byte)).count()
    }
}
