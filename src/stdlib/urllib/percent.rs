//! The loops of percent-encoding.

use crate::builtins::bytes::{self, BytesLike};
use crate::builtins::codecs;
use crate::prelude::*;

pub static FUNCTIONS: &[Native] =
    &[native!(escape, "_percent.escape(data, safe, /)"), native!(unescape, "_percent.unescape(data, /)")];

/// Bytes, or a str as UTF-8.
enum Octets {
    Text(Text),
    Bytes(BytesLike),
}

impl FromArg for Octets {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        let Value::Str(string) = vm.heap.payload(value) else {
            return BytesLike::from_arg(vm, value).map(Self::Bytes);
        };
        if vm.heap.holds_surrogate(vm.str(string)) {
            // For the error: UTF-8 has no surrogates.
            codecs::encode(vm, string, None, None)?;
        }
        Ok(Self::Text(vm.text(string)))
    }
}

impl Octets {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

/// A bit for each character of ASCII among them.
const fn set_of(mut characters: &[u8]) -> u128 {
    let mut set = 0;
    while let [first, rest @ ..] = characters {
        set |= if first.is_ascii() { 1 << *first } else { 0 };
        characters = rest;
    }
    set
}

const UNRESERVED: u128 = set_of(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-~");

fn escape(vm: &mut Vm, data: Octets, safe: Octets) -> Res {
    const DIGITS: &[u8; 16] = b"0123456789ABCDEF";
    let (data, safe) = (data.bytes(), safe.bytes());
    vm.charge_items(2 * data.len() + safe.len())?;
    let kept = UNRESERVED | set_of(safe);
    let is_kept = |byte: u8| byte.is_ascii() && kept >> byte & 1 == 1;
    let length = data.len() + 2 * data.iter().filter(|&&byte| !is_kept(byte)).count();
    vm.reserve(2 * length)?;
    let mut text = String::with_capacity(length);
    for &byte in data {
        if is_kept(byte) {
            text.push(byte.into());
        } else {
            text.extend([b'%', DIGITS[usize::from(byte >> 4)], DIGITS[usize::from(byte & 15)]].map(char::from));
        }
    }
    vm.new_str(&text)
}

fn unescape(vm: &mut Vm, data: Octets) -> Res {
    let mut rest = data.bytes();
    vm.reserve(rest.len())?;
    vm.charge_items(rest.len())?;
    let mut plain = Vec::with_capacity(rest.len());
    let digit = |code: u8| char::from(code).to_digit(16);
    while let Some(&byte) = rest.split_off_first() {
        match *rest {
            [high, low, ref after @ ..]
                if byte == b'%'
                    && let (Some(high), Some(low)) = (digit(high), digit(low)) =>
            {
                plain.push((high << 4 | low) as u8);
                rest = after;
            }
            _ => plain.push(byte),
        }
    }
    bytes::from_vec(vm, plain)
}
