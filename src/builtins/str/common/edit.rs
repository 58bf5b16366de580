//! Trimming, padding, repeating and replacing.

use super::split::{skip, skip_back};
use super::{Subject, Unit, at_most, buffer, scan};
use crate::builtins::sequence::Times;
use crate::prelude::*;

/// The units of `strip`'s argument.
struct UnitSet {
    /// A bit for each unit below 256.
    narrow: [u64; 4],
    /// The others, sorted.
    wide: Vec<char>,
}

impl UnitSet {
    fn new<S: Subject>(vm: &mut Vm, units: &S) -> Res<Self> {
        vm.charge_items(units.bytes().len())?;
        let mut set = Self { narrow: [0; 4], wide: Vec::new() };
        let mut wide = std::collections::BTreeSet::new();
        let mut offset = 0;
        while let Some((unit, width)) = units.unit_at(offset) {
            match set.narrow.get_mut(unit as usize / 64) {
                Some(word) => *word |= 1 << (unit as usize % 64),
                None => vm.charge(1 + usize::from(wide.insert(unit)))?,
            }
            offset += width;
        }
        set.wide.extend(wide);
        Ok(set)
    }

    #[inline]
    fn contains(&self, unit: char) -> bool {
        match self.narrow.get(unit as usize / 64) {
            Some(word) => word >> (unit as usize % 64) & 1 == 1,
            None => self.wide.binary_search(&unit).is_ok(),
        }
    }
}

/// Where a text is trimmed or padded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ends {
    Left,
    Right,
    Both,
}

fn trim<S: Subject>(vm: &mut Vm, this: &S, units: Option<Value>, method: &str, ends: Ends) -> Res {
    let units = match units {
        Some(units) if S::IS_TEXT && !S::accepts(&vm.heap, units) => {
            fail!(TypeError, "{method} arg must be None or str")
        }
        Some(units) => Some(S::from_arg(vm, units).and_then(|units| UnitSet::new(vm, &units))?),
        None => None,
    };
    let is_trimmed = |unit| units.as_ref().map_or_else(|| S::is_space(unit), |units| units.contains(unit));
    let length = this.bytes().len();
    let start = if ends != Ends::Right { skip(vm, this, 0, is_trimmed)? } else { 0 };
    let end = if ends != Ends::Left && start < length { skip_back(vm, this, length, is_trimmed)? } else { length };
    this.piece(vm, start..end)
}

pub fn strip<S: Subject>(vm: &mut Vm, this: S, units: Option<Value>) -> Res {
    trim(vm, &this, units, "strip", Ends::Both)
}

pub fn lstrip<S: Subject>(vm: &mut Vm, this: S, units: Option<Value>) -> Res {
    trim(vm, &this, units, "lstrip", Ends::Left)
}

pub fn rstrip<S: Subject>(vm: &mut Vm, this: S, units: Option<Value>) -> Res {
    trim(vm, &this, units, "rstrip", Ends::Right)
}

pub fn removeprefix<S: Subject>(vm: &mut Vm, this: S, prefix: S) -> Res {
    vm.charge_bytes(prefix.bytes().len())?;
    let start = if this.bytes().starts_with(prefix.bytes()) { prefix.bytes().len() } else { 0 };
    this.piece(vm, start..this.bytes().len())
}

pub fn removesuffix<S: Subject>(vm: &mut Vm, this: S, suffix: S) -> Res {
    vm.charge_bytes(suffix.bytes().len())?;
    this.piece(vm, 0..this.bytes().strip_suffix(suffix.bytes()).unwrap_or(this.bytes()).len())
}

/// Appends `count` copies of a unit, for which there is room.
fn extend_repeated(out: &mut Vec<u8>, unit: &[u8], count: usize) {
    match *unit {
        [byte] => out.resize(out.len() + count, byte),
        _ => (0..count).for_each(|_| out.extend_from_slice(unit)),
    }
}

pub fn repeat<S: Subject>(vm: &mut Vm, this: S, Times(times): Times) -> Res {
    let Some(length) = this.bytes().len().checked_mul(times).filter(|&length| length <= isize::MAX as usize) else {
        fail!(OverflowError, "repeated {} too long", if S::IS_TEXT { "string is" } else { "bytes are" });
    };
    if length == this.bytes().len() {
        return this.whole(vm);
    }
    vm.reserve_text(length)?;
    this.repeated(vm, times)
}

fn shortfall<S: Subject>(this: &S, width: i64) -> usize {
    usize::try_from(width).map_or(0, |width| width.saturating_sub(this.unit_count()))
}

fn pad<S: Subject>(vm: &mut Vm, this: &S, filler: Opt, method: &str, left: usize, right: usize) -> Res {
    let filler = match filler.0 {
        Some(filler) => S::filler(vm, filler, method)?,
        None => Unit::from_slice(b" "),
    };
    if left + right == 0 {
        return this.whole(vm);
    }
    let mut out = buffer::<S>(vm, (left + right).saturating_mul(filler.len()).saturating_add(this.bytes().len()))?;
    vm.charge_items(if filler.len() > 1 { left + right } else { 0 })?;
    extend_repeated(&mut out, &filler, left);
    out.extend_from_slice(this.bytes());
    extend_repeated(&mut out, &filler, right);
    this.build(vm, out)
}

pub fn ljust<S: Subject>(vm: &mut Vm, this: S, width: i64, filler: Opt) -> Res {
    pad(vm, &this, filler, "ljust", 0, shortfall(&this, width))
}

pub fn rjust<S: Subject>(vm: &mut Vm, this: S, width: i64, filler: Opt) -> Res {
    pad(vm, &this, filler, "rjust", shortfall(&this, width), 0)
}

/// An odd unit of padding goes on the left only if the width is odd.
pub fn center<S: Subject>(vm: &mut Vm, this: S, width: i64, filler: Opt) -> Res {
    let total = shortfall(&this, width);
    let left = if width % 2 == 0 { total / 2 } else { total.div_ceil(2) };
    pad(vm, &this, filler, "center", left, total - left)
}

pub fn zfill<S: Subject>(vm: &mut Vm, this: S, width: i64) -> Res {
    let (zeros, bytes) = (shortfall(&this, width), this.bytes());
    if zeros == 0 {
        return this.whole(vm);
    }
    let (sign, digits) = bytes.split_at(usize::from(matches!(bytes, [b'+' | b'-', ..])));
    let mut out = buffer::<S>(vm, bytes.len() + zeros)?;
    out.extend_from_slice(sign);
    extend_repeated(&mut out, b"0", zeros);
    out.extend_from_slice(digits);
    this.build(vm, out)
}

pub fn expandtabs<S: Subject>(vm: &mut Vm, this: S, Opt(size): Opt<i64>) -> Res {
    let Ok(size) = i32::try_from(size.unwrap_or(8)) else {
        fail!(OverflowError, "Python int too large to convert to C int");
    };
    let size = size.max(0) as usize;
    vm.charge_items(2 * this.bytes().len())?;
    // Each byte of the result, and how many times it stands there.
    let runs = this.bytes().iter().scan(0usize, |column, &byte| {
        let (run, next_column) = match byte {
            b'\t' => ((b' ', column.checked_rem(size).map_or(0, |past| size - past)), 0),
            b'\n' | b'\r' => ((byte, 1), 0),
            // These bytes continue a character.
            0x80..0xc0 if S::IS_TEXT => ((byte, 1), *column),
            _ => ((byte, 1), *column + 1),
        };
        *column = next_column;
        Some(run)
    });
    let mut out = buffer::<S>(vm, runs.clone().fold(0, |length, (_, count)| count.saturating_add(length)))?;
    runs.for_each(|(byte, count)| out.resize(out.len() + count, byte));
    this.build(vm, out)
}

pub fn replace<S: Subject>(vm: &mut Vm, this: S, old: S, new: S, limit: Opt<i64>) -> Res {
    let (bytes, old, new, limit) = (this.bytes(), old.bytes(), new.bytes(), at_most(limit));
    let count = if old.is_empty() { limit.min(this.unit_count() + 1) } else { scan::count(vm, bytes, old, limit)? };
    if count == 0 {
        return this.whole(vm);
    }
    let mut out = buffer::<S>(vm, count.saturating_mul(new.len()).saturating_add(bytes.len() - count * old.len()))?;
    let mut start = 0;
    // One byte for another, everywhere: this loop is vectorised.
    if let ([old], [new], true) = (old, new, count < limit) {
        out.resize(bytes.len(), 0);
        out.iter_mut().zip(bytes).for_each(|(slot, byte)| *slot = *if byte == old { new } else { byte });
        return this.build(vm, out);
    }
    for done in 0..count {
        let kept = match old {
            // The empty text is found before every unit.
            [] if done > 0 => this.unit_at(start).map_or(0, |(_, width)| width),
            _ => scan::find(vm, &bytes[start..], old)?.unwrap_or_default(),
        };
        out.extend_from_slice(&bytes[start..start + kept]);
        out.extend_from_slice(new);
        start += kept + old.len();
        vm.charge(done % 2)?;
    }
    out.extend_from_slice(&bytes[start..]);
    this.build(vm, out)
}
