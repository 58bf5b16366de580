//! A position in a JSON document, and the errors that name one.

use crate::builtins::str::count_chars;
use crate::prelude::*;

pub struct Scanner<'a> {
    pub document: Value,
    pub text: &'a str,
    /// In bytes.
    pub position: usize,
    /// Whether control characters in strings are refused.
    pub is_strict: bool,
}

impl Scanner<'_> {
    #[inline(always)]
    pub fn rest(&self) -> &[u8] {
        self.text.as_bytes().get(self.position..).unwrap_or_default()
    }

    #[inline(always)]
    pub fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.position).copied()
    }

    #[inline(always)]
    pub fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.position += usize::from(is_next);
        is_next
    }

    #[inline(always)]
    pub fn eat_word(&mut self, word: &str) -> bool {
        let is_next = self.rest().starts_with(word.as_bytes());
        if is_next {
            self.position += word.len();
        }
        is_next
    }

    #[inline(always)]
    pub fn skip_space(&mut self) {
        while matches!(self.peek(), Some(b' ' | b'\n' | b'\r' | b'\t')) {
            self.position += 1;
        }
    }

    /// A `JSONDecodeError` at the byte `position`.
    #[cold]
    pub fn fail<T>(&self, vm: &mut Vm, message: &str, position: usize) -> Res<T> {
        // What `scanstring` takes for an opening quote may be the last byte of a longer character.
        let before = &self.text[..self.text.floor_char_boundary(position)];
        vm.charge_bytes(before.len())?;
        let index = count_chars(before) + position.saturating_sub(self.text.len());
        let (class, message) = (vm.import_member("json.decoder", "JSONDecodeError")?, vm.new_str(message)?);
        Err(vm.raise(class, &[message, self.document, index.into()]))
    }
}

/// Runs `read` from the character `index` of a document, and returns its result and the index at which it stopped.
pub fn scan_from<T>(
    vm: &mut Vm,
    document: Value,
    index: usize,
    is_strict: bool,
    read: impl FnOnce(&mut Vm, &mut Scanner<'_>) -> Res<T>,
) -> Res<(T, usize)> {
    let Value::Str(id) = vm.heap.payload(document) else {
        fail!(TypeError, "first argument must be a string, not {}", vm.type_name(document))
    };
    let text = vm.text(id);
    let inside = index.min(text.char_count());
    let start = vm.heap.byte_offset(id, inside) + (index - inside);
    let mut scanner = Scanner { document, text: &text, position: start, is_strict };
    let result = read(vm, &mut scanner)?;
    let passed = text.get(start..scanner.position).unwrap_or_default();
    vm.charge_bytes(passed.len())?;
    Ok((result, index + if text.is_ascii() { passed.len() } else { count_chars(passed) }))
}

pub fn skip_space_at(vm: &mut Vm, document: Value, index: i64) -> Res<usize> {
    if vm.as_text(document).is_none() && crate::builtins::bytes::as_slice(&vm.heap, document).is_some() {
        fail!(TypeError, "cannot use a string pattern on a bytes-like object");
    }
    let skip = |_: &mut Vm, scanner: &mut Scanner<'_>| {
        scanner.skip_space();
        Ok(())
    };
    Ok(scan_from(vm, document, index.max(0) as usize, true, skip)?.1)
}
