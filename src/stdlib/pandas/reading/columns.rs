//! Reads delimited text straight into columns of ints, floats, or codes of distinct strings.
//!
//! A column is taken for numbers until a field is none. If numbers came before that field, the column is read
//! again as text in a second pass.

use super::numbers::{self, Number};
use super::rows::Rows;
use super::{Document, Marks};
use crate::prelude::*;
use crate::stdlib::pandas::lists::{Counted, count_at, item, length, text_at};
use crate::stdlib::pandas::texts::{Interner, decoded};

const MISSING_CODE: i32 = -1;
/// Stands for a missing value among ints. The number itself is left to the caller, as text.
const MISSING_INT: i64 = i64::MIN;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Ints,
    Floats,
    Texts,
    /// Waiting for the second pass.
    Deferred,
}

struct Builder {
    /// Which field of a row it reads.
    field: usize,
    kind: Kind,
    has_number: bool,
    /// Whether one of its ints was `-0`, whose sign is then lost.
    has_negative_zero: bool,
    data: Counted<u8>,
    /// The distinct strings. Those that mean a missing value come first, and have no code.
    table: Interner,
    missing_count: usize,
    /// Whether one of those reads as a number, so that every field must be looked up.
    has_missing_number: bool,
}

impl Builder {
    /// A plan has the field's position, whether it is text in any case, and the strings that mean a missing value.
    fn new(vm: &mut Vm, plan: Value, marks: &Marks) -> Res<Self> {
        let mut builder = Self {
            field: count_at(vm, plan, 0)?,
            kind: if count_at(vm, plan, 1)? == 1 { Kind::Texts } else { Kind::Ints },
            has_number: false,
            has_negative_zero: false,
            has_missing_number: false,
            data: Counted::default(),
            table: Interner::default(),
            missing_count: 0,
        };
        let missing = item(vm, plan, 2)?;
        for position in 0..length(vm, missing)? {
            let text = text_at(vm, missing, position)?;
            vm.charge(1 + text.len() / 32)?;
            builder.intern(vm, text.as_bytes())?;
            builder.has_missing_number |= numbers::parse(text.as_bytes(), marks).is_some();
        }
        builder.missing_count = builder.table.len();
        Ok(builder)
    }

    #[inline]
    fn intern(&mut self, vm: &mut Vm, field: &[u8]) -> Res<usize> {
        self.table.find(field).map_or_else(|| self.table.add(vm, decoded(field)?), Ok)
    }

    /// `expected` is about how many rows there will be.
    #[inline]
    fn add(&mut self, vm: &mut Vm, field: &[u8], marks: &Marks, expected: usize) -> Res<()> {
        if matches!(self.kind, Kind::Ints | Kind::Floats) {
            if let Some(number) = self.number(vm, field, marks)? {
                if self.data.items.is_empty() {
                    self.data.make_room(vm, expected * 8)?;
                }
                return self.data.extend(vm, &number);
            }
            self.give_up_numbers(vm)?;
        }
        if self.kind == Kind::Deferred {
            return Ok(());
        }
        let code = self.intern(vm, field)?.checked_sub(self.missing_count).map_or(MISSING_CODE, |code| code as i32);
        if self.data.items.is_empty() {
            self.data.make_room(vm, expected * 4)?;
        }
        self.data.extend(vm, &code.to_le_bytes())
    }

    /// What to store for a field, if it is a number or is missing.
    #[inline]
    fn number(&mut self, vm: &mut Vm, field: &[u8], marks: &Marks) -> Res<Option<[u8; 8]>> {
        let is_missing = self.has_missing_number && self.table.find(field).is_some();
        let stored = match (if is_missing { None } else { numbers::parse(field, marks) }, self.kind) {
            (None, kind) => {
                let missing = if kind == Kind::Ints { MISSING_INT.to_le_bytes() } else { f64::NAN.to_le_bytes() };
                return Ok(self.table.find(field).map(|_| missing));
            }
            (Some(Number::Int(MISSING_INT) | Number::Huge(_)), Kind::Ints) => return Ok(None),
            (Some(Number::Float(_)), Kind::Ints) if self.has_negative_zero => return Ok(None),
            (Some(Number::NegativeZero), Kind::Ints) => {
                self.has_negative_zero = true;
                [0; 8]
            }
            (Some(Number::NegativeZero), _) => (-0.0_f64).to_le_bytes(),
            (Some(Number::Int(number)), Kind::Ints) => number.to_le_bytes(),
            (Some(Number::Int(number)), _) => (number as f64).to_le_bytes(),
            (Some(Number::Float(number) | Number::Huge(number)), kind) => {
                if kind == Kind::Ints {
                    self.widen_to_floats(vm)?;
                }
                number.to_le_bytes()
            }
        };
        self.has_number = true;
        Ok(Some(stored))
    }

    fn widen_to_floats(&mut self, vm: &mut Vm) -> Res<()> {
        vm.charge_bytes(self.data.items.len())?;
        for stored in self.data.items.as_chunks_mut::<8>().0 {
            let number = i64::from_le_bytes(*stored);
            *stored = if number == MISSING_INT { f64::NAN } else { number as f64 }.to_le_bytes();
        }
        self.kind = Kind::Floats;
        Ok(())
    }

    fn give_up_numbers(&mut self, vm: &mut Vm) -> Res<()> {
        let count = self.data.items.len() / 8;
        self.data = Counted::default();
        self.kind = if self.has_number { Kind::Deferred } else { Kind::Texts };
        if self.kind == Kind::Texts {
            vm.charge_items(count)?;
            (0..count).try_for_each(|_| self.data.extend(vm, &MISSING_CODE.to_le_bytes()))?;
        }
        Ok(())
    }

    /// Its kind ("i", "f" or "T"), its data, and its distinct strings.
    fn finish(self, vm: &mut Vm) -> Res {
        let kind = match self.kind {
            Kind::Ints => "i",
            Kind::Floats => "f",
            Kind::Texts | Kind::Deferred => "T",
        };
        let parts = [vm.new_str(kind)?, self.data.into_bytes(vm)?, self.table.finish(vm, self.missing_count)?];
        vm.new_tuple(&parts)
    }
}

/// How much to read.
#[derive(Clone, Copy)]
pub struct Limit {
    rows: usize,
    /// A row with more fields than this is left out and reported.
    width: usize,
    stops_at_wide_row: bool,
}

impl FromArg for Limit {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        let (rows, width) = (count_at(vm, value, 0)?, count_at(vm, value, 1)?);
        Ok(Self { rows, width, stops_at_wide_row: count_at(vm, value, 2)? == 1 })
    }
}

/// Gives the number of rows, and lists the line and the width of each that is too wide.
fn fill(
    vm: &mut Vm,
    rows: &mut Rows,
    marks: &Marks,
    limit: Limit,
    builders: &mut [&mut Builder],
) -> Res<(usize, ListId)> {
    let expected = rows.estimate(vm, limit.rows, builders.len())?;
    let (mut count, wide_rows) = (0, vm.empty_list()?);
    while count < limit.rows && rows.advance(vm)? {
        if rows.width() > limit.width {
            vm.push(wide_rows, Value::Int(rows.line as i64))?;
            vm.push(wide_rows, Value::Int(rows.width() as i64))?;
            if limit.stops_at_wide_row {
                break;
            }
            continue;
        }
        vm.charge(builders.len().div_ceil(2))?;
        for builder in builders.iter_mut() {
            let field = rows.field(builder.field);
            vm.charge_bytes(field.len())?;
            builder.add(vm, field, marks, expected)?;
        }
        count += 1;
    }
    Ok((count, wide_rows))
}

/// Gives a column for each plan, the number of rows, the rows that are too wide, and the place after the last.
pub fn read_columns(
    vm: &mut Vm,
    text: Document,
    marks: Marks,
    place: Value,
    skipped: Value,
    limit: Limit,
    plans: Value,
) -> Res {
    let count = length(vm, plans)?;
    let _builders_hold = vm.hold(count * (size_of::<Builder>() + size_of::<usize>()))?;
    let mut builders = Vec::with_capacity(count);
    for position in 0..count {
        vm.charge(4)?;
        let plan = item(vm, plans, position)?;
        builders.push(Builder::new(vm, plan, &marks)?);
    }
    let mut rows = Rows::new(vm, text.content(), marks, place, skipped)?;
    let (row_count, wide_rows) = fill(vm, &mut rows, &marks, limit, &mut Vec::from_iter(&mut builders))?;
    let end = rows.place(vm)?;

    let mut deferred: Vec<_> = builders.iter_mut().filter(|builder| builder.kind == Kind::Deferred).collect();
    if !deferred.is_empty() {
        deferred.iter_mut().for_each(|builder| builder.kind = Kind::Texts);
        rows = Rows::new(vm, text.content(), marks, place, skipped)?;
        fill(vm, &mut rows, &marks, limit, &mut deferred)?;
    }
    let columns = vm.empty_list()?;
    for builder in builders {
        let column = builder.finish(vm)?;
        vm.push(columns, column)?;
    }
    vm.new_tuple(&[columns.into(), Value::Int(row_count as i64), wide_rows.into(), end])
}
