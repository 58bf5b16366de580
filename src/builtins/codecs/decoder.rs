//! The output of a decoding, and its handling of errors.

use std::ops::Range;

use super::{Handler, unicode_error, unknown_handler};
use crate::builtins::bytes;
use crate::builtins::str::repr;
use crate::prelude::*;

pub(super) struct Decoder<'a> {
    pub data: &'a [u8],
    pub handler: Handler<'a>,
    pub out: TextBuf,
    /// Counts characters, and wraps round at each charge.
    pushed: u8,
}

impl<'a> Decoder<'a> {
    pub fn new(data: &'a [u8], handler: Handler<'a>) -> Self {
        Self { data, handler, out: TextBuf::new(), pushed: 0 }
    }

    /// Appends a character. Every few are paid for together.
    #[inline]
    pub fn push(&mut self, vm: &mut Vm, character: char) -> Res<()> {
        self.pushed = self.pushed.wrapping_add(1);
        if self.pushed == 0 {
            vm.charge_items(1 << u8::BITS)?;
        }
        self.out.push(vm, character)
    }

    /// Deals with a run of bytes that means nothing to the codec.
    pub fn reject(&mut self, vm: &mut Vm, codec: &str, range: Range<usize>, reason: &str) -> Res<()> {
        vm.charge(1)?;
        let run = &self.data[range.clone()];
        match self.handler {
            Handler::Ignore => Ok(()),
            Handler::Replace => self.out.push(vm, char::REPLACEMENT_CHARACTER),
            Handler::Backslash => {
                let room = self.out.room(vm, 4 * run.len())?;
                run.iter().for_each(|&byte| repr::push_code_escape(room, byte.into()));
                Ok(())
            }
            Handler::SurrogateEscape if !run.iter().any(u8::is_ascii) => {
                run.iter().try_for_each(|&byte| self.push_code(vm, 0xdc00 + u32::from(byte)))
            }
            Handler::Strict | Handler::SurrogateEscape | Handler::SurrogatePass => {
                let object = bytes::new(vm, self.data)?;
                Err(unicode_error(vm, &exceptions::UnicodeDecodeError, codec, object, range, reason)?)
            }
            Handler::XmlReference | Handler::CharacterName => {
                fail!(TypeError, "don't know how to handle UnicodeDecodeError in error callback")
            }
            Handler::Unknown(name) => Err(unknown_handler(name)),
        }
    }

    /// Appends any code point.
    pub fn push_code(&mut self, vm: &mut Vm, code: u32) -> Res<()> {
        let character = vm.character(code.into(), &self.out)?;
        self.push(vm, character.unwrap_or_default())
    }

    /// Appends the code if it is a surrogate that the handler lets through. Returns whether it did.
    pub fn pass_surrogate(&mut self, vm: &mut Vm, code: u32) -> Res<bool> {
        let passes = matches!((self.handler, code), (Handler::SurrogatePass, 0xd800..0xe000));
        if passes { self.push_code(vm, code).map(|()| true) } else { Ok(false) }
    }
}
