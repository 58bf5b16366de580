//! What `unicodedata` tells of one character.

use crate::builtins::str::single_char;
use crate::prelude::*;
use crate::unicode;
use crate::unicode::generated::decompositions::{ENTRIES, TAGS};
use crate::unicode::generated::records::{NUMERIC_RUNS, RECORDS};

pub static FUNCTIONS: &[Native] = &[
    native!(|vm: &mut Vm, chr| Ok(record_of(vm, chr, "category")?.category), "unicodedata.category(chr, /)"),
    native!(|vm: &mut Vm, chr| Ok(record_of(vm, chr, "bidirectional")?.direction), "unicodedata.bidirectional(chr, /)"),
    native!(
        |vm: &mut Vm, chr| Ok(record_of(vm, chr, "east_asian_width")?.width),
        "unicodedata.east_asian_width(chr, /)"
    ),
    native!(|vm: &mut Vm, chr| Ok(record_of(vm, chr, "mirrored")?.mirrored), "unicodedata.mirrored(chr, /)"),
    native!(combining, "unicodedata.combining(chr, /)"),
    native!(decomposition, "unicodedata.decomposition(chr, /)"),
    native!(decimal, "unicodedata.decimal(chr, default=, /)"),
    native!(digit, "unicodedata.digit(chr, default=, /)"),
    native!(numeric, "unicodedata.numeric(chr, default=, /)"),
    native!(name, "unicodedata.name(chr, default=, /)"),
    native!(lookup, "unicodedata.lookup(name, /)"),
    constant!(|_: &mut Vm| Ok("16.0.0"), "unicodedata.unidata_version"),
];

struct Record {
    category: &'static str,
    direction: &'static str,
    width: &'static str,
    /// 0 or 1.
    mirrored: i64,
}

#[inline]
fn record(character: char) -> Record {
    let &(category, direction, width, mirrored) = RECORDS.get(character);
    Record { category, direction, width, mirrored: mirrored.into() }
}

fn record_of(vm: &Vm, value: Value, function: &str) -> Res<Record> {
    let character = only_argument(vm, value, function)?;
    let is_surrogate = vm.heap.code_of(character) != u32::from(character);
    Ok(if is_surrogate {
        Record { category: "Cs", direction: "L", width: "N", mirrored: 0 }
    } else {
        record(character)
    })
}

pub fn category(character: char) -> &'static str {
    record(character).category
}

pub fn is_assigned(character: char) -> bool {
    category(character) != "Cn"
}

/// `which` is how the error names the argument.
fn argument(vm: &Vm, value: Value, function: &str, which: &str) -> Res<char> {
    let text = vm.as_text(value).ok_or_else(|| mismatch("a unicode character", value))?;
    single_char(&text).ok_or_else(|| {
        let length = text.char_count();
        error!(TypeError, "{function}(): {which} must be a unicode character, not a string of length {length}")
    })
}

fn only_argument(vm: &Vm, value: Value, function: &str) -> Res<char> {
    argument(vm, value, function, "argument")
}

fn first_argument(vm: &Vm, value: Value, function: &str) -> Res<char> {
    argument(vm, value, function, "argument 1")
}

fn or_default(found: Option<Value>, Opt(default): Opt, message: &str) -> Res {
    found.or(default).ok_or_else(|| error!(ValueError, "{message}"))
}

fn combining(vm: &mut Vm, value: Value) -> Res<i64> {
    let character = Some(only_argument(vm, value, "combining")?).filter(|&character| is_assigned(character));
    Ok(character.map_or(0, unicode_normalization::char::canonical_combining_class).into())
}

/// The tag and the parts of a character's entry, found by bisecting the text of the table.
fn decomposition_entry(code: u32) -> Option<(&'static str, &'static str)> {
    let mut entries = ENTRIES;
    while !entries.is_empty() {
        let start = entries[..=entries.len() / 2].rfind(';')?;
        let entry = entries[start + 1..].split(';').next()?;
        let (own, rest) = entry.split_at(entry.find(|letter: char| letter.is_ascii_lowercase())?);
        match u32::from_str_radix(own, 16).ok()?.cmp(&code) {
            std::cmp::Ordering::Less => entries = &entries[start + 1 + entry.len()..],
            std::cmp::Ordering::Greater => entries = &entries[..start],
            std::cmp::Ordering::Equal => return Some((TAGS[usize::from(rest.as_bytes()[0] - b'a')], &rest[1..])),
        }
    }
    None
}

fn decomposition(vm: &mut Vm, value: Value) -> Res<String> {
    const HANGUL_SYLLABLES: std::ops::RangeInclusive<char> = '\u{ac00}'..='\u{d7a3}';
    vm.charge(15)?;
    let character = only_argument(vm, value, "decomposition")?;
    let mut fields = Vec::new();
    if HANGUL_SYLLABLES.contains(&character) {
        unicode_normalization::char::decompose_canonical(character, |part| {
            fields.push(format!("{:X}", u32::from(part)))
        });
    } else if let Some((tag, parts)) = decomposition_entry(character.into()) {
        fields.extend(Some(tag.to_owned()).filter(|tag| !tag.is_empty()));
        fields.extend(parts.split(',').map(|part| format!("{part:0>4}")));
    }
    Ok(fields.join(" "))
}

/// The numerator and the denominator.
fn numeric_value(character: char) -> Option<(i64, u16)> {
    let code = u32::from(character);
    unicode::is_numeric(character).then(|| {
        let (first, numerator, denominator) = NUMERIC_RUNS[NUMERIC_RUNS.partition_point(|run| run.0 <= code) - 1];
        (numerator + i64::from(code - first), denominator)
    })
}

fn decimal(vm: &mut Vm, value: Value, default: Opt) -> Res {
    let found = unicode::decimal_value(first_argument(vm, value, "decimal")?);
    or_default(found.map(|digit| Value::Int(digit.into())), default, "not a decimal")
}

fn digit(vm: &mut Vm, value: Value, default: Opt) -> Res {
    let found = Some(first_argument(vm, value, "digit")?)
        .filter(|&character| unicode::is_digit(character))
        .and_then(numeric_value);
    or_default(found.map(|(digit, _)| digit.into()), default, "not a digit")
}

fn numeric(vm: &mut Vm, value: Value, default: Opt) -> Res {
    let found = numeric_value(first_argument(vm, value, "numeric")?);
    let found = found.map(|(numerator, denominator)| (numerator as f64 / f64::from(denominator)).into());
    or_default(found, default, "not a numeric character")
}

fn name(vm: &mut Vm, value: Value, default: Opt) -> Res {
    vm.charge(5)?;
    let found = unicode_names2::name(first_argument(vm, value, "name")?).map(|name| vm.new_string(name.to_string()));
    or_default(found.transpose()?, default, "no such name")
}

fn lookup(vm: &mut Vm, name: Text) -> Res {
    const LONGEST: usize = 256;
    vm.charge(15)?;
    if name.len() > LONGEST {
        fail!(KeyError, "name too long");
    }
    let Some(character) = unicode::lookup(&name) else { fail!(KeyError, "undefined character name '{name}'") };
    vm.new_char(character)
}
