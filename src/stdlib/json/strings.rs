//! Reads and writes JSON strings.

use super::scan::{Scanner, scan_from};
use crate::prelude::*;

const ESCAPES_PER_OPERATION: usize = 4;

const fn each_byte(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
}

/// How many bytes come before the first quote, backslash or control character, or with `ascii_only` the first byte
/// past `~`.
#[inline(always)]
pub fn plain_length(bytes: &[u8], ascii_only: bool) -> usize {
    // A borrow can mark a later byte wrongly, but never an earlier one.
    let below = |word: u64, limit: u8| word.wrapping_sub(each_byte(limit)) & !word;
    let (words, tail) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        let word = u64::from_le_bytes(*word);
        let mut marks = below(word, 0x20) | below(word ^ each_byte(b'"'), 1) | below(word ^ each_byte(b'\\'), 1);
        if ascii_only {
            marks |= word | below(word ^ each_byte(0x7F), 1);
        }
        marks &= each_byte(0x80);
        if marks != 0 {
            return 8 * index + marks.trailing_zeros() as usize / 8;
        }
    }
    let is_special = |&byte: &u8| matches!(byte, ..0x20 | b'"' | b'\\') || (ascii_only && byte > b'~');
    8 * words.len() + tail.iter().position(is_special).unwrap_or(tail.len())
}

impl<'a> Scanner<'a> {
    /// After an opening quote, reads the string if it has nothing to unescape.
    #[inline(always)]
    pub fn plain_string(&mut self) -> Option<&'a str> {
        let (start, end) = (self.position, self.position + plain_length(self.rest(), false));
        if self.text.as_bytes().get(end) != Some(&b'"') {
            return None;
        }
        self.position = end + 1;
        self.text.get(start..end)
    }

    /// After an opening quote, reads any string.
    #[inline(always)]
    pub fn string(&mut self, vm: &mut Vm) -> Res {
        match self.plain_string() {
            Some(text) => vm.new_str(text),
            None => self.escaped_string(vm)?.finish(vm),
        }
    }

    pub fn escaped_string(&mut self, vm: &mut Vm) -> Res<TextBuf> {
        let (opening, mut out) = (self.position.saturating_sub(1), TextBuf::new());
        let mut escape_count = 0_usize;
        loop {
            let end = self.position + plain_length(self.rest(), false);
            out.push_str(vm, &self.text[self.position..end])?;
            self.position = end;
            escape_count += 1;
            vm.charge(escape_count.is_multiple_of(ESCAPES_PER_OPERATION).into())?;
            let (character, length) = match *self.rest() {
                [b'"', ..] => {
                    self.position += 1;
                    return Ok(out);
                }
                [] | [b'\\'] => return self.fail(vm, "Unterminated string starting at", opening),
                [b'\\', b'u', ..] => self.unicode_escape(vm, &out)?,
                [b'\\', letter, ..] => match unescaped(letter) {
                    Some(character) => (character, 2),
                    None => return self.fail(vm, "Invalid \\escape", end),
                },
                [control, ..] if !self.is_strict => (control.into(), 1),
                _ => return self.fail(vm, "Invalid control character at", end),
            };
            out.push(vm, character)?;
            self.position += length;
        }
    }

    /// The character of the `\u` escape, or pair of them, at the cursor, and their length.
    fn unicode_escape(&self, vm: &mut Vm, before: &str) -> Res<(char, usize)> {
        let unit = self.code_unit(vm, self.position)?;
        if let Some(character) = char::from_u32(unit.into()) {
            return Ok((character, 6));
        }
        if self.rest()[6..].starts_with(b"\\u")
            && let Some(Ok(character)) = char::decode_utf16([unit, self.code_unit(vm, self.position + 6)?]).next()
        {
            return Ok((vm.character(u32::from(character).into(), before)?.unwrap_or(character), 12));
        }
        // What is still to be read must not have a stand-in that means itself.
        if !vm.heap.has_surrogates {
            vm.surrogate(unit.into(), self.text)?;
        }
        Ok((vm.surrogate(unit.into(), before)?, 6))
    }

    fn code_unit(&self, vm: &mut Vm, backslash: usize) -> Res<u16> {
        let digits = self.text.as_bytes().get(backslash + 2..backslash + 6);
        let add = |unit: u16, &digit: &u8| Some(unit << 4 | char::from(digit).to_digit(16)? as u16);
        match digits.and_then(|digits| digits.iter().try_fold(0, add)) {
            Some(unit) => Ok(unit),
            None => self.fail(vm, "Invalid \\uXXXX escape", backslash + 1),
        }
    }
}

const SHORT_ESCAPES: [(u8, char); 7] =
    [(b'"', '"'), (b'n', '\n'), (b'\\', '\\'), (b't', '\t'), (b'r', '\r'), (b'b', '\u{8}'), (b'f', '\u{C}')];

fn unescaped(letter: u8) -> Option<char> {
    SHORT_ESCAPES.iter().find(|escape| escape.0 == letter).map(|escape| escape.1).or((letter == b'/').then_some('/'))
}

/// `scanstring`: the string whose opening quote is before `index`, and the index after it.
pub fn string_at(vm: &mut Vm, document: Value, index: i64, is_strict: Opt<bool>) -> Res {
    let length = vm.as_text(document).map_or(usize::MAX, |text| text.char_count());
    let Some(index) = usize::try_from(index).ok().filter(|&index| index <= length) else {
        fail!(ValueError, "end is out of bounds")
    };
    let (string, end) = scan_from(vm, document, index, is_strict.0.unwrap_or(true), |vm, scanner| scanner.string(vm))?;
    vm.new_tuple(&[string, end.into()])
}

#[inline]
pub fn write_quoted(vm: &mut Vm, out: &mut TextBuf, string: StrId, ascii_only: bool) -> Res<()> {
    let room = out.room(vm, vm.str(string).len() + 2)?;
    let text = vm.str(string);
    room.push('"');
    if plain_length(text.as_bytes(), ascii_only) < text.len() {
        return write_escaped(vm, out, &vm.text(string), ascii_only);
    }
    room.push_str(text);
    room.push('"');
    Ok(())
}

fn write_escaped(vm: &mut Vm, out: &mut TextBuf, mut text: &str, ascii_only: bool) -> Res<()> {
    const LONGEST_ESCAPE: usize = 12;
    vm.charge_items(text.len() / 2)?;
    loop {
        let (plain, rest) = text.split_at(plain_length(text.as_bytes(), ascii_only));
        let room = out.room(vm, plain.len() + LONGEST_ESCAPE)?;
        room.push_str(plain);
        let mut characters = rest.chars();
        let Some(character) = characters.next() else {
            room.push('"');
            return Ok(());
        };
        text = characters.as_str();
        if let Some(escape) = SHORT_ESCAPES.iter().find(|escape| escape.1 == character) {
            room.push('\\');
            room.push(escape.0.into());
            continue;
        }
        let mut units = [vm.heap.code_of(character) as u16; 2];
        let count = if vm.heap.code_of(character) > 0xFFFF { character.encode_utf16(&mut units).len() } else { 1 };
        for &unit in &units[..count] {
            room.push_str("\\u");
            for shift in [12, 8, 4, 0] {
                room.push(b"0123456789abcdef"[usize::from(unit >> shift & 15)].into());
            }
        }
    }
}

pub fn quote(vm: &mut Vm, value: Value, ascii_only: bool) -> Res<TextBuf> {
    let Value::Str(string) = vm.heap.payload(value) else {
        fail!(TypeError, "first argument must be a string, not {}", vm.type_name(value))
    };
    let mut out = TextBuf::new();
    write_quoted(vm, &mut out, string, ascii_only)?;
    Ok(out)
}
