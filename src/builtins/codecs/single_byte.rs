//! The codecs that extend ASCII with at most one character for each other byte.

use super::decoder::Decoder;
use super::encoder::{Bytes, Target};
use crate::prelude::*;

#[derive(Clone, Copy)]
pub(super) enum SingleByte {
    Ascii,
    Latin1,
    /// The codes of the bytes from 128 up.
    Table(&'static [u16]),
}

const UNDEFINED: u16 = 0xfffd;

impl Target for SingleByte {
    #[inline]
    fn bytes_of(&self, code: u32, _: bool) -> Res<Option<Bytes>> {
        Ok(char::from_u32(code).and_then(|it| self.byte(it)).map(|byte| [byte][..].into()))
    }

    fn name_and_reason(&self) -> (&'static str, &'static str) {
        match self {
            Self::Ascii => ("ascii", "ordinal not in range(128)"),
            Self::Latin1 => ("latin-1", "ordinal not in range(256)"),
            Self::Table(_) => ("charmap", "character maps to <undefined>"),
        }
    }
}

impl SingleByte {
    #[inline]
    fn byte(self, character: char) -> Option<u8> {
        match self {
            _ if character.is_ascii() => Some(character as u8),
            Self::Ascii => None,
            Self::Latin1 => u8::try_from(character).ok(),
            Self::Table(table) => {
                let code = u16::try_from(character).ok().filter(|&code| code != UNDEFINED)?;
                table.iter().position(|&known| known == code).map(|at| 0x80 + at as u8)
            }
        }
    }

    #[inline]
    fn character(self, byte: u8) -> Option<char> {
        match (self, byte) {
            (Self::Latin1, _) | (_, ..0x80) => Some(byte.into()),
            (Self::Ascii, _) => None,
            (Self::Table(table), _) => match table[usize::from(byte - 0x80)] {
                UNDEFINED => None,
                code => char::from_u32(code.into()),
            },
        }
    }

    pub fn decode(self, vm: &mut Vm, decoder: &mut Decoder<'_>) -> Res<()> {
        let (name, reason) = self.name_and_reason();
        for (at, &byte) in decoder.data.iter().enumerate() {
            match self.character(byte) {
                Some(character) => decoder.push(vm, character)?,
                None => decoder.reject(vm, name, at..at + 1, reason)?,
            }
        }
        Ok(())
    }
}
