//! Writes columns as rows of text, for CSV and JSON.

use std::fmt::Write;

use crate::builtins::float;
use crate::prelude::*;
use crate::stdlib::numpy::array::Array;
use crate::stdlib::numpy::dtype::Kind;
use crate::stdlib::pandas::lists::{count_at, item, length, text_at};
use crate::stdlib::pandas::texts::Table;

/// No number's text is longer.
const NUMBER_BYTES: usize = 40;
const MAX_PLACES: usize = 15;

enum Cells {
    Ints(Array),
    Floats(Array),
    Coded(Array, Table),
}

struct Style {
    missing: Text,
    /// The bytes for which a string is put in double quotes.
    needs_quotes: [bool; 256],
    /// How many decimal places a float may have. Without, it is written as `repr` would.
    places: Option<usize>,
}

impl Style {
    fn write_text(&self, vm: &mut Vm, out: &mut TextBuf, text: &str) -> Res<()> {
        vm.charge(text.len() / 16)?;
        if !text.bytes().any(|byte| self.needs_quotes[usize::from(byte)]) {
            return out.push_str(vm, text);
        }
        out.push(vm, '"')?;
        for part in text.split_inclusive('"') {
            vm.charge(1)?;
            out.push_str(vm, part)?;
            out.push_str(vm, if part.ends_with('"') { "\"" } else { "" })?;
        }
        out.push(vm, '"')
    }

    fn write_cell(&self, vm: &mut Vm, out: &mut TextBuf, cells: &Cells, row: usize) -> Res<()> {
        match cells {
            Cells::Ints(ints) => {
                let number = ints.items::<i64>(&vm.heap)[row];
                out.push_str(vm, itoa::Buffer::new().format(number))
            }
            Cells::Floats(floats) => {
                let number = floats.items::<f64>(&vm.heap)[row];
                if number.is_nan() {
                    return self.write_text(vm, out, &self.missing);
                }
                vm.charge(1)?;
                let out = out.room(vm, NUMBER_BYTES)?;
                match self.places {
                    Some(places) => write_rounded(out, number, places),
                    None => float::write_repr(out, number),
                }
                Ok(())
            }
            Cells::Coded(codes, table) => match usize::try_from(codes.items::<i32>(&vm.heap)[row]) {
                Ok(code) => table.with_text(vm, code, |vm, text| self.write_text(vm, out, text)),
                Err(_) => self.write_text(vm, out, &self.missing),
            },
        }
    }
}

/// A number below 10¹⁶, as `_float_text` of the JSON writer gives it.
fn write_rounded(out: &mut String, number: f64, places: usize) {
    let scale = 10_u64.pow(places as u32);
    let (mut whole, scaled) = (number.abs() as u64, number.abs().fract() * scale as f64);
    let (mut fraction, rest) = (scaled as u64, scaled.fract());
    fraction += u64::from(rest > 0.5 || (rest == 0.5 && (fraction == 0 || fraction % 2 == 1)));
    if fraction >= scale {
        (whole, fraction) = (whole.saturating_add(1), 0);
    }
    out.extend([if number < 0.0 { "-" } else { "" }, itoa::Buffer::new().format(whole)]);
    let mut width = places;
    while width > 1 && fraction % 10 == 0 {
        (fraction, width) = (fraction / 10, width - 1);
    }
    if width > 0 {
        // Writing to a string cannot fail.
        _ = write!(out, ".{fraction:0width$}");
    }
}

/// A column is what goes before each of its cells, its numbers or codes, and the table for codes or else None.
fn column_of(vm: &mut Vm, column: Value, count: usize) -> Res<(Text, Cells)> {
    let (lead, data, table) = (text_at(vm, column, 0)?, item(vm, column, 1)?, item(vm, column, 2)?);
    let data = Array::from_arg(vm, data)?;
    if data.size() != count {
        fail!(ValueError, "the arrays must have the same length");
    }
    let cells = match table {
        Value::None if data.dtype.kind == Kind::F64 => Cells::Floats(data.numbers::<f64>(vm)?),
        Value::None => Cells::Ints(data.numbers::<i64>(vm)?),
        _ => Cells::Coded(data.numbers::<i32>(vm)?, Table::from_arg(vm, table)?),
    };
    Ok((lead, cells))
}

/// `count` rows, each followed by `end`. `style` has the text of a missing value, the ASCII characters that need
/// quotes, and a number of decimal places or None.
pub fn join_rows(vm: &mut Vm, columns: Value, count: i64, end: Text, style: Value) -> Res {
    let (count, width) = (usize::try_from(count).unwrap_or(0), length(vm, columns)?);
    let mut needs_quotes = [false; 256];
    let quoted = text_at(vm, style, 1)?;
    vm.charge(4 + 4 * width + quoted.len() / 16)?;
    quoted.bytes().for_each(|byte| needs_quotes[usize::from(byte)] = true);
    let places = if item(vm, style, 2)? == Value::None { None } else { Some(count_at(vm, style, 2)?.min(MAX_PLACES)) };
    let style = Style { missing: text_at(vm, style, 0)?, needs_quotes, places };

    let _hold = vm.hold(width * size_of::<(Text, Cells)>())?;
    let mut parts = Vec::with_capacity(width);
    for number in 0..width {
        let column = item(vm, columns, number)?;
        parts.push(column_of(vm, column, count)?);
    }
    let mut out = TextBuf::new();
    for row in 0..count {
        vm.charge(width.max(1))?;
        for (lead, cells) in &parts {
            out.push_str(vm, lead)?;
            style.write_cell(vm, &mut out, cells, row)?;
        }
        out.push_str(vm, &end)?;
    }
    out.into_value(vm)
}
