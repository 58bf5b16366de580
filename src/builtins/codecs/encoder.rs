//! Encoding to a single-byte codec, the only kind that can lack a character.

use std::fmt::Write;

use super::single_byte::SingleByte;
use super::{Handler, latin1, unicode_error, unknown_handler};
use crate::builtins::str::repr;
use crate::prelude::*;

pub(super) fn encode(vm: &mut Vm, string: StrId, codec: SingleByte, handler: Handler<'_>) -> Res<Vec<u8>> {
    const LONGEST_REPLACEMENT: usize = 100;
    let text = vm.text(string);
    // Each byte is held as the character of the same code.
    let mut out = TextBuf::new();
    for (index, (offset, character)) in text.char_indices().enumerate() {
        vm.charge(usize::from(index % 8 == 0 || !character.is_ascii()))?;
        if let Some(byte) = codec.byte(character) {
            out.push(vm, byte.into())?;
            continue;
        }
        vm.charge(2)?;
        let room = out.room(vm, LONGEST_REPLACEMENT)?;
        match handler {
            Handler::Ignore => {}
            Handler::Replace => room.push('?'),
            Handler::Backslash => repr::push_code_escape(room, character),
            Handler::XmlReference => _ = write!(room, "&#{};", u32::from(character)),
            Handler::CharacterName => match unicode_names2::name(character) {
                Some(name) => _ = write!(room, "\\N{{{name}}}"),
                None => repr::push_code_escape(room, character),
            },
            Handler::Strict | Handler::SurrogateEscape | Handler::SurrogatePass => {
                let mut count = 0;
                for _ in text[offset..].chars().take_while(|&next| codec.byte(next).is_none()) {
                    vm.charge(1)?;
                    count += 1;
                }
                let (class, (name, reason)) = (&exceptions::UnicodeEncodeError, codec.name_and_reason());
                return Err(unicode_error(vm, class, name, string.into(), index..index + count, reason)?);
            }
            Handler::Unknown(name) => return Err(unknown_handler(name)),
        }
    }
    latin1::narrow(vm, &out)
}
