//! CBOR a token at a time, for the parts of a checkpoint that are too large to go through serde.
//!
//! It is the subset that the format uses: definite lengths, 64-bit floats and one tag. Texts are borrowed from the input.

use crate::prelude::*;
use crate::state::malformed;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// Stands for an unbound variable or a missing part.
    Absent,
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(&'a str),
    Bytes(&'a [u8]),
    /// That many items follow.
    Array(usize),
    /// The number of another value.
    Reference(usize),
}

// An item's first byte has its major type in the top three bits, and in the rest a small argument or the size of one.
const POSITIVE: u8 = 0x00;
const NEGATIVE: u8 = 0x20;
const BYTES: u8 = 0x40;
const TEXT: u8 = 0x60;
const ARRAY: u8 = 0x80;
const FALSE: u8 = 0xF4;
const TRUE: u8 = 0xF5;
const NULL: u8 = 0xF6;
const UNDEFINED: u8 = 0xF7;
const FLOAT: u8 = 0xFB;
/// Tag 29, which is registered for "the nth shared value".
const REFERENCE: [u8; 2] = [0xD8, 29];

#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    #[inline(always)]
    fn head(&mut self, major: u8, argument: u64) {
        let [a, b, c, d, e, f, g, h] = argument.to_be_bytes();
        match argument {
            ..24 => self.0.push(major | h),
            24..=0xFF => self.0.extend_from_slice(&[major | 24, h]),
            0x100..=0xFFFF => self.0.extend_from_slice(&[major | 25, g, h]),
            0x1_0000..=0xFFFF_FFFF => self.0.extend_from_slice(&[major | 26, e, f, g, h]),
            _ => self.0.extend_from_slice(&[major | 27, a, b, c, d, e, f, g, h]),
        }
    }

    #[inline(always)]
    fn string(&mut self, major: u8, content: &[u8]) {
        self.head(major, content.len() as u64);
        self.0.extend_from_slice(content);
    }

    #[inline(always)]
    pub fn write(&mut self, token: Token<'_>) {
        match token {
            Token::Absent => self.0.push(UNDEFINED),
            Token::None => self.0.push(NULL),
            Token::Bool(flag) => self.0.push(if flag { TRUE } else { FALSE }),
            Token::Int(int @ 0..) => self.head(POSITIVE, int as u64),
            Token::Int(int) => self.head(NEGATIVE, !int as u64),
            Token::Float(float) => {
                self.0.push(FLOAT);
                self.0.extend_from_slice(&float.to_be_bytes());
            }
            Token::Text(text) => self.string(TEXT, text.as_bytes()),
            Token::Bytes(content) => self.string(BYTES, content),
            Token::Array(length) => self.head(ARRAY, length as u64),
            Token::Reference(number) => {
                self.0.extend_from_slice(&REFERENCE);
                self.head(POSITIVE, number as u64);
            }
        }
    }

    /// Starts an array whose length is not known yet, and returns where it is.
    pub fn open_long_array(&mut self) -> usize {
        self.head(ARRAY, u32::MAX.into());
        self.0.len()
    }

    pub fn close_long_array(&mut self, start: usize, length: usize) {
        self.0[start - 4..start].copy_from_slice(&(length as u32).to_be_bytes());
    }

    /// Starts an array of a kind's number and `count` parts.
    #[inline(always)]
    pub fn open(&mut self, kind: u8, count: usize) {
        self.write(Token::Array(count + 1));
        self.write(Token::Int(kind.into()));
    }
}

/// What is left to read.
#[derive(Clone, Copy)]
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    #[inline(always)]
    fn chunk<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (chunk, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*chunk)
    }

    /// An item's first byte, and its argument.
    #[inline(always)]
    fn head(&mut self) -> Option<(u8, u64)> {
        let [first] = self.chunk()?;
        let argument = match first & 31 {
            small @ ..24 => small.into(),
            24 => u8::from_be_bytes(self.chunk()?).into(),
            25 => u16::from_be_bytes(self.chunk()?).into(),
            26 => u32::from_be_bytes(self.chunk()?).into(),
            27 => u64::from_be_bytes(self.chunk()?),
            _ => return None,
        };
        Some((first, argument))
    }

    #[inline(always)]
    fn take(&mut self, length: u64) -> Option<&'a [u8]> {
        self.0.split_off(..usize::try_from(length).ok()?)
    }

    #[inline(always)]
    fn token(&mut self) -> Option<Token<'a>> {
        if let Some(rest) = self.0.strip_prefix(&REFERENCE) {
            self.0 = rest;
            let (_, number) = self.head().filter(|&(first, _)| first < NEGATIVE)?;
            return number.try_into().ok().map(Token::Reference);
        }
        let (first, argument) = self.head()?;
        Some(match (first & 0xE0, first) {
            (POSITIVE, _) => Token::Int(argument.try_into().ok()?),
            (NEGATIVE, _) => Token::Int(!i64::try_from(argument).ok()?),
            (BYTES, _) => Token::Bytes(self.take(argument)?),
            (TEXT, _) => Token::Text(str::from_utf8(self.take(argument)?).ok()?),
            (ARRAY, _) if argument <= self.0.len() as u64 => Token::Array(argument as usize),
            (_, FLOAT) => Token::Float(f64::from_bits(argument)),
            (_, FALSE | TRUE) => Token::Bool(first == TRUE),
            (_, NULL) => Token::None,
            (_, UNDEFINED) => Token::Absent,
            _ => return None,
        })
    }

    /// An array is never longer than the bytes that are left.
    #[inline(always)]
    pub fn read(&mut self) -> Res<Token<'a>> {
        self.token().ok_or_else(malformed)
    }

    /// How many tokens of any CBOR with definite lengths are left.
    pub fn count_tokens(mut self) -> Res<usize> {
        let mut count = 0;
        while !self.0.is_empty() {
            let (first, argument) = self.head().ok_or_else(malformed)?;
            if matches!(first & 0xE0, BYTES | TEXT) {
                self.take(argument).ok_or_else(malformed)?;
            }
            count += 1;
        }
        Ok(count)
    }

    /// The kind of an array of this length that [`Writer::open`] started, and the number of its parts.
    #[inline(always)]
    pub fn kind(&mut self, length: usize) -> Res<(u8, usize)> {
        match (self.read()?, length.checked_sub(1)) {
            (Token::Int(kind @ 0..=255), Some(count)) => Ok((kind as u8, count)),
            _ => Err(malformed()),
        }
    }
}

#[cfg(test)]
mod tests {
    use ciborium::Value as Cbor;

    use super::{Reader, Token, Writer};

    #[test]
    fn tokens_are_what_another_implementation_reads() {
        let edges = [0, 23, 24, 255, 256, 65_535, 65_536, (1 << 32) - 1, 1 << 32, i64::MAX];
        let ints = edges.into_iter().flat_map(|int| [int, !int]).map(|int| (Token::Int(int), Cbor::from(int)));
        let others = [
            (Token::None, Cbor::Null),
            (Token::Bool(true), Cbor::Bool(true)),
            (Token::Float(-1.5), Cbor::Float(-1.5)),
            (Token::Text("é"), Cbor::Text("é".into())),
            (Token::Bytes(&[7; 30]), Cbor::Bytes(vec![7; 30])),
            (Token::Array(0), Cbor::Array(Vec::new())),
            (Token::Reference(300), Cbor::Tag(29, Box::new(300.into()))),
        ];
        for (token, expected) in ints.chain(others) {
            let mut writer = Writer::default();
            writer.write(token);
            assert_eq!(ciborium::from_reader::<Cbor, _>(&writer.0[..]).unwrap(), expected);
            assert_eq!(Reader(&writer.0).read().unwrap(), token);
        }
    }
}
