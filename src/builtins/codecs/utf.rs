//! UTF-8, UTF-16 and UTF-32.

use smallvec::SmallVec;

use super::decoder::Decoder;
use super::encoder::{Bytes, Target};
use crate::builtins::bytes;
use crate::prelude::*;
use crate::unicode::surrogates::{stand_in, to_passed_bytes};

pub const SIGNATURE: &[u8] = "\u{feff}".as_bytes();

/// The bytes of a code unit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Two = 2,
    Four = 4,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Little,
    Big,
}

impl Order {
    fn read(self, unit: &[u8]) -> u32 {
        let add = |code: u32, &byte: &u8| code << 8 | u32::from(byte);
        if self == Self::Big { unit.iter().fold(0, add) } else { unit.iter().rfold(0, add) }
    }
}

pub fn encode_8(vm: &mut Vm, text: &str, has_signature: bool) -> Res<Vec<u8>> {
    bytes::reserve(vm, text.len())?;
    Ok([if has_signature { SIGNATURE } else { &[] }, text.as_bytes()].concat())
}

pub(super) fn decode_8(vm: &mut Vm, decoder: &mut Decoder<'_>) -> Res<()> {
    let (data, mut offset) = (decoder.data, 0);
    while let Some(chunk) = data[offset..].utf8_chunks().next() {
        vm.charge_items(chunk.valid().len() / 2)?;
        vm.admit_text(chunk.valid())?;
        decoder.out.push_str(vm, chunk.valid())?;
        let start = offset + chunk.valid().len();
        offset = start + chunk.invalid().len();
        if let [0xed, middle @ 0xa0..0xc0, last @ 0x80..0xc0, ..] = data[start..]
            && decoder.pass_surrogate(vm, 0xd000 | u32::from(middle & 0x3f) << 6 | u32::from(last & 0x3f))?
        {
            offset = start + 3;
            continue;
        }
        let reason = match chunk.invalid() {
            [] => break,
            [..0xc2 | 0xf5..] => "invalid start byte",
            _ if offset == data.len() => "unexpected end of data",
            _ => "invalid continuation byte",
        };
        decoder.reject(vm, "utf-8", start..offset, reason)?;
    }
    Ok(())
}

pub fn encode_wide(vm: &mut Vm, text: &Text, width: Width, order: Option<Order>) -> Res<Vec<u8>> {
    vm.charge_items(text.len())?;
    let units = if width == Width::Two { text.chars().map(char::len_utf16).sum() } else { text.char_count() };
    let length = (units + usize::from(order.is_none())) * width as usize;
    bytes::reserve(vm, length)?;
    let mut out = Vec::with_capacity(length);
    let mark = if order.is_none() { "\u{feff}" } else { "" };
    let is_big = order == Some(Order::Big);
    for part in [mark, text] {
        match width {
            Width::Two => part
                .encode_utf16()
                .for_each(|unit| out.extend(if is_big { unit.to_be_bytes() } else { unit.to_le_bytes() })),
            Width::Four => part
                .chars()
                .map(u32::from)
                .for_each(|unit| out.extend(if is_big { unit.to_be_bytes() } else { unit.to_le_bytes() })),
        }
    }
    Ok(out)
}

/// The character that `data` starts with and its length, or else how many bytes are wrong and why.
fn read_wide(data: &[u8], width: Width, order: Order) -> Result<(char, usize), (usize, &'static str)> {
    let size = width as usize;
    let code = order.read(data.get(..size).ok_or((data.len(), "truncated data"))?);
    if let Some(character) = char::from_u32(code) {
        return Ok((character, size));
    }
    match (width, code) {
        (Width::Four, ..0xe000) => Err((size, "code point in surrogate code point range(0xd800, 0xe000)")),
        (Width::Four, _) => Err((size, "code point not in range(0x110000)")),
        (Width::Two, 0xdc00..) => Err((size, "illegal encoding")),
        (Width::Two, _) => match order.read(data.get(2..4).ok_or((data.len(), "unexpected end of data"))?) {
            low @ 0xdc00..0xe000 => {
                Ok((char::from_u32(0x10000 + ((code & 0x3ff) << 10 | low & 0x3ff)).unwrap_or_default(), 4))
            }
            _ => Err((size, "illegal UTF-16 surrogate")),
        },
    }
}

pub(super) fn decode_wide(vm: &mut Vm, decoder: &mut Decoder<'_>, width: Width, order: Option<Order>) -> Res<()> {
    let (data, size) = (decoder.data, width as usize);
    let is_marked = |order: &Order| data.get(..size).is_some_and(|unit| order.read(unit) == 0xfeff);
    let (order, mut offset) = match (order, [Order::Little, Order::Big].into_iter().find(is_marked)) {
        (None, Some(marked)) => (marked, size),
        _ => (order.unwrap_or(Order::Little), 0),
    };
    let name = match (width, order) {
        (Width::Two, Order::Little) => "utf-16-le",
        (Width::Two, Order::Big) => "utf-16-be",
        (Width::Four, Order::Little) => "utf-32-le",
        (Width::Four, Order::Big) => "utf-32-be",
    };
    while offset < data.len() {
        offset += match read_wide(&data[offset..], width, order) {
            Ok((character, length)) => decoder.push_code(vm, character.into()).map(|()| length)?,
            Err(_) if decoder.pass_surrogate(vm, data.get(offset..offset + size).map_or(0, |it| order.read(it)))? => {
                size
            }
            Err((length, reason)) => decoder.reject(vm, name, offset..offset + length, reason).map(|()| length)?,
        };
    }
    Ok(())
}

/// One of the UTF codecs, for text that has surrogates.
#[derive(Clone, Copy)]
pub(super) struct Utf(pub Option<(Width, Option<Order>)>);

impl Target for Utf {
    fn name_and_reason(&self) -> (&'static str, &'static str) {
        let name = match self.0 {
            None => "utf-8",
            Some((Width::Two, None)) => "utf-16",
            Some((Width::Two, Some(Order::Little))) => "utf-16-le",
            Some((Width::Two, Some(Order::Big))) => "utf-16-be",
            Some((Width::Four, None)) => "utf-32",
            Some((Width::Four, Some(Order::Little))) => "utf-32-le",
            Some((Width::Four, Some(Order::Big))) => "utf-32-be",
        };
        (name, "surrogates not allowed")
    }

    fn bytes_of(&self, code: u32, may_pass: bool) -> Res<Option<Bytes>> {
        let character = char::from_u32(code);
        let units: SmallVec<[u32; 2]> = match (self.0, character) {
            (_, None) if !may_pass => return Ok(None),
            (None, None) => return Ok(Some(to_passed_bytes(stand_in(code).encode_utf8(&mut [0; 4]))[..].into())),
            (None, Some(it)) => return Ok(Some(it.encode_utf8(&mut [0; 4]).as_bytes().into())),
            (Some((Width::Two, _)), Some(it)) => it.encode_utf16(&mut [0; 2]).iter().map(|&it| it.into()).collect(),
            _ => [code][..].into(),
        };
        let (size, is_big) = self.0.map_or((1, false), |(width, order)| (width as usize, order == Some(Order::Big)));
        let places = (0..size).map(move |place| if is_big { size - 1 - place } else { place });
        Ok(Some(units.iter().flat_map(|unit| places.clone().map(move |place| (unit >> (8 * place)) as u8)).collect()))
    }

    fn reports_runs(&self) -> bool {
        self.0.is_none()
    }

    fn takes_bytes(&self) -> bool {
        self.0.is_none()
    }
}
