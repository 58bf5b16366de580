//! The output of a decoding, and its handling of errors.

use std::ops::Range;

use super::{Handler, unicode_error, unknown_handler};
use crate::builtins::bytes;
use crate::builtins::str::{lone_surrogate, repr};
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
            Handler::SurrogateEscape if !run[0].is_ascii() => Err(lone_surrogate(0xdc00 + u32::from(run[0]))),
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

    /// Fails if the handler would let this code through as a surrogate.
    pub fn refuse_surrogate(&self, code: u32) -> Res<()> {
        match (self.handler, code) {
            (Handler::SurrogatePass, 0xd800..0xe000) => Err(lone_surrogate(code)),
            _ => Ok(()),
        }
    }
}
