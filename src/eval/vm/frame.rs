//! Call frames. They live on the heap, so a script's recursion uses no native stack.

use super::Linked;
use crate::builtins::function::Function;
use crate::builtins::traceback::{Location, Traceback};
use crate::eval::code::{Op, Reg, Site, WINDOW};
use crate::prelude::*;

/// What happens when a frame returns or yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resume {
    /// The value goes to the caller's `result` register.
    Caller,
    /// The frame is an `__init__`; the instance is what goes to the caller.
    Constructor,
    /// The frame is a generator that a `for` loop is stepping.
    Loop,
    /// The frame is a generator that `yield from` or `await` is driving.
    Delegator,
    /// The value goes to the native that started the frame.
    Native,
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub code: Id<Linked>,
    pub function: Id<Function>,
    /// The locals that do not fit the window, if there are any.
    pub far: ListId,
    /// The stack index of register 0. The slot before it holds the frame's generator, or a constructor's instance.
    pub base: u32,
    /// The index of the instruction after the one that is running.
    pub pc: u32,
    pub result: Reg,
    pub resume: Resume,
}

impl Frame {
    #[inline(always)]
    pub fn new(code: Id<Linked>, function: Id<Function>, base: usize, result: Reg, resume: Resume) -> Self {
        Self { code, function, far: Id::DANGLING, base: base as u32, pc: 0, result, resume }
    }

    pub fn trace(&self, code: &Linked, stack: &[Value], tracer: &mut Tracer) {
        tracer.code(self.code);
        tracer.values(&[self.function.into(), self.far.into()]);
        let base = self.base as usize;
        tracer.values(&stack[base - 1..base + code.live_registers(self.pc)]);
    }
}

/// For a register that lacks what the compiler put there, as that of a generator from a forged checkpoint may.
#[cold]
pub(super) fn forged() -> Raise {
    error!(SystemError, "this generator was restored with values that do not fit its code")
}

impl Vm {
    #[inline]
    pub(super) fn frame(&self) -> &Frame {
        self.frames.last().expect("an instruction is running")
    }

    #[inline]
    pub(super) fn frame_mut(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("an instruction is running")
    }

    #[inline]
    pub(super) fn linked(&self) -> &Linked {
        self.codes.alive(self.frame().code)
    }

    #[inline(always)]
    pub(super) fn register(&self, register: Reg) -> Value {
        self.stack[self.frame().base as usize + usize::from(register)]
    }

    #[inline]
    pub(super) fn registers(&self, first: Reg, count: usize) -> &[Value] {
        &self.stack[self.frame().base as usize + usize::from(first)..][..count]
    }

    #[inline]
    pub(super) fn set_register(&mut self, register: Reg, value: Value) {
        let index = self.frame().base as usize + usize::from(register);
        self.stack[index] = value;
    }

    /// The instruction that the top frame is running.
    #[inline]
    pub(super) fn current_op(&self) -> Op {
        self.linked().ops[self.frame().pc as usize - 1]
    }

    pub(super) fn site_of(&self, frame: &Frame) -> &Site {
        &self.codes[frame.code].code().sites[(frame.pc as usize).saturating_sub(1)]
    }

    /// Where a frame is, unless it runs library code.
    pub(super) fn location_of(&self, frame: &Frame) -> Option<Location> {
        let linked = &self.codes[frame.code];
        let is_hidden = linked.is_library || matches!(linked.scope, super::Scope::Generated(_));
        (!is_hidden).then(|| Location::new(linked.code(), self.site_of(frame).span))
    }

    /// Where the script's frames are, outermost first.
    pub fn script_stack(&self) -> impl DoubleEndedIterator<Item = Location> {
        self.frames.iter().filter_map(|frame| self.location_of(frame))
    }

    /// A traceback entry for each frame that is not the library's, outermost first, with the frame's position.
    pub fn frame_entries(&self) -> impl Iterator<Item = (usize, Traceback)> {
        self.frames.iter().enumerate().filter_map(|(position, frame)| {
            let (location, function) = (self.location_of(frame)?, frame.function.into());
            Some((position, Traceback { location, next: Value::None, function }))
        })
    }

    pub fn in_library(&self) -> bool {
        self.frames.last().is_some_and(|frame| self.codes[frame.code].is_library)
    }

    /// The base for a frame that shares no register with the top one.
    #[inline]
    pub(super) fn free_base(&self) -> usize {
        let used = |frame: &Frame| frame.base as usize + usize::from(self.codes.alive(frame.code).register_count);
        self.frames.last().map_or(0, used) + 1
    }

    /// Checks the depth, and makes room for a window at `base` and one above it.
    #[inline]
    pub(super) fn prepare_frame(&mut self, base: usize) -> Res<()> {
        if self.frames.len() >= self.meter.depth_limit {
            return Err(self.too_deep());
        }
        if base + 2 * WINDOW > self.stack.len() { self.grow_stack(base) } else { Ok(()) }
    }

    #[cold]
    fn grow_stack(&mut self, base: usize) -> Res<()> {
        const SPARE: usize = 32;
        let length = base + base / 2 + 2 * WINDOW + SPARE;
        if u32::try_from(length).is_err() {
            return Err(self.too_deep());
        }
        // The first window is not refused, so that a run can start when memory is full.
        if !self.frames.is_empty() {
            self.grow((length - self.stack.len()) * size_of::<Value>())?;
        }
        self.stack.reserve_exact(length - self.stack.len());
        self.stack.resize(length, Value::Unbound);
        Ok(())
    }
}
