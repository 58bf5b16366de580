//! `base64`. The loops of Base32 and Base85 are here, and those of Base64 are `binascii`'s.

use crate::builtins::bytes::{self, BytesLike};
use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("base64").source(include_str!("base64.py")), Module::new("_radix").pure().natives(&[FUNCTIONS])];

static FUNCTIONS: &[Native] = &[
    native!(to_base32, "_radix.to_base32(data, alphabet, /)"),
    native!(from_base32, "_radix.from_base32(digits, alphabet, /)"),
    native!(to_base85, "_radix.to_base85(data, alphabet, pad, folded, /)"),
    native!(from_base85, "_radix.from_base85(text, alphabet, name, /)"),
    native!(from_ascii85, "_radix.from_ascii85(text, folds_spaces, ignored, /)"),
];

const NO_DIGIT: u8 = u8::MAX;

/// An empty buffer for at most `size` bytes, which pays for the work of filling it.
fn output(vm: &mut Vm, size: usize) -> Res<Vec<u8>> {
    vm.reserve(size)?;
    vm.charge_items(size)?;
    Ok(Vec::with_capacity(size))
}

/// The value of each character.
fn digits_of(alphabet: &[u8]) -> [u8; 256] {
    let mut digits = [NO_DIGIT; 256];
    alphabet.iter().zip(0..).for_each(|(&character, digit)| digits[usize::from(character)] = digit);
    digits
}

/// As if zeros followed it, up to `width` bytes.
fn number_of(group: &[u8], width: usize) -> u64 {
    group.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)) << (8 * (width - group.len()))
}

fn to_base32(vm: &mut Vm, data: BytesLike, alphabet: BytesLike) -> Res {
    let (mut text, alphabet) = (output(vm, data.len().div_ceil(5) * 8)?, &alphabet[..]);
    for group in data.chunks(5) {
        let number = number_of(group, 5);
        let mut characters = [35, 30, 25, 20, 15, 10, 5, 0].map(|shift| alphabet[(number >> shift) as usize % 32]);
        characters[(8 * group.len()).div_ceil(5)..].fill(b'=');
        text.extend(characters);
    }
    bytes::from_vec(vm, text)
}

/// None if a character is not a digit. Bits that do not fill a byte are dropped.
fn from_base32(vm: &mut Vm, text: BytesLike, alphabet: BytesLike) -> Res {
    let (mut data, digits) = (output(vm, text.len() / 8 * 5 + 5)?, digits_of(&alphabet));
    for group in text.chunks(8) {
        let mut number = 0_u64;
        for &character in group {
            match digits[usize::from(character)] {
                NO_DIGIT => return Ok(Value::None),
                digit => number = number << 5 | u64::from(digit),
            }
        }
        data.extend(&(number << (64 - 5 * group.len())).to_be_bytes()[..5 * group.len() / 8]);
    }
    bytes::from_vec(vm, data)
}

/// `folded` has `z` if that stands for four zeros, and `y` if that stands for four spaces.
fn to_base85(vm: &mut Vm, data: BytesLike, alphabet: BytesLike, pads: bool, folded: BytesLike) -> Res {
    let (mut text, alphabet) = (output(vm, data.len().div_ceil(4) * 5)?, &alphabet[..]);
    let (folds_zeros, folds_spaces) = (folded.contains(&b'z'), folded.contains(&b'y'));
    for group in data.chunks(4) {
        let length = if pads { 4 } else { group.len() };
        match number_of(group, 4) as u32 {
            0 if folds_zeros && length == 4 => text.push(b'z'),
            0x2020_2020 if folds_spaces => text.push(b'y'),
            number => {
                let characters = [4, 3, 2, 1, 0].map(|power| alphabet[(number / 85_u32.pow(power) % 85) as usize]);
                text.extend(characters);
                text.truncate(text.len() + length - 4);
            }
        }
    }
    bytes::from_vec(vm, text)
}

/// Up to five digits of Base85.
#[derive(Default)]
struct Group {
    number: u64,
    length: usize,
}

impl Group {
    fn add(&mut self, digit: u8) {
        (self.number, self.length) = (self.number * 85 + u64::from(digit), self.length + 1);
    }

    /// A short group is rounded up, and gives one byte fewer than it has digits. `None` if it overflows.
    fn write(self, data: &mut Vec<u8>) -> Option<()> {
        let number = (self.length..5).fold(self.number, |number, _| number * 85 + 84);
        data.extend(u32::try_from(number).ok()?.to_be_bytes());
        data.truncate(data.len() + self.length - 5);
        Some(())
    }
}

fn from_base85(vm: &mut Vm, text: BytesLike, alphabet: BytesLike, name: Text) -> Res {
    let (mut data, digits) = (output(vm, text.len().div_ceil(5) * 4)?, digits_of(&alphabet));
    for (characters, start) in text.chunks(5).zip((0_usize..).step_by(5)) {
        let mut group = Group::default();
        for &character in characters {
            match digits[usize::from(character)] {
                NO_DIGIT => fail!(ValueError, "bad {name} character at position {}", start + group.length),
                digit => group.add(digit),
            }
        }
        group.write(&mut data).ok_or_else(|| error!(ValueError, "{name} overflow in hunk starting at byte {start}"))?;
    }
    bytes::from_vec(vm, data)
}

fn from_ascii85(vm: &mut Vm, text: BytesLike, folds_spaces: bool, ignored: Value) -> Res {
    vm.charge_items(text.len())?;
    let folded = memchr::memchr2_iter(b'y', b'z', &text).count();
    let (mut data, mut group) = (output(vm, (text.len().div_ceil(5) + folded) * 4)?, Group::default());
    // Looking a character up in `ignored` may run a script's code.
    let _hold = vm.hold(data.capacity())?;
    let overflow = || error!(ValueError, "Ascii85 overflow");
    for &code in text.iter() {
        let shown = char::from(code);
        if (b'!'..=b'u').contains(&code) {
            group.add(code - b'!');
            if group.length == 5 {
                std::mem::take(&mut group).write(&mut data).ok_or_else(overflow)?;
            }
        } else if code == b'z' || code == b'y' && folds_spaces {
            if group.length > 0 {
                fail!(ValueError, "{shown} inside Ascii85 5-tuple");
            }
            data.extend([if code == b'z' { 0 } else { b' ' }; 4]);
        } else if !vm.contains(ignored, Value::Int(code.into()))? {
            fail!(ValueError, "Non-Ascii85 digit found: {shown}");
        }
    }
    if group.length > 0 {
        group.write(&mut data).ok_or_else(overflow)?;
    }
    bytes::from_vec(vm, data)
}
