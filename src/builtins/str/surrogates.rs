//! Lone surrogates in strings. Until an interpreter meets one, nothing here costs more than a look at a flag.

use std::cmp::Ordering;

use crate::prelude::*;
use crate::unicode::surrogates::{STAND_INS, SURROGATES, escaped, has_escape_of, has_stand_in, stand_in, surrogate_of};

fn clash() -> Raise {
    unsupported!("lone-surrogates", "strings cannot hold both lone surrogates and the unassigned U+DD800 to U+DDFFF")
}

impl Heap {
    /// `ord(character)`
    #[inline]
    pub fn code_of(&self, character: char) -> u32 {
        surrogate_of(character).filter(|_| self.has_surrogates).unwrap_or(character.into())
    }

    #[inline]
    pub fn holds_surrogate(&self, text: &str) -> bool {
        self.has_surrogates && has_stand_in(text)
    }

    #[inline]
    pub fn order_of_texts(&self, left: &str, right: &str) -> Ordering {
        if self.has_surrogates { self.order_by_codes(left, right) } else { left.cmp(right) }
    }

    #[cold]
    fn order_by_codes(&self, left: &str, right: &str) -> Ordering {
        let same = left.floor_char_boundary(left.bytes().zip(right.bytes()).take_while(|(a, b)| a == b).count());
        let next = |text: &str| text[same..].chars().next().map(|it| self.code_of(it));
        next(left).cmp(&next(right))
    }

    /// For what must be valid Unicode, such as a message for the host.
    pub fn without_surrogates(&self, text: String) -> String {
        if self.holds_surrogate(&text) { escaped(&text) } else { text }
    }
}

impl Vm {
    /// Has the stand-ins mean surrogates, or themselves, unless some string already holds one with the other meaning.
    #[cold]
    fn give_stand_ins_a_meaning(&mut self, are_surrogates: bool) -> Res<()> {
        let is_in_use = |vm: &Self| vm.heap.strs.iter().any(|(id, _)| has_stand_in(vm.str(id)));
        self.charge(self.heap.bytes / 128)?;
        if is_in_use(self) {
            self.collect_garbage();
            if is_in_use(self) {
                return Err(clash());
            }
        }
        self.heap.has_surrogates = are_surrogates;
        Ok(())
    }

    /// The stand-in for a surrogate, which is to follow `before` in a new string.
    pub fn surrogate(&mut self, code: u32, before: &str) -> Res<char> {
        if !self.heap.has_surrogates {
            if has_stand_in(before) {
                return Err(clash());
            }
            self.give_stand_ins_a_meaning(true)?;
        }
        Ok(stand_in(code))
    }

    /// Comes before valid Unicode from outside becomes a string.
    #[inline]
    pub fn admit_text(&self, text: &str) -> Res<()> {
        if self.heap.holds_surrogate(text) { Err(clash()) } else { Ok(()) }
    }

    /// The character of a code, or `None` for one out of range. It is to follow `before` in a new string.
    #[inline]
    pub fn character(&mut self, code: i64, before: &str) -> Res<Option<char>> {
        match u32::try_from(code) {
            Ok(code) if SURROGATES.contains(&code) => self.surrogate(code, before).map(Some),
            Ok(code) if STAND_INS.contains(&code) && self.heap.has_surrogates => Err(clash()),
            code => Ok(code.ok().and_then(char::from_u32)),
        }
    }

    /// `chr(code)`. No string is half built, so a loop over all codes can go on past the surrogates.
    pub fn lone_character(&mut self, code: i64) -> Res<Option<char>> {
        if self.heap.has_surrogates && u32::try_from(code).is_ok_and(|code| STAND_INS.contains(&code)) {
            self.give_stand_ins_a_meaning(false)?;
        }
        self.character(code, "")
    }

    /// Comes before a constant with a stand-in becomes a string. Its source tells what it means.
    #[cold]
    pub fn admit_literal_of(&mut self, source: &str, is_from_outside: bool) -> Res<()> {
        self.charge_bytes(source.len())?;
        let has_plain = is_from_outside && has_stand_in(source) || has_escape_of(source, STAND_INS);
        match (has_escape_of(source, SURROGATES), has_plain) {
            (true, false) => self.surrogate(*SURROGATES.start(), "").map(drop),
            (has_surrogate, true) if has_surrogate || self.heap.has_surrogates => Err(clash()),
            _ => Ok(()),
        }
    }
}
