//! `binascii`.

mod checksums;
mod quoted;
mod sextets;

use crate::builtins::bytes::{self, BytesLike};
use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("binascii").pure().natives(&[FUNCTIONS]).types(&[&ERROR, &INCOMPLETE])];

pub static ERROR: Type = Type::exception("binascii.Error", &exceptions::ValueError);
pub static INCOMPLETE: Type = Type::exception("binascii.Incomplete", &exceptions::Exception);

pub static FUNCTIONS: &[Native] = &[
    native!(to_hex, "binascii.hexlify(data, sep=, bytes_per_sep=)"),
    native!(to_hex, "binascii.b2a_hex(data, sep=, bytes_per_sep=)"),
    native!(from_hex, "binascii.unhexlify(hexstr, /)"),
    native!(from_hex, "binascii.a2b_hex(hexstr, /)"),
    native!(sextets::to_base64, "binascii.b2a_base64(data, /, *, newline=)"),
    native!(sextets::from_base64, "binascii.a2b_base64(data, /, *, strict_mode=)"),
    native!(sextets::to_uu, "binascii.b2a_uu(data, /, *, backtick=)"),
    native!(sextets::from_uu, "binascii.a2b_uu(data, /)"),
    native!(quoted::encode, "binascii.b2a_qp(data, quotetabs=, istext=, header=)"),
    native!(quoted::decode, "binascii.a2b_qp(data, header=)"),
    native!(checksums::crc32, "binascii.crc32(data, crc=, /)"),
    native!(checksums::crc_hqx, "binascii.crc_hqx(data, crc, /)"),
];

fn malformed<T>(message: &str) -> Res<T> {
    Err(Raise::new(&ERROR, format_args!("{message}")))
}

/// The input of a decoder: bytes, or a str of ASCII.
enum Encoded {
    Text(Text),
    Bytes(BytesLike),
}

impl FromArg for Encoded {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        match vm.as_text(value) {
            Some(text) if text.is_ascii() => Ok(Self::Text(text)),
            Some(_) => fail!(ValueError, "string argument should contain only ASCII characters"),
            None if let Some(content) = BytesLike::of_any(vm, value)? => Ok(Self::Bytes(content)),
            None => fail!(TypeError, "argument should be bytes, buffer or ASCII string, not '{}'", vm.type_name(value)),
        }
    }
}

impl std::ops::Deref for Encoded {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

/// An empty buffer that is to be filled with at most `size` bytes.
fn output(vm: &mut Vm, size: usize) -> Res<Vec<u8>> {
    vm.reserve(size)?;
    Ok(Vec::with_capacity(size))
}

/// Pays for a loop over bytes as it goes, so that it can be stopped.
#[inline]
fn charge_step(vm: &mut Vm, index: usize) -> Res<()> {
    if index.is_multiple_of(64) { vm.charge_items(64) } else { Ok(()) }
}

#[inline]
fn hex_pair(high: u8, low: u8) -> Option<u8> {
    const NO_DIGIT: u8 = u8::MAX;
    static DIGITS: [u8; 256] = {
        let (mut digits, mut code) = ([NO_DIGIT; 256], 0);
        while code < 128 {
            if let Some(digit) = (code as u8 as char).to_digit(16) {
                digits[code] = digit as u8;
            }
            code += 1;
        }
        digits
    };
    let (high, low) = (DIGITS[usize::from(high)], DIGITS[usize::from(low)]);
    (high | low != NO_DIGIT).then_some(high << 4 | low)
}

fn to_hex(vm: &mut Vm, data: BytesLike, separator: Opt, group: Opt) -> Res {
    if separator.0.is_none() {
        const DIGITS: &[u8; 16] = b"0123456789abcdef";
        let mut text = output(vm, 2 * data.len())?;
        let spell = |&byte: &u8| [DIGITS[usize::from(byte >> 4)], DIGITS[usize::from(byte & 15)]];
        in_pieces(vm, &data, &mut |piece| text.extend(piece.iter().flat_map(spell)))?;
        return bytes::from_vec(vm, text);
    }
    let data = bytes::new(vm, &data)?;
    let arguments: Vec<_> = separator.0.into_iter().chain(separator.0.and(group.0)).collect();
    let text = vm.call_method(data, "hex", &arguments)?;
    let text = Text::from_arg(vm, text)?;
    bytes::new(vm, text.as_bytes())
}

fn from_hex(vm: &mut Vm, text: Encoded) -> Res {
    let (pairs, []) = text.as_chunks() else { return malformed("Odd-length string") };
    let mut data = output(vm, pairs.len())?;
    for (index, &[high, low]) in pairs.iter().enumerate() {
        charge_step(vm, index)?;
        let Some(byte) = hex_pair(high, low) else { return malformed("Non-hexadecimal digit found") };
        data.push(byte);
    }
    bytes::from_vec(vm, data)
}

/// Whole groups of base64, and whole words.
const PIECE_BYTES: usize = 3 << 14;

/// Hands over data in pieces that are each paid for first, so that long work can be stopped.
pub fn in_pieces(vm: &mut Vm, data: &[u8], consume: &mut dyn FnMut(&[u8])) -> Res<()> {
    for piece in data.chunks(PIECE_BYTES) {
        vm.charge_items(piece.len())?;
        consume(piece);
    }
    Ok(())
}
