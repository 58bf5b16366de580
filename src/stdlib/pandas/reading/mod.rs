//! The loops of pandas' readers: delimited text, numbers, dates and sheets. Numbers are returned as little-endian bytes.

mod columns;
mod dates;
mod numbers;
mod rows;
mod sheets;

use crate::builtins::bytes;
use crate::prelude::*;

pub static FUNCTIONS: &[Native] = &[
    native!(rows::read_rows, "_pandas_reading.read_rows(text, marks, place, skipped, count, /)"),
    native!(columns::read_columns, "_pandas_reading.read_columns(text, marks, place, skipped, limit, plans, /)"),
    native!(numbers::read_numbers, "_pandas_reading.read_numbers(texts, marks, /)"),
    native!(dates::read_dates, "_pandas_reading.read_dates(texts, format, /)"),
    native!(sheets::read_sheet, "_pandas_reading.read_sheet(text, strings, timed_styles, /)"),
];

/// A string, or the UTF-8 of one, which is read where it is.
enum Document {
    Text(Text),
    Bytes(bytes::BytesLike),
}

impl FromArg for Document {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        vm.as_text(value).map(Self::Text).map_or_else(|| bytes::BytesLike::from_arg(vm, value).map(Self::Bytes), Ok)
    }
}

impl Document {
    fn content(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

/// The characters of a dialect. Each is ASCII, or 255, which no text holds, if there is none.
#[derive(Clone, Copy)]
struct Marks {
    /// None stands for any run of spaces and tabs.
    delimiter: u8,
    quote: u8,
    escape: u8,
    comment: u8,
    /// None stands for `\n`, `\r` or both.
    terminator: u8,
    decimal: u8,
    thousands: u8,
    doubles_quotes: bool,
    skips_initial_space: bool,
    skips_blank_lines: bool,
}

const NO_MARK: u8 = 255;

impl FromArg for Marks {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        let given = bytes::BytesLike::from_arg(vm, value)?;
        let Ok(given) = <[u8; 10]>::try_from(&given[..]) else { fail!(ValueError, "expected ten marks") };
        let [delimiter, quote, escape, comment, terminator, decimal, thousands, doubles, spaces, blanks] =
            given.map(|mark| if mark.is_ascii() { mark } else { NO_MARK });
        Ok(Self {
            delimiter,
            quote,
            escape,
            comment,
            terminator,
            decimal,
            thousands,
            doubles_quotes: doubles == 1,
            skips_initial_space: spaces == 1,
            skips_blank_lines: blanks == 1,
        })
    }
}
