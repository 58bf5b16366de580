//! Finds the positions at which a match is worth attempting.

use memchr::memmem::Finder;

use super::class::is_continuation;
use super::program::{Instruction, Program};
use super::repeat;
use super::starts::Starts;
use super::tree::{Anchor, UNBOUNDED};

pub struct Scan {
    skip: Skip,
    /// The set of the unbounded run with which the pattern opens. If an attempt fails, it has already tried every end
    /// that an attempt from further inside the same run could reach.
    opening_run: Option<u32>,
}

enum Skip {
    /// Only the start of the text can match.
    Anchored,
    ToLineStart,
    ToByte(u8),
    ToLiteral(Box<Finder<'static>>),
    ToAnyOf(Box<[bool; 256]>),
    /// The match may be empty.
    Nothing,
}

impl Scan {
    pub fn choose(instructions: &[Instruction], literals: &[u8], starts: &Starts) -> Self {
        let effective = instructions.iter().copied().filter(|next| !matches!(next, Instruction::Open(_)));
        let first = effective.clone().next().unwrap_or(Instruction::Fail);
        let is_boundary = |next: &_| matches!(next, Instruction::Assert(Anchor::Boundary { .. }));
        let after_boundaries = effective.clone().find(|next| !is_boundary(next)).unwrap_or(Instruction::Fail);
        let mut first_bytes = (0..=u8::MAX).filter(|&byte| starts.has(byte));
        let skip = match (after_boundaries, first_bytes.next(), first_bytes.next()) {
            (Instruction::Assert(Anchor::Start), ..) => Skip::Anchored,
            (Instruction::Assert(Anchor::LineStart), ..) => Skip::ToLineStart,
            (Instruction::Literal { start, end }, ..) => {
                Skip::ToLiteral(Finder::new(&literals[start as usize..end as usize]).into_owned().into())
            }
            _ if starts.admits_end => Skip::Nothing,
            (_, Some(byte), None) => Skip::ToByte(byte),
            _ => Skip::ToAnyOf(Box::new(std::array::from_fn(|byte| starts.has(byte as u8)))),
        };
        let reads_groups = |next: &_| matches!(next, Instruction::Backreference { .. } | Instruction::IfMatched { .. });
        let opening_run = match first {
            Instruction::Run(run) if run.max == UNBOUNDED && !instructions.iter().any(reads_groups) => Some(run.set),
            _ => None,
        };
        Self { skip, opening_run }
    }
}

impl Program {
    /// The first position from `start` on where a match may begin.
    #[inline(always)]
    pub(super) fn candidate<const WIDE: bool>(&self, text: &[u8], start: usize, steps: &mut usize) -> Option<usize> {
        let rest = text.get(start..)?;
        let is_boundary = |byte: u8| !(WIDE && is_continuation(byte));
        let (skipped, bytes_per_step) = match &self.scan.skip {
            Skip::Anchored => return (start == 0).then_some(0),
            Skip::ToLineStart if start == 0 || text[start - 1] == b'\n' => return Some(start),
            Skip::ToLineStart => (memchr::memchr(b'\n', rest).map(|offset| offset + 1), 16),
            Skip::ToByte(byte) => (memchr::memchr(*byte, rest), 16),
            Skip::ToLiteral(finder) => (finder.find(rest), 8),
            Skip::ToAnyOf(table) => (rest.iter().position(|&byte| table[usize::from(byte)] && is_boundary(byte)), 4),
            Skip::Nothing => {
                let is_possible = |&byte: &u8| self.starts[0].has(byte) && is_boundary(byte);
                (rest.iter().position(is_possible).or(Some(rest.len())), 4)
            }
        };
        *steps += skipped.unwrap_or(rest.len()) / bytes_per_step;
        skipped.map(|offset| start + offset)
    }

    /// Where to look on from after an attempt at `start` has failed. It may be inside a character.
    #[inline(always)]
    pub(super) fn after_failure<const WIDE: bool>(&self, text: &[u8], start: usize, steps: &mut usize) -> usize {
        match self.scan.opening_run {
            Some(set) => repeat::take_all::<WIDE>(&self.sets[set as usize], text, start, steps).max(start + 1),
            None => start + 1,
        }
    }
}
