//! Cutting into pieces.

use std::ops::Range;

use super::{Subject, at_most, scan};
use crate::prelude::*;

const BATCH: usize = 16;

/// The list that a text is cut into. Pieces are made a batch at a time, so that a short list is allocated once.
struct Pieces<'a, S> {
    source: &'a S,
    list: ListId,
    batch: [Range<usize>; BATCH],
    count: usize,
}

impl<'a, S: Subject> Pieces<'a, S> {
    fn new(vm: &mut Vm, source: &'a S) -> Res<Self> {
        Ok(Self { source, list: vm.empty_list()?, batch: [const { 0..0 }; BATCH], count: 0 })
    }

    #[inline]
    fn push(&mut self, vm: &mut Vm, range: Range<usize>) -> Res<()> {
        if self.count == BATCH {
            self.flush(vm)?;
        }
        self.batch[self.count] = range;
        self.count += 1;
        Ok(())
    }

    fn flush(&mut self, vm: &mut Vm) -> Res<ListId> {
        let (count, length) = (std::mem::take(&mut self.count), vm[self.list].len());
        vm.charge(count)?;
        if vm[self.list].capacity() - length < count {
            let additional = count.max(length / 4);
            vm.grow(additional * size_of::<Value>())?;
            vm[self.list].reserve_exact(additional);
        }
        self.source.push_pieces(vm, self.list, &self.batch[..count])?;
        Ok(self.list)
    }
}

/// The offset after the run of units that starts at `start` and passes `test`.
#[inline]
pub fn skip<S: Subject>(vm: &mut Vm, this: &S, start: usize, test: impl Fn(char) -> bool) -> Res<usize> {
    let (bytes, mut offset) = (this.bytes(), start);
    while let Some(&byte) = bytes.get(offset) {
        offset += match byte {
            ..0x80 if test(byte.into()) => 1,
            ..0x80 => break,
            _ => match this.unit_at(offset) {
                Some((unit, width)) if test(unit) => width,
                _ => break,
            },
        };
    }
    vm.charge_items((offset - start) / 2)?;
    Ok(offset)
}

/// The offset of the run of units that ends at `end` and passes `test`.
#[inline]
pub fn skip_back<S: Subject>(vm: &mut Vm, this: &S, end: usize, test: impl Fn(char) -> bool) -> Res<usize> {
    let mut offset = end;
    while let Some((unit, width)) = this.unit_before(offset)
        && test(unit)
    {
        offset -= width;
    }
    vm.charge_items((end - offset) / 2)?;
    Ok(offset)
}

fn separator<S: Subject>(vm: &mut Vm, value: Value, wanted: &str) -> Res<S> {
    if S::IS_TEXT && !S::accepts(&vm.heap, value) {
        fail!(TypeError, "must be {wanted}, not {}", vm.type_name(value));
    }
    let separator = S::from_arg(vm, value)?;
    if separator.bytes().is_empty() {
        fail!(ValueError, "empty separator");
    }
    Ok(separator)
}

pub fn split<S: Subject>(vm: &mut Vm, this: S, sep: Option<Value>, limit: Opt<i64>) -> Res<ListId> {
    let (mut pieces, limit, bytes) = (Pieces::new(vm, &this)?, at_most(limit), this.bytes());
    let mut start = 0;
    if let Some(sep) = sep {
        let sep = separator::<S>(vm, sep, "str or None")?;
        for _ in 0..limit {
            let Some(length) = scan::find(vm, &bytes[start..], sep.bytes())? else { break };
            pieces.push(vm, start..start + length)?;
            start += length + sep.bytes().len();
        }
        pieces.push(vm, start..bytes.len())?;
        return pieces.flush(vm);
    }
    for count in 0.. {
        start = skip(vm, &this, start, S::is_space)?;
        if start == bytes.len() {
            break;
        }
        let end = if count == limit { bytes.len() } else { skip(vm, &this, start, |unit| !S::is_space(unit))? };
        pieces.push(vm, start..end)?;
        start = end;
    }
    pieces.flush(vm)
}

pub fn rsplit<S: Subject>(vm: &mut Vm, this: S, sep: Option<Value>, limit: Opt<i64>) -> Res<ListId> {
    let (mut pieces, limit, bytes) = (Pieces::new(vm, &this)?, at_most(limit), this.bytes());
    let mut end = bytes.len();
    if let Some(sep) = sep {
        let sep = separator::<S>(vm, sep, "str or None")?;
        for _ in 0..limit {
            let Some(at) = scan::rfind(vm, &bytes[..end], sep.bytes())? else { break };
            pieces.push(vm, at + sep.bytes().len()..end)?;
            end = at;
        }
        pieces.push(vm, 0..end)?;
    } else {
        for count in 0.. {
            end = skip_back(vm, &this, end, S::is_space)?;
            if end == 0 {
                break;
            }
            let start = if count == limit { 0 } else { skip_back(vm, &this, end, |unit| !S::is_space(unit))? };
            pieces.push(vm, start..end)?;
            end = start;
        }
    }
    let list = pieces.flush(vm)?;
    vm[list].reverse();
    Ok(list)
}

/// Where the line that starts at `start` ends.
fn line_end<S: Subject>(vm: &mut Vm, this: &S, start: usize) -> Res<usize> {
    const RUN: usize = 16;
    // Every line break starts with a control character or with one of these two bytes.
    let may_break = |byte: u8| (byte < 0x1f) | (byte == 0xc2) | (byte == 0xe2);
    // It has no early exit, so that it is vectorised.
    let is_plain = |run: &[u8; RUN]| !run.iter().fold(false, |any, &byte| any | may_break(byte));
    let (bytes, mut offset) = (this.bytes(), start);
    loop {
        while bytes[offset..].first_chunk().is_some_and(is_plain) {
            offset += RUN;
        }
        offset = bytes[offset..].iter().position(|&byte| may_break(byte)).map_or(bytes.len(), |at| offset + at);
        match this.unit_at(offset) {
            Some((unit, width)) if !S::is_line_break(unit) => offset += width,
            _ => return vm.charge_items((offset - start) / 2).map(|()| offset),
        }
    }
}

pub fn splitlines<S: Subject>(vm: &mut Vm, this: S, keep_ends: bool) -> Res<ListId> {
    let (mut pieces, bytes) = (Pieces::new(vm, &this)?, this.bytes());
    let mut start = 0;
    while start < bytes.len() {
        let end = line_end(vm, &this, start)?;
        let width = if bytes[end..].starts_with(b"\r\n") { 2 } else { this.unit_at(end).map_or(0, |unit| unit.1) };
        pieces.push(vm, start..if keep_ends { end + width } else { end })?;
        start = end + width;
    }
    pieces.flush(vm)
}

/// The separator that was found is given back as it was passed, except by a bytearray.
fn around<S: Subject>(vm: &mut Vm, this: &S, middle: Range<usize>, sep: Value) -> Res {
    let (before, after) = (this.piece(vm, 0..middle.start)?, this.piece(vm, middle.end..this.bytes().len())?);
    let middle = if middle.is_empty() || this.is_mutable() { this.piece(vm, middle)? } else { sep };
    vm.new_tuple(&[before, middle, after])
}

pub fn partition<S: Subject>(vm: &mut Vm, this: S, sep: Value) -> Res {
    let (wanted, end) = (separator::<S>(vm, sep, "str")?, this.bytes().len());
    let found = scan::find(vm, this.bytes(), wanted.bytes())?;
    around(vm, &this, found.map_or(end..end, |at| at..at + wanted.bytes().len()), sep)
}

pub fn rpartition<S: Subject>(vm: &mut Vm, this: S, sep: Value) -> Res {
    let wanted = separator::<S>(vm, sep, "str")?;
    let found = scan::rfind(vm, this.bytes(), wanted.bytes())?;
    around(vm, &this, found.map_or(0..0, |at| at..at + wanted.bytes().len()), sep)
}
