//! Encoding character by character, for a codec that may lack some.

use std::fmt::Write;

use super::{Handler, latin1, unicode_error, unknown_handler};
use crate::builtins::str::repr;
use crate::prelude::*;

pub(super) type Bytes = smallvec::SmallVec<[u8; 4]>;

pub(super) trait Target {
    /// As its errors give them.
    fn name_and_reason(&self) -> (&'static str, &'static str);

    /// None if it lacks the code point. A UTF has the surrogates if they `may_pass`.
    fn bytes_of(&self, code: u32, may_pass: bool) -> Res<Option<Bytes>>;

    /// Whether an error covers all the characters in a row that it lacks.
    fn reports_runs(&self) -> bool {
        true
    }

    /// Whether a single byte can stand among its own.
    fn takes_bytes(&self) -> bool {
        true
    }
}

/// What a handler writes in place of a character. None if it has the error raised.
fn replacement(handler: Handler<'_>, character: char, code: u32) -> Res<Option<String>> {
    let mut text = String::new();
    match (handler, unicode_names2::name(character)) {
        (Handler::Ignore, _) => {}
        (Handler::Replace, _) => text.push('?'),
        (Handler::XmlReference, _) => _ = write!(text, "&#{code};"),
        (Handler::CharacterName, Some(name)) => _ = write!(text, "\\N{{{name}}}"),
        (Handler::Backslash | Handler::CharacterName, _) => repr::push_code_escape(&mut text, code),
        (Handler::Strict | Handler::SurrogateEscape | Handler::SurrogatePass, _) => return Ok(None),
        (Handler::Unknown(name), _) => return Err(unknown_handler(name)),
    }
    Ok(Some(text))
}

/// `mark` comes before the text.
pub(super) fn encode(
    vm: &mut Vm,
    string: StrId,
    mark: &str,
    codec: &impl Target,
    handler: Handler<'_>,
) -> Res<Vec<u8>> {
    let (text, may_pass) = (vm.text(string), matches!(handler, Handler::SurrogatePass));
    // Each byte is held as the character of the same code.
    let mut out = TextBuf::new();
    let mut add = |vm: &mut Vm, bytes: &[u8]| bytes.iter().try_for_each(|&byte| out.push(vm, byte.into()));
    let bytes_of_all = |text: &str| text.chars().map(|it| codec.bytes_of(it.into(), false)).collect::<Res<Vec<_>>>();
    bytes_of_all(mark)?.iter().flatten().try_for_each(|bytes| add(vm, bytes))?;
    for (index, (offset, character)) in text.char_indices().enumerate() {
        vm.charge(usize::from(index % 8 == 0 || !character.is_ascii()))?;
        let code = vm.heap.code_of(character);
        if let Some(bytes) = codec.bytes_of(code, may_pass)? {
            add(vm, &bytes)?;
        } else if let (Handler::SurrogateEscape, 0xdc80..=0xdcff, true) = (handler, code, codec.takes_bytes()) {
            add(vm, &[code as u8])?;
        } else if let Some(replacement) = replacement(handler, character, code)? {
            vm.charge(4 + replacement.len() / 4)?;
            bytes_of_all(&replacement)?.iter().flatten().try_for_each(|bytes| add(vm, bytes))?;
        } else {
            let mut count = 1;
            for next in text[offset..].chars().skip(1).take_while(|_| codec.reports_runs()) {
                vm.charge(1)?;
                if codec.bytes_of(vm.heap.code_of(next), false)?.is_some() {
                    break;
                }
                count += 1;
            }
            let (class, (name, reason)) = (&exceptions::UnicodeEncodeError, codec.name_and_reason());
            return Err(unicode_error(vm, class, name, string.into(), index..index + count, reason)?);
        }
    }
    latin1::narrow(vm, &out)
}
