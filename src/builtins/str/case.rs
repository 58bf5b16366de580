//! Changes of case, and tests of what kind of characters a string has.

use super::{chunks, quick};
use crate::prelude::*;
use crate::unicode::{self, Case};

pub static METHODS: &[Native] = &[
    native!(lower, "str.lower(self, /)").quick(quick::lower),
    native!(upper, "str.upper(self, /)").quick(quick::upper),
    native!(casefold, "str.casefold(self, /)"),
    native!(capitalize, "str.capitalize(self, /)"),
    native!(title, "str.title(self, /)"),
    native!(swapcase, "str.swapcase(self, /)"),
    native!(|vm: &mut Vm, this| all(vm, this, unicode::is_alpha), "str.isalpha(self, /)").quick(quick::isalpha),
    native!(|vm: &mut Vm, this| all(vm, this, unicode::is_alnum), "str.isalnum(self, /)").quick(quick::isalnum),
    native!(|vm: &mut Vm, this| all(vm, this, unicode::is_decimal), "str.isdecimal(self, /)"),
    native!(|vm: &mut Vm, this| all(vm, this, unicode::is_digit), "str.isdigit(self, /)").quick(quick::isdigit),
    native!(|vm: &mut Vm, this| all(vm, this, unicode::is_numeric), "str.isnumeric(self, /)"),
    native!(|vm: &mut Vm, this| all(vm, this, unicode::is_space), "str.isspace(self, /)").quick(quick::isspace),
    native!(
        |vm: &mut Vm, this| test(vm, this, |text| text.chars().all(unicode::is_printable)),
        "str.isprintable(self, /)"
    ),
    native!(|vm: &mut Vm, this| test(vm, this, unicode::is_identifier), "str.isidentifier(self, /)"),
    native!(
        |vm: &mut Vm, this| test(vm, this, |text| is_only(text.chars(), unicode::is_lower)),
        "str.islower(self, /)"
    )
    .quick(quick::islower),
    native!(
        |vm: &mut Vm, this| test(vm, this, |text| is_only(text.chars(), unicode::is_upper)),
        "str.isupper(self, /)"
    )
    .quick(quick::isupper),
    native!(|vm: &mut Vm, this| test(vm, this, |text| is_title(text.chars())), "str.istitle(self, /)"),
    native!(|_: &mut Vm, this: Text| Ok(this.is_ascii()), "str.isascii(self, /)").quick(quick::isascii),
];

fn test(vm: &mut Vm, this: StrId, holds: fn(&str) -> bool) -> Res<bool> {
    vm.charge_items(vm.str(this).len() / 2)?;
    Ok(holds(vm.str(this)))
}

fn all(vm: &mut Vm, this: StrId, holds: impl Fn(char) -> bool) -> Res<bool> {
    let text = vm.str(this);
    let (length, failure) = (text.len(), text.find(|character| !holds(character)));
    vm.charge_items(failure.unwrap_or(length) / 2)?;
    Ok(length > 0 && failure.is_none())
}

/// Whether some characters have a case, and all of those have this one.
#[inline]
pub fn is_only(characters: impl Iterator<Item = char>, has_case: fn(char) -> bool) -> bool {
    let mut cased = characters.filter(|&character| unicode::is_cased(character)).peekable();
    cased.peek().is_some() && cased.all(has_case)
}

pub fn is_title(characters: impl Iterator<Item = char>) -> bool {
    let (mut has_word, mut in_word) = (false, false);
    for character in characters {
        let is_cased = unicode::is_cased(character);
        if is_cased && unicode::is_capital(character) == in_word {
            return false;
        }
        in_word = is_cased;
        has_word |= is_cased;
    }
    has_word
}

/// Whether the sigma at `offset` ends a word.
fn is_final_sigma(text: &str, offset: usize) -> bool {
    let counts = |character: &char| !unicode::is_case_ignorable(*character);
    text[..offset].chars().rfind(counts).is_some_and(unicode::is_cased)
        && !text[offset..].chars().skip(1).find(counts).is_some_and(unicode::is_cased)
}

/// Puts each character in the case that `choose` picks from it and the one before; `None` leaves it.
fn convert(vm: &mut Vm, text: &str, choose: impl Fn(Option<char>, char) -> Option<Case>) -> Res {
    let mut out = TextBuf::new();
    out.room(vm, text.len() + Case::MAX_BYTES)?;
    let mut previous = None;
    for (start, chunk) in chunks(text) {
        vm.charge_items(chunk.len())?;
        for (offset, character) in chunk.char_indices() {
            let room = out.room(vm, Case::MAX_BYTES)?;
            match choose(previous, character) {
                Some(Case::Lower) if character == 'Σ' && is_final_sigma(text, start + offset) => room.push('ς'),
                Some(case) => case.push(room, character),
                None => room.push(character),
            }
            previous = Some(character);
        }
    }
    out.finish(vm)
}

#[inline]
fn convert_all(vm: &mut Vm, this: StrId, case: Case) -> Res {
    let text = vm.text(this);
    if !text.is_ascii() {
        return convert(vm, &text, |_, _| Some(case));
    }
    vm.reserve_text(text.len())?;
    vm.new_string(if case == Case::Upper { text.to_ascii_uppercase() } else { text.to_ascii_lowercase() })
}

fn lower(vm: &mut Vm, this: StrId) -> Res {
    convert_all(vm, this, Case::Lower)
}

fn upper(vm: &mut Vm, this: StrId) -> Res {
    convert_all(vm, this, Case::Upper)
}

fn casefold(vm: &mut Vm, this: StrId) -> Res {
    convert_all(vm, this, Case::Fold)
}

fn capitalize(vm: &mut Vm, this: Text) -> Res {
    convert(vm, &this, |previous, _| Some(if previous.is_none() { Case::Title } else { Case::Lower }))
}

fn title(vm: &mut Vm, this: Text) -> Res {
    convert(vm, &this, |previous, _| {
        Some(if previous.is_some_and(unicode::is_cased) { Case::Lower } else { Case::Title })
    })
}

fn swapcase(vm: &mut Vm, this: Text) -> Res {
    convert(vm, &this, |_, character| {
        if unicode::is_upper(character) {
            Some(Case::Lower)
        } else {
            unicode::is_lower(character).then_some(Case::Upper)
        }
    })
}
