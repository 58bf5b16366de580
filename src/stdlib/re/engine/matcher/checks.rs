//! What the matcher asks of the text at one position.

use super::{Session, UNSET};
use crate::stdlib::re::engine::case::Case;
use crate::stdlib::re::engine::class::{Category, decode, step_back, width};
use crate::stdlib::re::engine::tree::Anchor;

impl<const WIDE: bool> Session<'_, WIDE> {
    /// The position after `expected`, if it comes next.
    #[inline(always)]
    pub(super) fn follows(&mut self, expected: &[u8], position: usize) -> Option<usize> {
        let found = self.text.get(position..position + expected.len())?;
        let same = found.iter().zip(expected).take_while(|(left, right)| left == right).count();
        self.steps += same / 4;
        (same == expected.len()).then_some(position + same)
    }

    /// The character at `position`, and the position after it.
    #[inline(always)]
    fn character(&self, position: usize) -> Option<(char, usize)> {
        let byte = *self.text.get(position)?;
        Some(if WIDE { (decode(self.text, position), position + width(byte)) } else { (byte.into(), position + 1) })
    }

    #[inline(always)]
    pub(super) fn holds(&mut self, anchor: Anchor, position: usize) -> bool {
        let text = self.text;
        match anchor {
            Anchor::Start => position == 0,
            Anchor::LineStart => position == 0 || text[position - 1] == b'\n',
            Anchor::End => position == text.len(),
            Anchor::LineEnd => matches!(text[position..], [] | [b'\n', ..]),
            Anchor::LastLineEnd => matches!(text[position..], [] | [b'\n']),
            Anchor::Boundary { is_unicode, is_negated } => {
                self.steps += if WIDE { 4 } else { 1 };
                let is_word = |at| self.character(at).is_some_and(|(it, _)| Category::Word.contains(it, is_unicode));
                let follows_word = position > 0 && is_word(step_back::<WIDE>(text, position));
                (follows_word != is_word(position)) != is_negated
            }
        }
    }

    pub(super) fn back(&mut self, position: usize, characters: usize) -> Option<usize> {
        let nearest = position.checked_sub(characters)?;
        if !WIDE {
            return Some(nearest);
        }
        self.steps += characters;
        (0..characters).try_fold(position, |at, _| (at > 0).then(|| step_back::<WIDE>(self.text, at)))
    }

    pub(super) fn group(&self, group: u32) -> Option<std::ops::Range<usize>> {
        let (start, end) = (self.registers[2 * group as usize], self.registers[2 * group as usize + 1]);
        (end != UNSET && start <= end).then_some(start as usize..end as usize)
    }

    pub(super) fn repeats_group(&mut self, group: u32, case: Case, mut position: usize) -> Option<usize> {
        let mut rest = self.group(group)?;
        if case == Case::Exact {
            return self.follows(&self.text[rest], position);
        }
        while !rest.is_empty() {
            self.steps += if WIDE { 8 } else { 1 };
            let ((expected, after_expected), (found, after)) = (self.character(rest.start)?, self.character(position)?);
            if case.lower(expected) != case.lower(found) {
                return None;
            }
            (rest.start, position) = (after_expected, after);
        }
        Some(position)
    }
}
