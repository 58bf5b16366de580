//! Splits delimited text into rows of fields.

use super::{Document, Marks, NO_MARK};
use crate::prelude::*;
use crate::stdlib::pandas::lists::{Counted, count_at, length};
use crate::stdlib::pandas::texts::decoded;

/// Where a field's characters are: in the text, or in `Rows::unescaped` if some had to be left out.
#[derive(Clone, Copy)]
struct Field {
    start: usize,
    end: usize,
    is_unescaped: bool,
}

pub struct Rows<'a> {
    text: &'a [u8],
    marks: Marks,
    /// The bytes at which a field without quotes needs a closer look.
    is_special: [bool; 256],
    position: usize,
    /// The rows so far, with the blank and the skipped.
    pub line: usize,
    /// A sorted list of the numbers of rows to pass over, and how many of those are behind.
    skipped: Value,
    skips_done: usize,
    fields: Counted<Field>,
    unescaped: Counted<u8>,
    /// Whether the text has ended inside quotes, or after an escape.
    pub is_cut_short: bool,
}

impl<'a> Rows<'a> {
    /// `place` starts with what [`Self::place`] gave.
    pub fn new(vm: &mut Vm, text: &'a [u8], marks: Marks, place: Value, skipped: Value) -> Res<Self> {
        vm.charge(4)?;
        let mut is_special = [false; 256];
        let delimiters = if marks.delimiter == NO_MARK { [b' ', b'\t'] } else { [marks.delimiter; 2] };
        let terminators = if marks.terminator == NO_MARK { [b'\n', b'\r'] } else { [marks.terminator; 2] };
        for mark in [delimiters, terminators, [marks.escape, marks.comment]].into_iter().flatten() {
            is_special[usize::from(mark)] = true;
        }
        let (position, line, skips_done) = (count_at(vm, place, 0)?, count_at(vm, place, 1)?, count_at(vm, place, 2)?);
        if position > text.len() {
            fail!(ValueError, "the place is not in the text");
        }
        let (fields, unescaped) = Default::default();
        Ok(Self {
            text,
            marks,
            is_special,
            position,
            line,
            skipped,
            skips_done,
            fields,
            unescaped,
            is_cut_short: false,
        })
    }

    pub fn place(&self, vm: &mut Vm) -> Res {
        let [position, line, skips] = [self.position, self.line, self.skips_done].map(|count| Value::Int(count as i64));
        vm.new_tuple(&[position, line, skips, self.is_cut_short.into()])
    }

    /// About how many rows of `width` fields are left, up to `limit`.
    pub fn estimate(&self, vm: &mut Vm, limit: usize, width: usize) -> Res<usize> {
        let rest = &self.text[self.position..];
        let rest = &rest[..rest.len().min(limit.saturating_mul(1024))];
        vm.charge_bytes(rest.len())?;
        Ok(limit.min(memchr::memchr_iter(b'\n', rest).count().min(rest.len() / (2 * width + 1)) + 1))
    }

    pub fn width(&self) -> usize {
        self.fields.items.len()
    }

    /// A field of the current row. Those past its end are empty.
    #[inline]
    pub fn field(&self, position: usize) -> &[u8] {
        match self.fields.items.get(position) {
            Some(field) if field.is_unescaped => &self.unescaped.items[field.start..field.end],
            Some(field) => &self.text[field.start..field.end],
            None => &[],
        }
    }

    /// Moves to the next row, if there is one.
    pub fn advance(&mut self, vm: &mut Vm) -> Res<bool> {
        while self.position < self.text.len() {
            let start = self.position;
            let is_skipped = self.skips_done < length(vm, self.skipped)?
                && count_at(vm, self.skipped, self.skips_done)? == self.line;
            self.skips_done += usize::from(is_skipped);
            let is_row = self.split(vm)?;
            vm.charge(1 + (self.position - start) / 32 + self.width() / 8)?;
            if self.is_cut_short {
                break;
            }
            self.line += 1;
            if is_row && !is_skipped {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    fn peek(&self) -> Option<u8> {
        self.text.get(self.position).copied()
    }

    #[inline]
    fn ends_line(&self, byte: u8) -> bool {
        if self.marks.terminator == NO_MARK { matches!(byte, b'\n' | b'\r') } else { byte == self.marks.terminator }
    }

    #[inline]
    fn is_delimiter(&self, byte: u8) -> bool {
        if self.marks.delimiter == NO_MARK { matches!(byte, b' ' | b'\t') } else { byte == self.marks.delimiter }
    }

    #[inline]
    fn pass(&mut self, is_passed: impl Fn(&Self, u8) -> bool) {
        let rest = &self.text[self.position..];
        self.position += rest.iter().position(|&byte| !is_passed(self, byte)).unwrap_or(rest.len());
    }

    /// Passes any comment, and the end of the line.
    fn finish_line(&mut self) {
        self.pass(|rows, byte| !rows.ends_line(byte));
        let rest = &self.text[self.position..];
        self.position +=
            if self.marks.terminator == NO_MARK && rest.starts_with(b"\r\n") { 2 } else { rest.len().min(1) };
    }

    /// Reads one line's fields. It is not a row if it is a comment, or a blank line that is to be skipped.
    fn split(&mut self, vm: &mut Vm) -> Res<bool> {
        self.fields.items.clear();
        self.unescaped.items.clear();
        let (start, splits_at_spaces) = (self.position, self.marks.delimiter == NO_MARK);
        self.pass(|rows, byte| matches!(byte, b' ' | b'\t') && byte != rows.marks.delimiter && !rows.ends_line(byte));
        let is_blank = self.peek().is_none_or(|byte| self.ends_line(byte));
        if !splits_at_spaces {
            self.position = start;
        }
        if (is_blank && self.marks.skips_blank_lines) || self.peek() == Some(self.marks.comment) {
            self.finish_line();
            return Ok(false);
        }
        loop {
            if self.marks.skips_initial_space {
                self.pass(|_, byte| byte == b' ');
            }
            let field = self.read_field(vm)?;
            self.fields.extend(vm, &[field])?;
            if !self.peek().is_some_and(|byte| self.is_delimiter(byte) && !self.ends_line(byte)) {
                break;
            }
            self.position += 1;
            if splits_at_spaces {
                self.pass(Self::is_delimiter);
                if self.peek().is_none_or(|byte| self.ends_line(byte)) {
                    break;
                }
            }
        }
        self.finish_line();
        Ok(true)
    }

    #[inline]
    fn read_field(&mut self, vm: &mut Vm) -> Res<Field> {
        let start = self.position;
        if self.peek() == Some(self.marks.quote) {
            self.position += 1;
            self.pass(|rows, byte| byte != rows.marks.quote && byte != rows.marks.escape);
            let end = self.position;
            let after = self.text.get(end + 1);
            if self.peek() == Some(self.marks.quote)
                && after.is_none_or(|&byte| self.is_delimiter(byte) || self.ends_line(byte))
            {
                self.position += 1;
                return Ok(Field { start: start + 1, end, is_unescaped: false });
            }
        } else {
            self.pass(|rows, byte| !rows.is_special[usize::from(byte)]);
            if self.peek() != Some(self.marks.escape) {
                return Ok(Field { start, end: self.position, is_unescaped: false });
            }
        }
        self.position = start;
        self.unescape_field(vm)
    }

    /// Reads a field that has escapes, doubled quotes, or more after its closing quote.
    fn unescape_field(&mut self, vm: &mut Vm) -> Res<Field> {
        let start = self.unescaped.items.len();
        let mut is_quoted = self.peek() == Some(self.marks.quote);
        self.position += usize::from(is_quoted);
        // The character right after a closing quote is never a comment or an escape.
        let mut is_after_quote = false;
        while let Some(mut byte) = self.peek() {
            let is_comment = byte == self.marks.comment && !is_after_quote;
            if !is_quoted && (self.is_delimiter(byte) || self.ends_line(byte) || is_comment) {
                break;
            }
            self.position += 1;
            if byte == self.marks.escape && !is_after_quote {
                let Some(escaped) = self.peek() else {
                    self.is_cut_short = true;
                    break;
                };
                (byte, self.position) = (escaped, self.position + 1);
            } else if is_quoted && byte == self.marks.quote {
                if !self.marks.doubles_quotes || self.peek() != Some(byte) {
                    (is_quoted, is_after_quote) = (false, self.marks.doubles_quotes);
                    continue;
                }
                self.position += 1;
            }
            is_after_quote = false;
            self.unescaped.extend(vm, &[byte])?;
        }
        self.is_cut_short |= is_quoted;
        vm.charge_items(self.unescaped.items.len() - start)?;
        Ok(Field { start, end: self.unescaped.items.len(), is_unescaped: true })
    }
}

/// Only ASCII marks are ever left out of a field, so it is valid if the document is.
fn new_field(vm: &mut Vm, field: &[u8]) -> Res {
    vm.new_str(decoded(field)?)
}

/// Up to `count` rows, as lists of strings, and the place after them.
pub fn read_rows(vm: &mut Vm, text: Document, marks: Marks, place: Value, skipped: Value, count: i64) -> Res {
    let mut rows = Rows::new(vm, text.content(), marks, place, skipped)?;
    let found = vm.empty_list()?;
    let scope = vm.scope();
    while (vm[found].len() as i64) < count && rows.advance(vm)? {
        let row = vm.empty_list()?;
        vm.push(found, row.into())?;
        for position in 0..rows.width() {
            vm.charge(1)?;
            let field = new_field(vm, rows.field(position))?;
            vm.push(row, field)?;
            vm.release(scope);
        }
    }
    let place = rows.place(vm)?;
    vm.new_tuple(&[found.into(), place])
}
