//! Operators on short exact strings, which the VM applies without leaving its loop.

mod methods;

pub use methods::*;

use super::common::scan;
use super::{Str, append};
use crate::builtins::sequence::quick_bound;
use crate::prelude::*;

/// The longest string that a shortcut scans or makes.
const SHORT: usize = 128;

impl Heap {
    #[inline]
    fn short_str(&self, value: Value) -> Option<&str> {
        let Value::Str(id) = value else { return None };
        Some(self.str(id)).filter(|text| text.len() <= SHORT)
    }

    /// Stores a new string, if there is room.
    #[inline]
    fn put_str(&mut self, made: Made) -> Value {
        match made {
            Made::Ascii(code) => self.ascii_char(code),
            Made::Other(string) if self.has_room() => self.put(string).into(),
            Made::Other(_) => Value::Unbound,
        }
    }

    /// Stores the string that `write` puts in an empty buffer, given its character count; unbound for `None`.
    #[inline]
    pub fn put_written(&mut self, write: impl FnOnce(&Self, &mut String) -> Option<usize>) -> Value {
        let mut text = self.strings.take_spare();
        let made = write(self, &mut text).map(|char_count| Made::of(&text, char_count));
        self.strings.keep_spare(text);
        made.map_or(Value::Unbound, |made| self.put_str(made))
    }

    /// `left + right`; unbound unless the result is short, or `left` can grow in place.
    #[inline]
    pub fn quick_concat(&mut self, left: StrId, right: StrId) -> Value {
        if self.str(left).len() + self.str(right).len() > SHORT {
            return self.quick_extend(left, right);
        }
        self.put_written(|heap, out| {
            append(out, heap.str(left));
            append(out, heap.str(right));
            Some(heap[left].char_count() + heap[right].char_count())
        })
    }

    /// Joins strings and small ints; unbound unless the result is short.
    #[inline]
    pub fn quick_build_string(&mut self, parts: &[Value]) -> Value {
        if let [only @ Value::Str(_)] = *parts {
            return only;
        }
        self.put_written(|heap, out| {
            let mut extra_bytes = 0;
            for &part in parts {
                match part {
                    Value::Int(int) if out.len() < 2 * SHORT => append(out, itoa::Buffer::new().format(int)),
                    Value::Str(id) => {
                        let text = Some(heap.str(id)).filter(|text| out.len() + text.len() <= 2 * SHORT)?;
                        extra_bytes += text.len() - heap[id].char_count();
                        append(out, text);
                    }
                    _ => return None,
                }
            }
            Some(out.len() - extra_bytes)
        })
    }

    /// `string[index]`, in any text; unbound if it is out of range.
    pub fn quick_character(&mut self, string: StrId, index: i64) -> Value {
        let Some(character) = self.char_at(string, index) else { return Value::Unbound };
        self.put_str(Made::of(character.encode_utf8(&mut [0; 4]), 1))
    }

    /// `part in text`, if both are short strings.
    #[inline]
    pub fn quick_has_substring(&self, text: Value, part: Value) -> Option<bool> {
        Some(scan::position(self.short_str(text)?.as_bytes(), self.short_str(part)?.as_bytes()).is_some())
    }

    /// `string[start:stop]`; unbound unless the bounds are ints or None and the result is short.
    #[inline]
    pub fn quick_substring(&mut self, string: StrId, start: Value, stop: Value) -> Value {
        let length = self[string].char_count();
        let Some((start, stop)) = quick_bound(start, length, 0).zip(quick_bound(stop, length, length)) else {
            return Value::Unbound;
        };
        let count = stop.saturating_sub(start);
        if count > SHORT {
            return Value::Unbound;
        }
        let piece = &self.str(string)[self.byte_offset(string, start)..self.byte_offset(string, start + count)];
        self.put_str(Made::of(piece, count))
    }
}

/// A string that is ready to be stored.
enum Made {
    Ascii(u8),
    Other(Str),
}

impl Made {
    #[inline]
    fn of(text: &str, char_count: usize) -> Self {
        match *text.as_bytes() {
            [code] => Self::Ascii(code),
            _ => Self::Other(Str::copied(text, char_count)),
        }
    }
}
