//! Matching a text against a `strptime` format.
//!
//! A directive tries its longest reading first, and a shorter one if the rest then fails. Each may appear only once,
//! which bounds the depth of the search.

use smallvec::SmallVec;

use crate::eval::vm::Local;
use crate::prelude::*;
use crate::stdlib::datetime::civil::{MONTHS, WEEKDAYS};
use crate::stdlib::time::seasons;
use crate::unicode::is_space;

/// What one directive matched: a number, or the position of a name among its kind.
#[derive(Clone, Copy)]
pub struct Capture<'a> {
    pub letter: u8,
    pub number: i64,
    pub text: &'a str,
}

pub type Captures<'a> = SmallVec<[Capture<'a>; 8]>;

/// A directive and the literal text before it.
#[derive(Clone, Copy)]
struct Step<'a> {
    literal: &'a str,
    letter: u8,
}

/// The letter of a step that has only literal text.
const NO_DIRECTIVE: u8 = 0;

/// The steps of a format up to this long are not worth counting as memory.
const UNCOUNTED_BYTES: usize = 256;

#[derive(Default)]
struct Pattern<'a> {
    steps: SmallVec<[Step<'a>; 12]>,
    letters: SmallVec<[u8; 16]>,
    /// For `%Z`: each name, and whether it is of summer time.
    zones: Vec<(Text, bool)>,
    _hold: Option<crate::eval::vm::Hold>,
}

pub fn find<'a>(vm: &mut Vm, text: &'a Text, format: &Text) -> Res<Captures<'a>> {
    vm.charge(4 + format.len() / 4)?;
    let mut pattern = Pattern::default();
    if format.len() > UNCOUNTED_BYTES {
        pattern._hold = Some(vm.hold(format.len().saturating_mul(size_of::<Step>()))?);
    }
    pattern.compile(vm, format, format)?;
    pattern.prepare(vm)?;
    let mut captures = Captures::new();
    match pattern.search(vm, &pattern.steps, text, &mut captures)? {
        Some("") => Ok(captures),
        Some(rest) => fail!(ValueError, "unconverted data remains: {rest}"),
        None => {
            let (text, format) = (vm.new_text(text.clone())?, vm.new_text(format.clone())?);
            fail!(ValueError, "time data {} does not match format {}", vm.repr(text)?, vm.repr(format)?)
        }
    }
}

impl<'a> Pattern<'a> {
    fn compile(&mut self, vm: &mut Vm, mut rest: &'a str, format: &str) -> Res<()> {
        while let Some((literal, directive)) = rest.split_once('%') {
            let flagless = directive.trim_start_matches(|flag: char| flag.is_ascii_digit() || "-_^#".contains(flag));
            let mut characters = flagless.chars();
            let Some(letter) = characters.next().filter(|&letter| !is_space(letter)) else {
                fail!(ValueError, "stray % in format '{format}'")
            };
            rest = characters.as_str();
            let expansion = match letter {
                'c' => "%a %b %d %H:%M:%S %Y",
                'x' => "%m/%d/%y",
                'X' | 'T' => "%H:%M:%S",
                'R' => "%H:%M",
                'r' => "%I:%M:%S %p",
                _ => "",
            };
            let letter = match letter {
                _ if !expansion.is_empty() => NO_DIRECTIVE,
                'e' => b'd',
                'k' => b'H',
                'l' => b'I',
                'P' => b'p',
                _ if "aAbBdfGHIjmMpSuUVwWyYzZ%".contains(letter) => letter as u8,
                _ => {
                    let modified = rest.chars().next().filter(|_| matches!(letter, 'E' | 'O'));
                    let name: String = [letter].into_iter().chain(modified).collect();
                    fail!(ValueError, "'{name}' is a bad directive in format '{format}'")
                }
            };
            self.push(vm, Step { literal, letter })?;
            self.compile(vm, expansion, format)?;
        }
        if rest.is_empty() { Ok(()) } else { self.push(vm, Step { literal: rest, letter: NO_DIRECTIVE }) }
    }

    fn push(&mut self, vm: &mut Vm, step: Step<'a>) -> Res<()> {
        self.steps.push(step);
        if matches!(step.letter, NO_DIRECTIVE | b'%') {
            return Ok(());
        }
        if let Some(first) = self.letters.iter().position(|&letter| letter == step.letter) {
            // CPython builds a regular expression, and lets its error through.
            let (name, first, second) = (char::from(step.letter), first + 1, self.letters.len() + 1);
            let message = format!("redefinition of group name '{name}' as group {second}; was group {first}");
            let (class, message) = (vm.import_member("re", "PatternError")?, vm.new_string(message)?);
            return Err(vm.raise(class, &[message]));
        }
        self.letters.push(step.letter);
        Ok(())
    }

    fn prepare(&mut self, vm: &mut Vm) -> Res<()> {
        if self.letters.contains(&b'd') && !self.letters.iter().any(|letter| b"YyG".contains(letter)) {
            warn_of_missing_year(vm)?;
        }
        if self.letters.contains(&b'Z') {
            let [standard, summer] = seasons(vm)?;
            self.zones =
                vec![("UTC".into(), false), ("GMT".into(), false), (standard.name, false), (summer.name, true)];
            self.zones.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        }
        Ok(())
    }

    /// Returns what is left of the text.
    fn search<'t>(
        &self,
        vm: &mut Vm,
        steps: &[Step<'_>],
        mut text: &'t str,
        captures: &mut Captures<'t>,
    ) -> Res<Option<&'t str>> {
        for (at, &Step { literal, letter }) in steps.iter().enumerate() {
            let rest = strip_literal(text, literal);
            vm.charge(1 + (text.len() - rest.map_or(0, str::len)) / 16)?;
            let rest = if letter == b'%' { rest.and_then(|rest| rest.strip_prefix('%')) } else { rest };
            let Some(rest) = rest else { return Ok(None) };
            text = rest;
            if matches!(letter, NO_DIRECTIVE | b'%') {
                continue;
            }
            for (length, number) in self.readings(letter, text) {
                let (text, rest) = text.split_at(length);
                captures.push(Capture { letter, number, text });
                if let Some(rest) = self.search(vm, &steps[at + 1..], rest, captures)? {
                    return Ok(Some(rest));
                }
                captures.pop();
            }
            return Ok(None);
        }
        Ok(Some(text))
    }

    fn readings(&self, letter: u8, text: &str) -> Readings {
        let text = text.as_bytes();
        match letter {
            b'Y' | b'G' => numbers(text, 4..=4, 0..=9999),
            b'y' => numbers(text, 2..=2, 0..=99),
            b'm' => numbers(text, 1..=2, 1..=12),
            b'd' => spaced_numbers(text, 1..=31),
            b'H' => spaced_numbers(text, 0..=23),
            b'I' => spaced_numbers(text, 1..=12),
            b'M' => numbers(text, 1..=2, 0..=59),
            b'S' => numbers(text, 1..=2, 0..=61),
            b'f' => numbers(text, 1..=6, 0..=999_999),
            b'j' => numbers(text, 1..=3, 1..=366),
            b'U' | b'W' => numbers(text, 1..=2, 0..=53),
            // "0" is a week, and "00" is not.
            b'V' => numbers(text, 1..=2, 0..=53).into_iter().filter(|&reading| reading != (2, 0)).collect(),
            b'w' => numbers(text, 1..=1, 0..=6),
            b'u' => numbers(text, 1..=1, 1..=7),
            b'a' => name(text, WEEKDAYS.iter().map(|name| &name[..3]).zip(0..)),
            b'A' => name(text, WEEKDAYS.into_iter().zip(0..)),
            b'b' => name(text, MONTHS.iter().map(|name| &name[..3]).zip(0..)),
            b'B' => name(text, MONTHS.into_iter().zip(0..)),
            b'p' => name(text, ["AM", "PM"].into_iter().zip(0..)),
            b'Z' => name(text, self.zones.iter().map(|(name, is_summer)| (&**name, i64::from(*is_summer)))),
            _ => offsets(text),
        }
    }
}

/// The ways to read a directive, longest first: a length of ASCII text, and a value.
type Readings = SmallVec<[(usize, i64); 4]>;

fn numbers(text: &[u8], lengths: std::ops::RangeInclusive<usize>, values: std::ops::RangeInclusive<i64>) -> Readings {
    let mut readings = Readings::new();
    let mut number = 0;
    for (digit, length) in text.iter().take_while(|digit| digit.is_ascii_digit()).zip(1..=*lengths.end()) {
        number = number * 10 + i64::from(digit - b'0');
        if length >= *lengths.start() && values.contains(&number) {
            readings.push((length, number));
        }
    }
    readings.reverse();
    readings
}

/// Up to two digits, or a space and one.
fn spaced_numbers(text: &[u8], values: std::ops::RangeInclusive<i64>) -> Readings {
    match text {
        [b' ', rest @ ..] => numbers(rest, 1..=1, values).into_iter().map(|(_, number)| (2, number)).collect(),
        _ => numbers(text, 1..=2, values),
    }
}

fn name<'a>(text: &[u8], names: impl Iterator<Item = (&'a str, i64)>) -> Readings {
    let starts_text =
        |name: &str| text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()));
    names.filter(|(name, _)| starts_text(name)).map(|(name, number)| (name.len(), number)).take(1).collect()
}

fn offsets(text: &[u8]) -> Readings {
    let sexagesimal = |start: usize| match text[start..] {
        [b':', b'0'..=b'5', b'0'..=b'9', ..] => Some(start + 3),
        [b'0'..=b'5', b'0'..=b'9', ..] => Some(start + 2),
        _ => None,
    };
    let minutes_end = match text {
        [b'Z', ..] => return [(1, 0)].into_iter().collect(),
        [b'+' | b'-', b'0'..=b'9', b'0'..=b'9', ..] => sexagesimal(3),
        _ => None,
    };
    let seconds_end = minutes_end.and_then(sexagesimal);
    let mut readings = Readings::new();
    if let Some(end) = seconds_end
        && let [b'.', fraction @ ..] = &text[end..]
    {
        readings.extend(numbers(fraction, 1..=6, 0..=999_999).into_iter().map(|(length, _)| (end + 1 + length, 0)));
    }
    readings.extend([seconds_end, minutes_end].into_iter().flatten().map(|end| (end, 0)));
    readings
}

/// Case is ignored, and a run of white space matches any other.
fn strip_literal<'t>(mut text: &'t str, literal: &str) -> Option<&'t str> {
    let mut follows_space = false;
    for expected in literal.chars() {
        text = match (is_space(expected), follows_space) {
            (true, true) => text,
            (true, false) => text.strip_prefix(is_space)?.trim_start_matches(is_space),
            _ => {
                text.strip_prefix(|found: char| found == expected || found.to_lowercase().eq(expected.to_lowercase()))?
            }
        };
        follows_space = is_space(expected);
    }
    Some(text)
}

#[derive(Clone, Default)]
struct HasWarned(bool);

impl Local for HasWarned {}

fn warn_of_missing_year(vm: &mut Vm) -> Res<()> {
    if std::mem::replace(&mut vm.local::<HasWarned>().0, true) {
        return Ok(());
    }
    let message = "Parsing dates involving a day of month without a year specified is ambiguous and fails to parse \
        leap day. Add a year to the input and the format.";
    vm.warn(&exceptions::DeprecationWarning, message)
}
