//! The normal forms.

use unicode_normalization::UnicodeNormalization;

use super::database::{category, is_assigned};
use crate::prelude::*;

pub static FUNCTIONS: &[Native] = &[
    native!(normalize, "unicodedata.normalize(form, unistr, /)"),
    native!(is_normalized, "unicodedata.is_normalized(form, unistr, /)"),
];

/// The most that the crate buffers for each character of a run of marks, which it has to sort.
const BYTES_PER_MARK: usize = 64;

/// An upper bound, in characters: each mark has at least two bytes.
fn longest_run_of_marks(text: &str) -> usize {
    let is_mark = |character| matches!(category(character).as_bytes(), [b'M', _] | b"Lm");
    text.split(|character| !is_mark(character)).map(str::len).max().unwrap_or_default() / 2
}

fn write(vm: &mut Vm, out: &mut TextBuf, characters: &mut dyn Iterator<Item = char>) -> Res<()> {
    for character in characters {
        vm.charge(1)?;
        out.push(vm, character)?;
    }
    Ok(())
}

fn normalize(vm: &mut Vm, form: Text, string: StrId) -> Res {
    let text = vm.text(string);
    if !text.is_empty() && !matches!(&*form, "NFC" | "NFD" | "NFKC" | "NFKD") {
        fail!(ValueError, "invalid normalization form");
    }
    if text.is_ascii() {
        return Ok(string.into());
    }
    vm.charge_items(2 * text.len())?;
    let marks = longest_run_of_marks(&text);
    vm.charge(marks)?;
    let _buffers = vm.hold(marks * BYTES_PER_MARK)?;
    let mut out = TextBuf::new();
    // The crate knows characters that are newer than our version of Unicode; here they must change nothing.
    for part in text.split_inclusive(|character| !is_assigned(character)) {
        let (known, unknown) = part.split_at(part.trim_end_matches(|character| !is_assigned(character)).len());
        match &*form {
            "NFC" => write(vm, &mut out, &mut known.nfc())?,
            "NFD" => write(vm, &mut out, &mut known.nfd())?,
            "NFKC" => write(vm, &mut out, &mut known.nfkc())?,
            _ => write(vm, &mut out, &mut known.nfkd())?,
        }
        out.push_str(vm, unknown)?;
    }
    out.finish(vm)
}

fn is_normalized(vm: &mut Vm, form: Text, string: StrId) -> Res<bool> {
    let normal = normalize(vm, form, string)?;
    vm.equal(normal, string.into())
}
