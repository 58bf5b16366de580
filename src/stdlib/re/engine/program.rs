//! A compiled pattern.

use indexmap::IndexMap;

use super::case::Case;
use super::class::Set;
use super::search::Scan;
use super::starts::Starts;
use super::tree::{Anchor, Greed};

/// Unless it says otherwise, an instruction goes on to the next one, or fails and so resumes the latest choice.
#[derive(Clone, Copy)]
pub enum Instruction {
    Byte(u8),
    /// A range of [`Program::literals`].
    Literal {
        start: u32,
        end: u32,
    },
    /// One member of a set.
    One(u32),
    Run(Run),
    Assert(Anchor),
    Jump(u32),
    /// Goes to `first`, leaving the choice of `second`.
    Split {
        first: u32,
        second: u32,
    },
    /// Records where a group begins.
    Open(u32),
    /// Records where a group ends.
    Close(u32),
    Backreference {
        group: u32,
        case: Case,
    },
    IfMatched {
        group: u32,
        otherwise: u32,
    },
    /// Begins a counted loop. Its register holds the turns so far, and the next register where the last optional turn
    /// began.
    ResetLoop(u32),
    /// Goes to `exit`, or to the `OptionalTurn` that follows it, or for a required turn to the `Turn` after that.
    Loop {
        register: u32,
        min: u32,
        max: u32,
        is_lazy: bool,
        exit: u32,
    },
    OptionalTurn(u32),
    Turn(u32),
    /// Notes the number of choices in a register, and the position in the next.
    Mark(u32),
    /// Forgets the choices made since a `Mark`.
    Cut {
        register: u32,
        rewinds: bool,
    },
    /// Steps back for a lookbehind, which ends before `resume`.
    Back {
        characters: u32,
        resume: u32,
    },
    Fail,
    Accept,
}

/// A repeat of a single character.
#[derive(Clone, Copy)]
pub struct Run {
    pub set: u32,
    pub min: u32,
    pub max: u32,
    pub greed: Greed,
}

pub struct Program {
    pub(super) instructions: Vec<Instruction>,
    /// For each instruction, what must come next in the text for it to get anywhere.
    pub(super) starts: Vec<Starts>,
    pub(super) literals: Vec<u8>,
    pub(super) sets: Vec<Set>,
    pub(super) scan: Scan,
    /// The registers begin with a start and an end for the whole match and for each group.
    pub(super) register_count: usize,
    /// No match has fewer bytes.
    pub(super) min_length: usize,
    pub group_count: usize,
    pub group_names: IndexMap<String, u32>,
    pub flags: u32,
    pub is_bytes: bool,
    /// The memory that it owns.
    pub bytes: usize,
}

impl Program {
    #[inline]
    pub fn group_named(&self, name: &str) -> Option<usize> {
        /// Comparing this many names is quicker than hashing one.
        const FEW_NAMES: usize = 12;
        let group = match self.group_names.len() {
            ..=FEW_NAMES => self.group_names.iter().find(|entry| entry.0 == name)?.1,
            _ => self.group_names.get(name)?,
        };
        Some(*group as usize)
    }

    pub(super) fn measure(&self) -> usize {
        const BYTES_PER_NAME: usize = 96;
        size_of::<Self>()
            + size_of_val(self.instructions.as_slice())
            + size_of_val(self.starts.as_slice())
            + 2 * self.literals.len()
            + self.sets.iter().map(Set::bytes).sum::<usize>()
            + self.group_names.keys().map(|name| BYTES_PER_NAME + name.len()).sum::<usize>()
    }
}
