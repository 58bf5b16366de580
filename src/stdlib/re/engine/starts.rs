//! Works out which bytes can come next at each instruction, so that the matcher leaves no choice that is bound to fail.

use super::class::Set;
use super::program::Instruction;
use super::tree::{Anchor, Greed};

/// A set of next bytes, which may also admit the end of the text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Starts {
    bytes: [u64; 4],
    pub admits_end: bool,
}

impl Starts {
    const ANYTHING: Self = Self { bytes: [u64::MAX; 4], admits_end: true };
    const NOTHING: Self = Self { bytes: [0; 4], admits_end: false };

    pub fn of(test: impl Fn(u8) -> bool) -> Self {
        (0..=u8::MAX).filter(|&byte| test(byte)).fold(Self::NOTHING, Self::with)
    }

    fn with(mut self, byte: u8) -> Self {
        self.bytes[usize::from(byte >> 6)] |= 1 << (byte & 63);
        self
    }

    fn or(self, other: Self) -> Self {
        let bytes = std::array::from_fn(|word| self.bytes[word] | other.bytes[word]);
        Self { bytes, admits_end: self.admits_end || other.admits_end }
    }

    fn and(self, other: Self) -> Self {
        let bytes = std::array::from_fn(|word| self.bytes[word] & other.bytes[word]);
        Self { bytes, admits_end: self.admits_end && other.admits_end }
    }

    #[inline(always)]
    pub fn has(&self, byte: u8) -> bool {
        self.bytes[usize::from(byte >> 6)] >> (byte & 63) & 1 != 0
    }

    #[inline(always)]
    pub fn admits(&self, text: &[u8], position: usize) -> bool {
        text.get(position).map_or(self.admits_end, |&byte| self.has(byte))
    }
}

/// Also makes a run possessive where nothing that it could give back can follow it.
pub fn analyse(instructions: &mut [Instruction], literals: &[u8], sets: &[Set]) -> Vec<Starts> {
    let members: Vec<Starts> = sets.iter().map(Set::starts).collect();
    let mut starts = vec![Starts::ANYTHING; instructions.len() + 1];
    // Every pass gives a safe answer. The second sharpens the jumps that go backwards.
    for _ in 0..2 {
        for (index, instruction) in instructions.iter().enumerate().rev() {
            let (next, at) = (starts[index + 1], |target: u32| starts[target as usize]);
            starts[index] = match *instruction {
                Instruction::Byte(byte) => Starts::NOTHING.with(byte),
                Instruction::Literal { start, .. } => Starts::NOTHING.with(literals[start as usize]),
                Instruction::One(set) => members[set as usize],
                Instruction::Run(run) if run.min == 0 => members[run.set as usize].or(next),
                Instruction::Run(run) => members[run.set as usize],
                Instruction::Assert(Anchor::End | Anchor::LineEnd | Anchor::LastLineEnd) => {
                    next.and(Starts { admits_end: true, ..Starts::NOTHING.with(b'\n') })
                }
                Instruction::Jump(target) | Instruction::Back { resume: target, .. } => at(target),
                Instruction::Split { first, second } => at(first).or(at(second)),
                Instruction::IfMatched { otherwise: other, .. } | Instruction::Loop { exit: other, .. } => {
                    next.or(at(other))
                }
                Instruction::Assert(_)
                | Instruction::Open(_)
                | Instruction::Close(_)
                | Instruction::ResetLoop(_)
                | Instruction::OptionalTurn(_)
                | Instruction::Turn(_)
                | Instruction::Mark(_) => next,
                Instruction::Fail => Starts::NOTHING,
                // Reaching a cut matters even if what follows it fails.
                Instruction::Cut { .. } | Instruction::Backreference { .. } | Instruction::Accept => Starts::ANYTHING,
            };
        }
    }
    for (instruction, &next) in instructions.iter_mut().zip(&starts[1..]) {
        if let Instruction::Run(run) = instruction
            && (run.min == run.max || (!next.admits_end && members[run.set as usize].and(next) == Starts::NOTHING))
        {
            run.greed = Greed::Possessive;
        }
    }
    starts
}
