//! Runs a program against a text, keeping its choices on a stack of its own.

mod checks;

use super::program::{Instruction, Program, Run};
use super::repeat;
use super::tree::{Greed, UNBOUNDED};
use crate::eval::vm::Hold;
use crate::prelude::*;

/// Both ends of a group that took no part. Texts are shorter than this.
pub const UNSET: u32 = u32::MAX;

/// A step is about one instruction.
const STEPS_PER_OPERATION: usize = 12;
const STEPS_PER_PAYMENT: usize = 1024 * STEPS_PER_OPERATION;

/// A stack of this many frames is kept from one match to the next.
const KEPT_FRAMES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Match,
    FullMatch,
    Search,
}

/// Where to begin.
#[derive(Clone, Copy)]
pub struct Origin {
    pub first: usize,
    /// Whether to refuse an empty match there.
    pub must_advance: bool,
}

/// A choice that was left open, or an assignment to undo on the way back to one.
#[derive(Clone, Copy)]
enum Frame {
    Resume {
        target: u32,
        position: u32,
    },
    /// The greedy run before `target` can end earlier, though not before `floor`.
    GiveBack {
        target: u32,
        position: u32,
        floor: u32,
    },
    /// The lazy run before `target` can take up to `spare` more characters.
    TakeMore {
        target: u32,
        position: u32,
        spare: u32,
    },
    Restore {
        register: u32,
        value: u32,
        last_group: u32,
    },
}

/// The working memory of a match, and its result. It is meant to be used again.
#[derive(Clone, Default)]
pub struct Matcher {
    stack: Vec<Frame>,
    registers: Vec<u32>,
    /// The group that closed last, or zero.
    last_group: u32,
}

/// One call's view of a matcher. `WIDE` is whether the text has characters of several bytes.
struct Session<'a, const WIDE: bool> {
    vm: &'a mut Vm,
    program: &'a Program,
    text: &'a [u8],
    stack: &'a mut Vec<Frame>,
    registers: &'a mut [u32],
    last_group: u32,
    /// Not yet paid for.
    steps: usize,
    stack_hold: Option<Hold>,
}

impl Matcher {
    /// Returns whether it found a match. `is_wide` is false for bytes and for ASCII.
    pub fn find(
        &mut self,
        vm: &mut Vm,
        program: &Program,
        text: &[u8],
        is_wide: bool,
        origin: Origin,
        goal: Goal,
    ) -> Res<bool> {
        self.registers.resize(program.register_count, UNSET);
        let found = match is_wide {
            true => self.find_in::<true>(vm, program, text, origin, goal),
            false => self.find_in::<false>(vm, program, text, origin, goal),
        };
        if self.stack.capacity() > KEPT_FRAMES {
            self.stack = Vec::new();
        }
        found
    }

    fn find_in<const WIDE: bool>(
        &mut self,
        vm: &mut Vm,
        program: &Program,
        text: &[u8],
        origin: Origin,
        goal: Goal,
    ) -> Res<bool> {
        let (stack, registers) = (&mut self.stack, self.registers.as_mut_slice());
        let mut session =
            Session::<WIDE> { vm, program, text, stack, registers, last_group: 0, steps: 0, stack_hold: None };
        let found = session.find(origin, goal)?;
        session.pay()?;
        self.last_group = session.last_group;
        Ok(found)
    }

    /// After a match: the start and the end of the whole, and then of each group.
    #[inline]
    pub fn spans(&self, program: &Program) -> &[u32] {
        &self.registers[..2 * (program.group_count + 1)]
    }

    pub fn last_group(&self) -> u32 {
        self.last_group
    }

    pub fn bytes(&self) -> usize {
        self.stack.capacity() * size_of::<Frame>() + self.registers.capacity() * size_of::<u32>()
    }
}

impl<const WIDE: bool> Session<'_, WIDE> {
    fn pay(&mut self) -> Res<()> {
        self.vm.charge(std::mem::take(&mut self.steps) / STEPS_PER_OPERATION + 1)
    }

    #[inline(always)]
    fn pay_when_due(&mut self) -> Res<()> {
        if self.steps > STEPS_PER_PAYMENT { self.pay() } else { Ok(()) }
    }

    #[inline(always)]
    fn find(&mut self, Origin { first, must_advance }: Origin, goal: Goal) -> Res<bool> {
        let (program, text) = (self.program, self.text);
        let searches = goal == Goal::Search;
        let least_end = if goal == Goal::FullMatch { text.len() } else { first + usize::from(must_advance) };
        let mut start = first;
        loop {
            if searches {
                let Some(candidate) = program.candidate::<WIDE>(text, start, &mut self.steps) else { return Ok(false) };
                start = candidate;
            }
            if text.len().checked_sub(start).is_none_or(|rest| rest < program.min_length) {
                return Ok(false);
            }
            if self.attempt(start, least_end)? {
                return Ok(true);
            }
            if !searches {
                return Ok(false);
            }
            start = program.after_failure::<WIDE>(text, start, &mut self.steps);
        }
    }

    #[inline(always)]
    fn push(&mut self, frame: Frame) -> Res<()> {
        if self.stack.len() == self.stack.capacity() {
            self.grow_stack()?;
        }
        self.stack.push(frame);
        Ok(())
    }

    #[cold]
    fn grow_stack(&mut self) -> Res<()> {
        let length = self.stack.len();
        let capacity = (length + length / 2).max(32);
        if capacity >= UNSET as usize {
            fail!(MemoryError);
        }
        if capacity > KEPT_FRAMES {
            self.stack_hold = None;
            self.stack_hold = Some(self.vm.hold(capacity * size_of::<Frame>())?);
        }
        self.stack.reserve_exact(capacity - length);
        Ok(())
    }

    /// Sets a register, so that backtracking undoes it.
    #[inline(always)]
    fn assign(&mut self, register: u32, value: u32) -> Res<()> {
        let old = std::mem::replace(&mut self.registers[register as usize], value);
        if self.stack.is_empty() {
            return Ok(());
        }
        self.push(Frame::Restore { register, value: old, last_group: self.last_group })
    }

    /// Leaves the choice of `second` if it has a chance, and returns where to go.
    #[inline(always)]
    fn split(&mut self, first: usize, second: usize, position: usize) -> Res<usize> {
        if !self.program.starts[first].admits(self.text, position) {
            return Ok(second);
        }
        if self.program.starts[second].admits(self.text, position) {
            self.push(Frame::Resume { target: second as u32, position: position as u32 })?;
        }
        Ok(first)
    }

    /// Tries for a match that begins at `start` and does not end before `least_end`.
    #[inline(always)]
    fn attempt(&mut self, start: usize, least_end: usize) -> Res<bool> {
        let (program, text) = (self.program, self.text);
        self.stack.clear();
        self.registers[2..].fill(UNSET);
        self.last_group = 0;
        self.steps += 2 + self.registers.len() / 16;
        let (mut next, mut position) = (0, start);
        loop {
            let instruction = &program.instructions[next];
            next += 1;
            self.steps += 1;
            self.pay_when_due()?;
            let after = match *instruction {
                Instruction::Byte(byte) => (text.get(position) == Some(&byte)).then_some(position + 1),
                Instruction::Literal { start, end } => {
                    self.follows(&program.literals[start as usize..end as usize], position)
                }
                Instruction::One(set) => program.sets[set as usize].step::<WIDE>(text, position),
                Instruction::Run(ref run) => self.run(run, next, position)?,
                Instruction::Assert(anchor) => self.holds(anchor, position).then_some(position),
                Instruction::Jump(target) => {
                    next = target as usize;
                    continue;
                }
                Instruction::Split { first, second } => {
                    next = self.split(first as usize, second as usize, position)?;
                    continue;
                }
                Instruction::Open(group) => {
                    self.assign(2 * group, position as u32)?;
                    continue;
                }
                Instruction::Close(group) => {
                    self.assign(2 * group + 1, position as u32)?;
                    self.last_group = group;
                    continue;
                }
                Instruction::Accept if position >= least_end => {
                    self.registers[..2].copy_from_slice(&[start as u32, position as u32]);
                    return Ok(true);
                }
                Instruction::Accept | Instruction::Fail => None,
                _ => self.uncommon(instruction, next, position)?.map(|(target, after)| {
                    next = target;
                    after
                }),
            };
            match after {
                Some(after) => position = after,
                None => match self.backtrack() {
                    Some(choice) => (next, position) = choice,
                    None => return Ok(false),
                },
            }
        }
    }

    /// Gives the next instruction and position, or `None` to backtrack.
    #[inline(never)]
    fn uncommon(&mut self, instruction: &Instruction, next: usize, position: usize) -> Res<Option<(usize, usize)>> {
        match *instruction {
            Instruction::Backreference { group, case } => {
                return Ok(self.repeats_group(group, case, position).map(|after| (next, after)));
            }
            Instruction::IfMatched { group, otherwise } if self.group(group).is_none() => {
                return Ok(Some((otherwise as usize, position)));
            }
            Instruction::ResetLoop(register) => {
                self.assign(register, 0)?;
                self.assign(register + 1, UNSET)?;
            }
            Instruction::Loop { register, min, max, is_lazy, exit } => {
                let (turns, last_start) = (self.registers[register as usize], self.registers[register as usize + 1]);
                let target = match exit as usize {
                    _ if turns < min => next + 1,
                    exit if turns >= max || last_start as usize == position => exit,
                    exit if is_lazy => self.split(exit, next, position)?,
                    exit => self.split(next, exit, position)?,
                };
                return Ok(Some((target, position)));
            }
            Instruction::OptionalTurn(register) => self.assign(register + 1, position as u32)?,
            Instruction::Turn(register) => self.assign(register, self.registers[register as usize] + 1)?,
            // Nothing backtracks to between a mark and its cut once the cut is made, so these need no undoing.
            Instruction::Mark(register) => {
                self.registers[register as usize] = self.stack.len() as u32;
                self.registers[register as usize + 1] = position as u32;
            }
            Instruction::Cut { register, rewinds } => {
                self.cut(self.registers[register as usize] as usize);
                if rewinds {
                    return Ok(Some((next, self.registers[register as usize + 1] as usize)));
                }
            }
            Instruction::Back { characters, .. } => {
                return Ok(self.back(position, characters as usize).map(|before| (next, before)));
            }
            _ => {}
        }
        Ok(Some((next, position)))
    }

    /// Resumes the latest choice that still has a chance.
    #[inline(always)]
    fn backtrack(&mut self) -> Option<(usize, usize)> {
        let (program, text) = (self.program, self.text);
        loop {
            self.steps += 1;
            match self.stack.last_mut()? {
                &mut Frame::Resume { target, position } => {
                    self.stack.pop();
                    return Some((target as usize, position as usize));
                }
                &mut Frame::Restore { register, value, last_group } => {
                    self.registers[register as usize] = value;
                    self.last_group = last_group;
                }
                Frame::GiveBack { target, position, floor } => {
                    let (target, floor, end) = (*target as usize, *floor as usize, *position as usize);
                    if let Some(end) =
                        repeat::give_back::<WIDE>(&program.starts[target], text, floor, end, &mut self.steps)
                    {
                        *position = end as u32;
                        return Some((target, end));
                    }
                }
                Frame::TakeMore { target, position, spare } => {
                    let (target, so_far) = (*target as usize, (*position as usize, *spare));
                    if let Instruction::Run(run) = program.instructions[target - 1]
                        && let (set, next) = (&program.sets[run.set as usize], &program.starts[target])
                        && let Some((end, left)) = repeat::take_more::<WIDE>(set, next, text, so_far, &mut self.steps)
                    {
                        (*position, *spare) = (end as u32, left);
                        return Some((target, end));
                    }
                }
            }
            self.stack.pop();
        }
    }

    /// Matches a run whose successor is `next`.
    #[inline(always)]
    fn run(&mut self, run: &Run, next: usize, start: usize) -> Res<Option<usize>> {
        let (set, text) = (&self.program.sets[run.set as usize], self.text);
        let floor = match run.min {
            0 => Some(start),
            1 => set.step::<WIDE>(text, start),
            min => Some(repeat::take::<WIDE>(set, text, start, min, &mut self.steps))
                .and_then(|(end, count)| (count == min).then_some(end)),
        };
        let Some(floor) = floor else { return Ok(None) };
        let spare = if run.max == UNBOUNDED { UNBOUNDED } else { run.max - run.min };
        let end = match spare {
            _ if run.greed == Greed::Lazy => floor,
            0 => return Ok(Some(floor)),
            UNBOUNDED => repeat::take_all::<WIDE>(set, text, floor, &mut self.steps),
            _ => repeat::take::<WIDE>(set, text, floor, spare, &mut self.steps).0,
        };
        let (target, position) = (next as u32, end as u32);
        match run.greed {
            Greed::Lazy => self.push(Frame::TakeMore { target, position, spare })?,
            Greed::Greedy if end > floor => self.push(Frame::GiveBack { target, position, floor: floor as u32 })?,
            _ => return Ok(Some(end)),
        }
        Ok(self.program.starts[next].admits(text, end).then_some(end))
    }

    /// Drops the choices above `height`. What was assigned there must still be undone for the choices below.
    fn cut(&mut self, height: usize) {
        let mut kept = height;
        for index in height..self.stack.len() {
            if height > 0 && matches!(self.stack[index], Frame::Restore { .. }) {
                self.stack[kept] = self.stack[index];
                kept += 1;
            }
        }
        self.steps += self.stack.len().saturating_sub(height);
        self.stack.truncate(kept);
    }
}
