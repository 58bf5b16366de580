//! CBOR a token at a time, for the parts of a checkpoint that are too large to go through serde.

use ciborium_ll::{Decoder, Encoder, Header, simple};

use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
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

/// CBOR's registered tag for "the nth shared value".
const REFERENCE_TAG: u64 = 29;

#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    #[inline(always)]
    fn header(&mut self, header: Header) {
        Encoder::from(&mut self.0).push(header).expect("a Vec takes any write");
    }

    #[inline(always)]
    pub fn write(&mut self, token: Token<'_>) {
        match token {
            Token::None => self.header(Header::Simple(simple::NULL)),
            Token::Bool(flag) => self.header(Header::Simple(if flag { simple::TRUE } else { simple::FALSE })),
            Token::Int(int @ 0..) => self.header(Header::Positive(int as u64)),
            Token::Int(int) => self.header(Header::Negative(!int as u64)),
            Token::Float(float) => self.header(Header::Float(float)),
            Token::Text(text) => {
                self.header(Header::Text(Some(text.len())));
                self.0.extend_from_slice(text.as_bytes());
            }
            Token::Bytes(content) => {
                self.header(Header::Bytes(Some(content.len())));
                self.0.extend_from_slice(content);
            }
            Token::Array(length) => self.header(Header::Array(Some(length))),
            Token::Reference(number) => {
                self.header(Header::Tag(REFERENCE_TAG));
                self.header(Header::Positive(number as u64));
            }
        }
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

#[cold]
pub fn malformed() -> Raise {
    error!(ValueError, "its parts do not fit together")
}

impl<'a> Reader<'a> {
    #[inline(always)]
    fn header(&mut self) -> Res<Header> {
        Decoder::from(&mut self.0).pull().map_err(|_| malformed())
    }

    #[inline(always)]
    fn take(&mut self, length: usize) -> Res<&'a [u8]> {
        self.0.split_off(..length).ok_or_else(malformed)
    }

    /// An array is never longer than the bytes that are left, so its length is safe to allocate for.
    #[inline(always)]
    pub fn read(&mut self) -> Res<Token<'a>> {
        Ok(match self.header()? {
            Header::Positive(int) => Token::Int(i64::try_from(int).map_err(|_| malformed())?),
            Header::Negative(int) => Token::Int(!i64::try_from(int).map_err(|_| malformed())?),
            Header::Float(float) => Token::Float(float),
            Header::Simple(simple::NULL) => Token::None,
            Header::Simple(flag @ (simple::FALSE | simple::TRUE)) => Token::Bool(flag == simple::TRUE),
            Header::Text(Some(length)) => Token::Text(str::from_utf8(self.take(length)?).map_err(|_| malformed())?),
            Header::Bytes(Some(length)) => Token::Bytes(self.take(length)?),
            Header::Array(Some(length)) if length <= self.0.len() => Token::Array(length),
            Header::Tag(REFERENCE_TAG) => match self.header()? {
                Header::Positive(number) => Token::Reference(usize::try_from(number).map_err(|_| malformed())?),
                _ => return Err(malformed()),
            },
            _ => return Err(malformed()),
        })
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
