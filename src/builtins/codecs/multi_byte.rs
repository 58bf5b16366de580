//! The codecs of Chinese, Japanese and Korean. The tables are `encoding_rs`'s, corrected where CPython's differ.
//!
//! A sequence of bytes is held as a big-endian number.

use std::sync::OnceLock;

use hashbrown::HashMap;

use super::Handler;
use super::decoder::Decoder;
use super::encoder::{Bytes, Target};
use crate::prelude::*;
use crate::unicode::generated::multi_byte::{CORRECTIONS, Corrections};

/// GB18030 counts through the planes beyond the first from this sequence on.
const FIRST_BEYOND: [u8; 4] = [0x90, b'0', 0x81, b'0'];
const RADIXES: [u32; 4] = [126, 10, 126, 10];
/// In EUC-KR, what starts a syllable that is spelled out in eight bytes.
const FILLER: [u8; 2] = [0xA4, 0xD4];

#[derive(Default)]
struct Tables {
    characters: HashMap<u32, char>,
    sequences: HashMap<u32, u32>,
}

#[derive(Clone, Copy)]
pub(super) struct MultiByte {
    name: &'static str,
    tables: &'static Tables,
}

fn bytes_in(sequence: u32) -> Bytes {
    sequence.to_be_bytes()[(sequence.leading_zeros() as usize / 8).min(3)..].into()
}

/// The sequences that could mean something, in rising order. `codegen/multi_byte.py` goes through the same.
fn candidates(name: &str) -> impl Iterator<Item = u32> {
    let pairs = |leads: std::ops::RangeInclusive<u32>, trails: std::ops::RangeInclusive<u32>| {
        leads.flat_map(move |lead| trails.clone().map(move |trail| lead << 8 | trail))
    };
    let triples = pairs(0x8FA1..=0x8FFE, 0xA1..=0xFE).take(if name == "euc_jp" { usize::MAX } else { 0 });
    let halves = pairs(0x81..=0x84, 0x30..=0x39).take(if name == "gb18030" { usize::MAX } else { 0 });
    let quads = halves.flat_map(move |half| pairs(0x81..=0xFE, 0x30..=0x39).map(move |rest| half << 16 | rest));
    (0x80..=0xFF).chain(pairs(0x81..=0xFE, 0x40..=0xFE)).chain(triples).chain(quads)
}

fn build(corrections: &Corrections) -> Tables {
    let &Corrections { name, label, undefined, decodings, encodings } = corrections;
    let mut tables = Tables::default();
    let Some(standard) = encoding_rs::Encoding::for_label(label.as_bytes()) else { return tables };
    for sequence in candidates(name) {
        let range = undefined.get(undefined.partition_point(|&(_, last)| last < sequence));
        let character = match decodings.binary_search_by_key(&sequence, |&(known, _)| known) {
            Ok(position) => char::from_u32(decodings[position].1),
            Err(_) if range.is_some_and(|&(first, _)| first <= sequence) => None,
            Err(_) => {
                let bytes = bytes_in(sequence);
                let text = standard.decode_without_bom_handling_and_without_replacement(&bytes);
                text.and_then(|text| crate::builtins::str::single_char(&text))
            }
        };
        if let Some(character) = character {
            tables.characters.insert(sequence, character);
            tables.sequences.entry(character.into()).or_insert(sequence);
        }
    }
    tables.sequences.extend(encodings.iter().copied());
    tables.sequences.retain(|_, sequence| *sequence != 0);
    tables
}

fn spelled_syllables() -> Raise {
    unsupported!("codecs", "euc_kr's eight-byte syllables are not available; use cp949")
}

impl MultiByte {
    pub fn named(name: &str) -> Option<Self> {
        static TABLES: [OnceLock<Tables>; CORRECTIONS.len()] = [const { OnceLock::new() }; CORRECTIONS.len()];
        let position = CORRECTIONS.iter().position(|known| known.name == name)?;
        let tables = TABLES[position].get_or_init(|| build(&CORRECTIONS[position]));
        Some(Self { name: CORRECTIONS[position].name, tables })
    }

    /// The length of the sequence that the data starts with, as far as its first bytes tell.
    fn length(self, data: &[u8]) -> usize {
        match (self.name, data) {
            (_, &[byte, ..]) if byte.is_ascii() || self.tables.characters.contains_key(&u32::from(byte)) => 1,
            ("shift_jis", [0x80 | 0xA0 | 0xEB.., ..]) => 1,
            ("euc_jp", [0x8F, ..]) => 3,
            ("gb18030", [_, b'0'..=b'9', ..]) => 4,
            _ => 2,
        }
    }

    fn character(self, bytes: &[u8]) -> Option<u32> {
        let sequence = bytes.iter().fold(0, |number, &byte| number << 8 | u32::from(byte));
        match *bytes {
            [byte @ ..0x80] => Some(byte.into()),
            [0x90..=0xE3, _, 0x81..=0xFE, b'0'..=b'9'] => {
                let digits = bytes.iter().zip(FIRST_BEYOND).zip(RADIXES);
                let number = digits.fold(0, |number, ((byte, zero), radix)| number * radix + u32::from(byte - zero));
                char::from_u32(0x10000 + number).map(u32::from)
            }
            _ => self.tables.characters.get(&sequence).map(|&character| character.into()),
        }
    }

    /// Where an unfinished last character starts, or else the end. Only the bytes before one tell whether it starts any.
    ///
    /// The cut is never inside an illegal sequence of over two bytes, whose first part would pass for an unfinished one.
    pub fn whole_length(self, data: &[u8]) -> usize {
        let ends_all = |pair: &[u8]| pair[1] < b'0' && !matches!(pair[0], b'0'..=b'9' | 0x8F);
        let mut at = data.windows(2).rposition(ends_all).map_or(0, |before| before + 2);
        let (mut whole, mut reach) = (at, at);
        while at < data.len() {
            let Some(bytes) = data.get(at..at + self.length(&data[at..])) else { break };
            if bytes.len() > 2 {
                reach = reach.max(at + bytes.len());
            }
            at += if self.character(bytes).is_some() { bytes.len() } else { 1 };
            if at >= reach {
                whole = at;
            }
        }
        whole
    }

    pub fn decode(self, vm: &mut Vm, decoder: &mut Decoder<'_>) -> Res<()> {
        let (data, mut at) = (decoder.data, 0);
        while at < data.len() {
            vm.charge(usize::from(!data[at].is_ascii()))?;
            let end = at + self.length(&data[at..]);
            at = match data.get(at..end).map(|bytes| (bytes, self.character(bytes))) {
                Some((bytes, _)) if self.name == "euc_kr" && bytes == FILLER => return Err(spelled_syllables()),
                Some((_, Some(code))) => decoder.push_code(vm, code).map(|()| end)?,
                Some(_) => decoder.reject(vm, self.name, at..at + 1, "illegal multibyte sequence").map(|()| at + 1)?,
                // That handler takes only the bytes that are not ASCII.
                None if matches!(decoder.handler, Handler::SurrogateEscape)
                    && data[at + 1..].first().is_some_and(u8::is_ascii) =>
                {
                    decoder.reject(vm, self.name, at..at + 1, "").map(|()| at + 1)?
                }
                None => return decoder.reject(vm, self.name, at..data.len(), "incomplete multibyte sequence"),
            };
        }
        Ok(())
    }
}

impl Target for MultiByte {
    fn name_and_reason(&self) -> (&'static str, &'static str) {
        (self.name, "illegal multibyte sequence")
    }

    fn bytes_of(&self, code: u32, _: bool) -> Res<Option<Bytes>> {
        Ok(match (self.name, code, self.tables.sequences.get(&code)) {
            (_, ..0x80, _) => Some(bytes_in(code)),
            (_, _, Some(&sequence)) => Some(bytes_in(sequence)),
            ("euc_kr", 0xAC00..=0xD7A3, _) => return Err(spelled_syllables()),
            ("gb18030", 0x10000.., _) => {
                let (mut rest, mut bytes) = (code - 0x10000, FIRST_BEYOND);
                for (byte, radix) in bytes.iter_mut().zip(RADIXES).rev() {
                    (*byte, rest) = (*byte + (rest % radix) as u8, rest / radix);
                }
                Some(bytes.into())
            }
            _ => None,
        })
    }

    fn reports_runs(&self) -> bool {
        false
    }
}
