//! `strftime`, as the GNU C library does it in the C locale.

use super::civil::{self, MONTHS, WEEKDAYS};
use super::fields::Fields;
use super::{OFFSET_BYTES, Time, write_offset};
use crate::prelude::*;

/// What is being formatted. The month and the weekday of `fields` are in range.
pub struct Subject {
    pub fields: Fields,
    /// For the classes of `datetime`, which add directives: the time, and the argument for its zone's methods.
    pub time: Option<(Time, Value)>,
}

/// What comes between `%` and a directive's letter.
#[derive(Clone, Copy, Default, PartialEq)]
struct Style {
    /// `-`, `_` or `0`.
    padding: Option<u8>,
    /// `^`
    is_upper: bool,
    /// `#`
    swaps_case: bool,
    width: usize,
    /// `E` or `O`, which change nothing in this locale.
    modifier: Option<u8>,
}

enum Piece {
    /// The width and the fill are those used when the directive gives none.
    Number {
        value: i64,
        width: usize,
        fill: char,
    },
    Word(&'static str),
    Text(Text),
    Format(&'static str),
    Offset(i64),
    /// Not even padding.
    Nothing,
}

impl Style {
    fn parse(text: &str) -> (Self, &str) {
        let mut style = Self::default();
        let mut rest = text.as_bytes();
        while let [flag @ (b'-' | b'_' | b'0' | b'^' | b'#'), after @ ..] = rest {
            match flag {
                b'^' => style.is_upper = true,
                b'#' => style.swaps_case = true,
                _ => style.padding = Some(*flag),
            }
            rest = after;
        }
        while let [digit @ b'0'..=b'9', after @ ..] = rest {
            style.width = style.width.saturating_mul(10).saturating_add(usize::from(digit - b'0'));
            rest = after;
        }
        if let [modifier @ (b'E' | b'O'), after @ ..] = rest {
            (style.modifier, rest) = (Some(*modifier), after);
        }
        (style, &text[text.len() - rest.len()..])
    }

    /// Whether its modifier may go with a letter.
    fn allows(self, letter: char) -> bool {
        match self.modifier {
            None => true,
            Some(b'E') => "cCnpPrRstTuxXyYzZ%".contains(letter),
            Some(_) => !"aAcDFxXY".contains(letter),
        }
    }

    fn write_number(self, vm: &mut Vm, out: &mut TextBuf, number: i64, digits: usize, fill: char) -> Res<()> {
        let (width, fill) = match self.padding {
            Some(b'-') => (self.width, ' '),
            Some(flag) => (self.width.max(digits), if flag == b'0' { '0' } else { ' ' }),
            None => (self.width.max(digits), fill),
        };
        let mut buffer = itoa::Buffer::new();
        let text = buffer.format(number);
        let (sign, magnitude) = text.split_at(usize::from(number < 0 && fill == '0'));
        let out = out.room(vm, width.max(text.len()))?;
        out.push_str(sign);
        out.extend(std::iter::repeat_n(fill, width.saturating_sub(text.len())));
        out.push_str(magnitude);
        Ok(())
    }

    fn write_text(self, vm: &mut Vm, out: &mut TextBuf, letter: char, text: &str) -> Res<()> {
        let out = out.room(vm, self.width.saturating_add(text.len()))?;
        let fill = if self.padding == Some(b'0') { '0' } else { ' ' };
        out.extend(std::iter::repeat_n(fill, self.width.saturating_sub(crate::builtins::str::count_chars(text))));
        let start = out.len();
        out.push_str(text);
        if letter == 'P' || (self.swaps_case && matches!(letter, 'p' | 'Z')) {
            out[start..].make_ascii_lowercase();
        } else if self.is_upper || (self.swaps_case && "aAbBh".contains(letter)) {
            out[start..].make_ascii_uppercase();
        }
        Ok(())
    }
}

impl Subject {
    pub fn format(&self, vm: &mut Vm, format: &str) -> Res<TextBuf> {
        let mut out = TextBuf::new();
        self.write(vm, &mut out, format, self.time)?;
        Ok(out)
    }

    fn write(&self, vm: &mut Vm, out: &mut TextBuf, format: &str, time: Option<(Time, Value)>) -> Res<()> {
        vm.charge_items(format.len())?;
        let mut rest = format;
        while let Some(percent) = rest.bytes().position(|byte| byte == b'%') {
            vm.charge(1)?;
            let (literal, directive) = rest.split_at(percent);
            out.push_str(vm, literal)?;
            let extended = match time {
                Some((time, argument)) => self.write_extension(vm, out, &directive[1..], time, argument)?,
                None => 0,
            };
            rest = if extended > 0 { &directive[1 + extended..] } else { self.write_directive(vm, out, directive)? };
        }
        out.push_str(vm, rest)
    }

    /// Writes a directive that `datetime` handles itself, and returns its length; or returns 0.
    fn write_extension(&self, vm: &mut Vm, out: &mut TextBuf, text: &str, time: Time, argument: Value) -> Res<usize> {
        let plain = Style::default();
        let scope = vm.scope();
        match text.as_bytes() {
            [b'f', ..] => plain.write_number(vm, out, time.microsecond.into(), 6, '0')?,
            [b'Y', ..] => plain.write_number(vm, out, self.fields.year, 4, '0')?,
            [b'G', ..] => plain.write_number(vm, out, self.iso_week().0, 4, '0')?,
            [b'C', ..] => plain.write_number(vm, out, self.fields.year / 100, 2, '0')?,
            [b'F', ..] => self.write(vm, out, "%Y-%m-%d", Some((time, argument)))?,
            [b'Z', ..] => {
                let name = time.zone_name(vm, argument)?;
                out.push_str(vm, &vm.as_text(name).unwrap_or_default())?;
            }
            [b'z', ..] | [b':', b'z', ..] => {
                if let Some(offset) = time.offset(vm, argument)? {
                    write_offset(out.room(vm, OFFSET_BYTES)?, offset, if text.starts_with(':') { ":" } else { "" });
                }
            }
            _ => return Ok(0),
        }
        vm.release(scope);
        Ok(1 + usize::from(text.starts_with(':')))
    }

    /// Returns what follows the directive at the start of `text`.
    fn write_directive<'a>(&self, vm: &mut Vm, out: &mut TextBuf, text: &'a str) -> Res<&'a str> {
        let (style, rest) = Style::parse(&text[1..]);
        let mut characters = rest.chars();
        let letter = characters.next().unwrap_or_default();
        let rest = characters.as_str();
        match if style.allows(letter) { self.piece(vm, letter)? } else { None } {
            Some(Piece::Number { value, width, fill }) => style.write_number(vm, out, value, width, fill)?,
            Some(Piece::Word(word)) => style.write_text(vm, out, letter, word)?,
            Some(Piece::Text(text)) => style.write_text(vm, out, letter, &text)?,
            Some(Piece::Format(format)) => {
                let mut inner = TextBuf::new();
                self.write(vm, &mut inner, format, None)?;
                style.write_text(vm, out, letter, &inner)?;
            }
            Some(Piece::Offset(offset)) => {
                style.write_text(vm, out, letter, if offset < 0 { "-" } else { "+" })?;
                let minutes = (offset / 60).abs();
                style.write_number(vm, out, minutes / 60 * 100 + minutes % 60, 4, '0')?;
            }
            Some(Piece::Nothing) => {}
            None => style.write_text(vm, out, '%', &text[..text.len() - rest.len()])?,
        }
        Ok(rest)
    }

    fn iso_week(&self) -> (i64, i64) {
        civil::iso_week(self.fields.year, self.fields.day_of_year, self.fields.weekday)
    }

    fn piece(&self, vm: &mut Vm, letter: char) -> Res<Option<Piece>> {
        let Fields { year, month, day, hour, minute, second, weekday, day_of_year, is_dst, .. } = self.fields;
        let (month_name, weekday_name) = (MONTHS[month as usize - 1], WEEKDAYS[weekday as usize]);
        let zero_filled = |value, width| Piece::Number { value, width, fill: '0' };
        let space_filled = |value, width| Piece::Number { value, width, fill: ' ' };
        let two_digits = |value| zero_filled(value, 2);
        let (from_sunday, dial_hour) = ((weekday + 1) % 7, (hour + 11) % 12 + 1);
        Ok(Some(match letter {
            'a' => Piece::Word(&weekday_name[..3]),
            'A' => Piece::Word(weekday_name),
            'b' | 'h' => Piece::Word(&month_name[..3]),
            'B' => Piece::Word(month_name),
            'c' => Piece::Format("%a %b %e %H:%M:%S %Y"),
            'C' => zero_filled(year.div_euclid(100), 1),
            'd' => two_digits(day),
            'D' | 'x' => Piece::Format("%m/%d/%y"),
            'e' => space_filled(day, 2),
            'F' => Piece::Format("%Y-%m-%d"),
            'g' => two_digits(self.iso_week().0.rem_euclid(100)),
            'G' => zero_filled(self.iso_week().0, 1),
            'H' => two_digits(hour),
            'I' => two_digits(dial_hour),
            'j' => zero_filled(day_of_year, 3),
            'k' => space_filled(hour, 2),
            'l' => space_filled(dial_hour, 2),
            'm' => two_digits(month),
            'M' => two_digits(minute),
            'n' => Piece::Word("\n"),
            'p' | 'P' => Piece::Word(if hour < 12 { "AM" } else { "PM" }),
            'r' => Piece::Format("%I:%M:%S %p"),
            'R' => Piece::Format("%H:%M"),
            's' => space_filled(crate::stdlib::time::local_instant(vm, &self.fields)?, 1),
            'S' => two_digits(second),
            't' => Piece::Word("\t"),
            'T' | 'X' => Piece::Format("%H:%M:%S"),
            'u' => zero_filled(weekday + 1, 1),
            'U' => two_digits((day_of_year + 6 - from_sunday) / 7),
            'V' => two_digits(self.iso_week().1),
            'w' => zero_filled(from_sunday, 1),
            'W' => two_digits((day_of_year + 6 - weekday) / 7),
            'y' => two_digits(year.rem_euclid(100)),
            'Y' => zero_filled(year, 1),
            'z' if is_dst < 0 => Piece::Nothing,
            'z' => Piece::Offset(self.fields.offset.unwrap_or(0)),
            'Z' => Piece::Text(self.zone_name(vm)?),
            '%' => Piece::Word("%"),
            _ => return Ok(None),
        }))
    }

    fn zone_name(&self, vm: &mut Vm) -> Res<Text> {
        Ok(match &self.fields.zone_name {
            Some(name) => name.clone(),
            None if self.fields.is_dst < 0 => Text::default(),
            None => {
                let [standard, summer] = crate::stdlib::time::seasons(vm)?;
                if self.fields.is_dst > 0 { summer.name } else { standard.name }
            }
        })
    }
}

/// The form of `ctime` and `asctime`.
pub fn classic(vm: &mut Vm, fields: Fields) -> Res<TextBuf> {
    Subject { fields, time: None }.format(vm, "%c")
}
