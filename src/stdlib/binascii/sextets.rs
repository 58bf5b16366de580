//! Base64 and uuencoding, which both write three bytes as four characters.

use super::{Encoded, malformed, output};
use crate::builtins::bytes::{self, BytesLike};
use crate::prelude::*;
use crate::stdlib::binascii::in_pieces;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const NOT_BASE64: u8 = u8::MAX;
const UU_LINE_BYTES: usize = 45;

static SEXTETS: [u8; 256] = {
    let mut sextets = [NOT_BASE64; 256];
    let mut sextet = 0;
    while sextet < ALPHABET.len() {
        sextets[ALPHABET[sextet] as usize] = sextet as u8;
        sextet += 1;
    }
    sextets
};

/// Splits up to three bytes, as if zeros followed them.
#[inline(always)]
fn split(group: &[u8]) -> [u8; 4] {
    let [a, b, c] = [0, 1, 2].map(|index| group.get(index).copied().unwrap_or(0));
    [a >> 2, a << 4 | b >> 4, b << 2 | c >> 6, c].map(|sextet| sextet & 63)
}

struct Joiner {
    data: Vec<u8>,
    sextets: usize,
    recent: u16,
}

impl Joiner {
    fn new(data: Vec<u8>) -> Self {
        Self { data, sextets: 0, recent: 0 }
    }

    #[inline]
    fn push(&mut self, sextet: u8) {
        self.recent = self.recent << 6 | u16::from(sextet);
        if self.in_group() > 0 {
            self.data.push((self.recent >> (6 - 2 * self.in_group())) as u8);
        }
        self.sextets += 1;
    }

    /// Takes the groups of four digits with which the text starts, and returns the rest.
    fn take_whole_groups<'a>(&mut self, text: &'a [u8]) -> &'a [u8] {
        let mut rest = text;
        while let Some((group, after)) = rest.split_first_chunk::<4>()
            && let [a, b, c, d] = group.map(|character| SEXTETS[usize::from(character)])
            && a | b | c | d != NOT_BASE64
        {
            self.data.extend([a << 2 | b >> 4, b << 4 | c >> 2, c << 6 | d]);
            rest = after;
        }
        self.sextets += text.len() - rest.len();
        rest
    }

    fn in_group(&self) -> usize {
        self.sextets % 4
    }
}

pub fn to_base64(vm: &mut Vm, data: BytesLike, newline: Opt<bool>) -> Res {
    let mut text = output(vm, data.len().div_ceil(3) * 4 + 1)?;
    in_pieces(vm, &data, &mut |piece| {
        let (groups, rest) = piece.as_chunks::<3>();
        let spell = |group: &[u8]| split(group).map(|sextet| ALPHABET[usize::from(sextet)]);
        text.extend(groups.iter().flat_map(|group| spell(group)));
        if !rest.is_empty() {
            let mut characters = spell(rest);
            characters[rest.len() + 1..].fill(b'=');
            text.extend(characters);
        }
    })?;
    text.extend(newline.0.unwrap_or(true).then_some(b'\n'));
    bytes::from_vec(vm, text)
}

pub fn from_base64(vm: &mut Vm, text: Encoded, is_strict: bool) -> Res {
    let mut joiner = Joiner::new(output(vm, text.len() / 4 * 3 + 2)?);
    let mut pads = 0;
    vm.charge_items(text.len())?;
    let mut rest = joiner.take_whole_groups(&text);
    while let Some(&character) = rest.split_off_first() {
        let (sextet, filled) = (SEXTETS[usize::from(character)], joiner.in_group() + pads);
        if sextet != NOT_BASE64 {
            if is_strict && pads > 0 {
                return malformed(if filled == 4 {
                    "Excess data after padding"
                } else {
                    "Discontinuous padding not allowed"
                });
            }
            pads = 0;
            joiner.push(sextet);
            if joiner.in_group() == 0 {
                rest = joiner.take_whole_groups(rest);
            }
        } else if character == b'=' {
            match filled {
                0 if is_strict && joiner.sextets == 0 => return malformed("Leading padding not allowed"),
                0 | 4 if is_strict => return malformed("Excess padding not allowed"),
                1 if is_strict => break,
                _ => pads += 1,
            }
        } else if is_strict {
            return malformed("Only base64 data is allowed");
        }
    }
    match joiner.in_group() {
        1 => malformed(&format!(
            "Invalid base64-encoded string: number of data characters ({}) cannot be 1 more than a multiple of 4",
            joiner.sextets
        )),
        partial @ 2.. if partial + pads < 4 => malformed("Incorrect padding"),
        _ => bytes::from_vec(vm, joiner.data),
    }
}

pub fn to_uu(vm: &mut Vm, data: BytesLike, zero_is_backtick: bool) -> Res {
    if data.len() > UU_LINE_BYTES {
        return malformed("At most 45 bytes at once");
    }
    let sextets = [data.len() as u8].into_iter().chain(data.chunks(3).flat_map(split));
    let characters = sextets.map(|sextet| if sextet == 0 && zero_is_backtick { b'`' } else { b' ' + sextet });
    bytes::from_vec(vm, characters.chain([b'\n']).collect())
}

pub fn from_uu(vm: &mut Vm, line: Encoded) -> Res {
    vm.charge_items(line.len())?;
    let mut characters = line.iter().copied();
    let Some(first) = characters.next() else { return malformed("Missing length byte") };
    let mut joiner = Joiner::new(Vec::new());
    while joiner.data.len() < usize::from(first.wrapping_sub(b' ') & 63) {
        // Mailers strip trailing spaces, which stand for zeros.
        match characters.next() {
            None | Some(b'\n' | b'\r') => joiner.push(0),
            Some(character @ b' '..=b'`') => joiner.push((character - b' ') & 63),
            Some(_) => return malformed("Illegal char"),
        }
    }
    if !characters.all(|character| b" `\r\n".contains(&character)) {
        return malformed("Trailing garbage");
    }
    bytes::from_vec(vm, joiner.data)
}
