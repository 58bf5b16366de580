//! Reads the XML of a worksheet, or of a workbook's shared strings.

use quick_xml::Reader;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};

use crate::prelude::*;
use crate::stdlib::pandas::lists::item;

const MAX_ROWS: usize = 1 << 20;
const MAX_COLUMNS: usize = 1 << 14;
/// The XML reader keeps a stack of the open elements, which this bounds.
const MAX_DEPTH: usize = 64;

fn damaged() -> Raise {
    error!(ValueError, "the workbook is damaged: one of its parts is not a valid sheet")
}

fn local(name: &str) -> &str {
    name.rsplit_once(':').map_or(name, |(_, local)| local)
}

/// The attributes of a row or a cell.
#[derive(Default)]
struct Heading {
    /// From 1: a row's number, or a cell's column.
    place: Option<usize>,
    style: usize,
    /// The first letter of the cell's type. Both kinds of string that the cell itself holds are `i`.
    kind: u8,
}

impl Heading {
    fn of(tag: &BytesStart<'_>) -> Res<Self> {
        let mut heading = Self { kind: b'n', ..Self::default() };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|_| damaged())?;
            let value: &str = &attribute.value;
            match attribute.key.0 {
                "r" => {
                    let letters = value.bytes().take_while(u8::is_ascii_uppercase).take(4);
                    let column = letters.fold(0, |number, letter| number * 26 + usize::from(letter - b'@'));
                    heading.place = Some(if column > 0 { column } else { value.parse().map_err(|_| damaged())? });
                }
                "s" => heading.style = value.parse().unwrap_or(0),
                "t" => heading.kind = if value == "str" { b'i' } else { value.bytes().next().unwrap_or(b'n') },
                _ => {}
            }
        }
        Ok(heading)
    }
}

struct Sheet {
    strings: Value,
    /// For each style, whether its numbers are times.
    timed_styles: Value,
    rows: ListId,
    times: ListId,
    empty: Value,
    /// Those of the latest row and cell, from 1.
    row: usize,
    column: usize,
}

impl Sheet {
    fn value(&self, vm: &mut Vm, cell: &Heading, text: &str) -> Res {
        let is_timed = item(vm, self.timed_styles, cell.style).is_ok_and(|flag| matches!(flag, Value::True));
        if cell.kind == b'd' || (cell.kind == b'n' && is_timed) {
            for number in [self.row - 1, self.column - 1, cell.style] {
                vm.push(self.times, Value::Int(number as i64))?;
            }
        }
        match cell.kind {
            b'n' => {
                if let Ok(number) = text.parse() {
                    return Ok(Value::Int(number));
                }
                let number: f64 = text.trim().parse().map_err(|_| damaged())?;
                let is_whole = number.fract() == 0.0 && number.abs() < i64::MAX as f64;
                if is_whole { Ok(Value::Int(number as i64)) } else { number.into_value(vm) }
            }
            b's' => item(vm, self.strings, text.parse().map_err(|_| damaged())?).map_err(|_| damaged()),
            b'b' => Ok((text == "1").into()),
            b'e' => f64::NAN.into_value(vm),
            _ => vm.new_str(text),
        }
    }

    /// Puts a value in its place, after any empty rows and cells.
    fn put(&mut self, vm: &mut Vm, cell: &Heading, text: &str) -> Res<()> {
        if !(vm[self.rows].len().max(1)..=MAX_ROWS).contains(&self.row) || !(1..=MAX_COLUMNS).contains(&self.column) {
            return Err(damaged());
        }
        while vm[self.rows].len() < self.row {
            vm.charge(1)?;
            let row = vm.empty_list()?;
            vm.push(self.rows, row.into())?;
        }
        let Some(&Value::List(row)) = vm[self.rows].last() else { return Err(damaged()) };
        vm.charge_items(self.column.saturating_sub(vm[row].len()))?;
        while vm[row].len() < self.column {
            vm.push(row, self.empty)?;
        }
        vm[row][self.column - 1] = self.value(vm, cell, text)?;
        Ok(())
    }
}

/// Gives a sheet's rows, and in turn the row, the column and the style of each cell that is a time.
/// Shared strings are given in place of the rows.
pub fn read_sheet(vm: &mut Vm, text: Text, strings: Value, timed_styles: Value) -> Res {
    let (rows, times, empty) = (vm.empty_list()?, vm.empty_list()?, vm.new_str("")?);
    let mut sheet = Sheet { strings, timed_styles, rows, times, empty, row: 0, column: 0 };
    let mut reader = Reader::from_str(&text);
    let mut depth = 0_usize;
    let (mut cell, mut content) = (Heading::default(), TextBuf::new());
    let (mut is_in_value, mut is_in_guide) = (false, false);
    let scope = vm.scope();
    loop {
        let before = reader.buffer_position();
        let event = reader.read_event().map_err(|_| damaged())?;
        vm.charge(1 + (reader.buffer_position() - before) as usize / 16)?;
        match &event {
            Event::Eof => return vm.new_tuple(&[rows.into(), times.into()]),
            Event::Start(tag) | Event::Empty(tag) => {
                let has_content = matches!(event, Event::Start(_));
                depth += usize::from(has_content);
                if depth > MAX_DEPTH {
                    return Err(damaged());
                }
                match local(tag.name().0) {
                    "row" => {
                        (sheet.row, sheet.column) = (Heading::of(tag)?.place.unwrap_or(sheet.row.saturating_add(1)), 0)
                    }
                    "c" => {
                        cell = Heading::of(tag)?;
                        sheet.column = cell.place.unwrap_or(sheet.column.saturating_add(1));
                    }
                    "si" if !has_content => vm.push(rows, empty)?,
                    "v" | "t" => is_in_value = has_content && !is_in_guide,
                    // A phonetic guide is no part of its string.
                    "rPh" => is_in_guide = has_content,
                    _ => {}
                }
            }
            Event::Text(piece) if is_in_value => content.push_str(vm, piece)?,
            Event::CData(piece) if is_in_value => content.push_str(vm, piece)?,
            Event::GeneralRef(name) if is_in_value => match name.resolve_char_ref().map_err(|_| damaged())? {
                Some(character) => content.push(vm, character)?,
                None => content.push_str(vm, resolve_xml_entity(name).ok_or_else(damaged)?)?,
            },
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                match local(tag) {
                    "c" if !content.is_empty() => sheet.put(vm, &cell, &content)?,
                    "si" => {
                        let string = vm.new_str(&content)?;
                        vm.push(rows, string)?;
                    }
                    name => {
                        (is_in_value, is_in_guide) = (false, is_in_guide && name != "rPh");
                        continue;
                    }
                }
                content.truncate(0);
                vm.release(scope);
            }
            _ => {}
        }
    }
}
