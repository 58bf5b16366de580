//! Sets of characters: as written, and as the tables that the matcher reads.

use super::case::{Case, LAST_CASED};
use super::starts::Starts;
use crate::prelude::*;
use crate::unicode;
use crate::unicode::surrogates::{DISTANCE, STAND_INS, SURROGATES};

/// `\d`, `\s` or `\w`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Category {
    Digit,
    Space,
    Word,
}

impl Category {
    #[inline]
    pub fn contains(self, character: char, is_unicode: bool) -> bool {
        match (self, character.is_ascii()) {
            (Self::Digit, true) => character.is_ascii_digit(),
            (Self::Word, true) => character.is_ascii_alphanumeric() || character == '_',
            (Self::Space, _) if !is_unicode => matches!(character, ' ' | '\t'..='\r'),
            (Self::Space, _) => unicode::is_space(character),
            (Self::Digit, false) => is_unicode && unicode::is_decimal(character),
            (Self::Word, false) => is_unicode && unicode::is_alnum(character),
        }
    }
}

/// A set as the pattern gives it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Class {
    /// Inclusive ranges of code points, which may be surrogates.
    pub ranges: Vec<(u32, u32)>,
    /// Each with whether it is inverted, as in `\D`.
    pub categories: Vec<(Category, bool)>,
    pub is_negated: bool,
    pub is_unicode: bool,
    pub case: Case,
}

impl Class {
    pub fn of(ranges: Vec<(u32, u32)>, is_negated: bool) -> Self {
        Self { ranges, categories: Vec::new(), is_negated, is_unicode: false, case: Case::Exact }
    }

    pub fn add_category(&mut self, category: Category, is_inverted: bool) {
        if !self.categories.contains(&(category, is_inverted)) {
            self.categories.push((category, is_inverted));
        }
    }

    /// Has the stand-ins be members just if their surrogates are.
    fn use_stand_ins(&mut self) {
        let parts = |&(first, last): &(u32, u32)| {
            let moved = (first.max(*SURROGATES.start()) + DISTANCE, last.min(*SURROGATES.end()) + DISTANCE);
            [(first, last.min(STAND_INS.start() - 1)), moved, (first.max(STAND_INS.end() + 1), last)]
        };
        self.ranges = self.ranges.iter().flat_map(parts).filter(|(first, last)| first <= last).collect();
    }

    /// Sorts the ranges and joins those that touch.
    fn merge_ranges(&mut self) {
        self.ranges.sort_unstable();
        self.ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1 + 1;
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        self.ranges.shrink_to_fit();
    }

    /// Adds the folded form of every member, so that a test need only fold the character.
    fn add_folded(&mut self, vm: &mut Vm) -> Res<()> {
        let last_cased = if self.case == Case::Unicode { LAST_CASED } else { 0x7F };
        for index in 0..self.ranges.len() {
            let (first, last) = self.ranges[index];
            let members = first..=last.min(last_cased);
            vm.charge(members.size_hint().0)?;
            for member in members.filter_map(char::from_u32) {
                let folded = u32::from(self.case.fold(member));
                if !(first..=last).contains(&folded) {
                    self.ranges.push((folded, folded));
                }
            }
        }
        self.merge_ranges();
        Ok(())
    }

    fn in_ranges(&self, code: u32) -> bool {
        let index = self.ranges.partition_point(|range| range.1 < code);
        self.ranges.get(index).is_some_and(|range| range.0 <= code)
    }

    fn contains(&self, character: char) -> bool {
        let in_category =
            |&(category, is_inverted): &(Category, bool)| category.contains(character, self.is_unicode) != is_inverted;
        let is_listed = self.categories.iter().any(in_category)
            || (!self.ranges.is_empty() && self.in_ranges(self.case.fold(character).into()));
        is_listed != self.is_negated
    }

    /// Whether the answer differs among the characters beyond ASCII.
    fn divides_wide(&self) -> bool {
        // The Kelvin sign, the long s and the Turkish i's fold to ASCII.
        let folds_to_member = self.case == Case::Unicode && b"iks".iter().any(|&letter| self.in_ranges(letter.into()));
        folds_to_member
            || (self.is_unicode && !self.categories.is_empty())
            || self.ranges.last().is_some_and(|range| range.1 > 0x7F)
    }
}

/// A set ready for matching.
pub struct Set {
    /// The answer for each byte. In text, the bytes of all wide characters are true if the set has them all, and else
    /// false.
    table: [bool; 256],
    /// Present if the set has only some of the wide characters.
    wide: Option<Class>,
    /// The byte that is false, if there is just one.
    only_stop: Option<u8>,
}

impl Set {
    pub fn new(vm: &mut Vm, mut class: Class, is_bytes: bool) -> Res<Self> {
        vm.charge(32)?;
        if vm.heap.has_surrogates {
            class.use_stand_ins();
        }
        class.merge_ranges();
        if class.case != Case::Exact {
            class.add_folded(vm)?;
        }
        let is_divided = !is_bytes && class.divides_wide();
        let mut table = [!is_divided && class.contains('\u{80}'); 256];
        for byte in 0..=if is_bytes { 0xFF_u8 } else { 0x7F } {
            table[usize::from(byte)] = class.contains(byte.into());
        }
        let mut stops = (0..=0xFF_u8).filter(|&byte| !table[usize::from(byte)]);
        let only_stop = stops.next().filter(|_| stops.next().is_none());
        Ok(Self { table, wide: is_divided.then_some(class), only_stop })
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.wide.as_ref().map_or(0, |class| size_of_val(class.ranges.as_slice()))
    }

    pub fn starts(&self) -> Starts {
        Starts::of(|byte| self.table[usize::from(byte)] || (byte >= 0xC0 && self.wide.is_some()))
    }

    /// The position after the character at `position`, if that is a member.
    #[inline(always)]
    pub fn step<const WIDE: bool>(&self, text: &[u8], position: usize) -> Option<usize> {
        let byte = *text.get(position)?;
        if self.table[usize::from(byte)] {
            Some(position + if WIDE { width(byte) } else { 1 })
        } else if WIDE && byte >= 0x80 {
            self.wide.as_ref()?.contains(decode(text, position)).then_some(position + width(byte))
        } else {
            None
        }
    }

    /// The end of the members from `position` on, as far as the table alone can tell.
    #[inline(always)]
    pub fn skip_listed(&self, text: &[u8], position: usize) -> usize {
        let rest = text.get(position..).unwrap_or_default();
        let length = match self.only_stop {
            Some(stop) => memchr::memchr(stop, rest),
            None => rest.iter().position(|&byte| !self.table[usize::from(byte)]),
        };
        position + length.unwrap_or(rest.len())
    }
}

/// The length of the UTF-8 sequence that begins with `byte`.
#[inline(always)]
pub fn width(byte: u8) -> usize {
    (byte.leading_ones() as usize).max(1)
}

#[inline(always)]
pub fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

/// The character that begins at `position` in UTF-8.
#[inline]
pub fn decode(text: &[u8], position: usize) -> char {
    let first = text[position];
    if first.is_ascii() {
        return first.into();
    }
    let length = width(first);
    let rest = text[position + 1..].iter().take(length - 1);
    let code = rest.fold(u32::from(first) & (0x7F >> length), |code, byte| code << 6 | u32::from(byte & 0x3F));
    char::from_u32(code).unwrap_or_default()
}

/// Where the character that ends at `position`, which is not zero, begins.
#[inline(always)]
pub fn step_back<const WIDE: bool>(text: &[u8], mut position: usize) -> usize {
    position -= 1;
    while WIDE && position > 0 && is_continuation(text[position]) {
        position -= 1;
    }
    position
}
