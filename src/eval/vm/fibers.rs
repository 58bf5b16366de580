//! Calls that can be set aside at any depth and taken up again. The library's threads are made of them.
//!
//! Frames live on the heap, so a fiber is a copy of some. A native has its state on the real stack, and so no fiber can
//! be set aside while one is between its frames.

use super::{Frame, ToolKind};
use crate::builtins::function::Function;
use crate::eval::code::{Op, Reg};
use crate::prelude::*;
use crate::runtime::heap::ToolId;
use crate::runtime::raise::Stop;

/// Frames that have been set aside. Their bases count from the start of `registers`.
#[derive(Clone, Default)]
pub struct Fiber {
    frames: Vec<Frame>,
    registers: Vec<Value>,
}

static FIBER: Type = Type::new("fiber");

impl Object for Fiber {
    fn class(&self) -> &'static Type {
        &FIBER
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&self.registers);
        for frame in &self.frames {
            tracer.code(frame.code);
            tracer.values(&[frame.function.into(), frame.far.into()]);
        }
    }

    fn extra_bytes(&self) -> usize {
        size_of_val(&self.frames[..]) + size_of_val(&self.registers[..])
    }
}

/// What a native has asked for by failing.
#[derive(Clone, Copy)]
enum Request {
    Suspension,
    /// Call this function, in a frame, in place of the native.
    Call(Id<Function>, Value),
}

#[derive(Clone, Copy, Default)]
pub struct Fibers {
    /// The depth of native calls at which the innermost fiber's instructions run.
    depth: Option<usize>,
    /// How many frames are beneath the innermost fiber's, and so belong to other threads.
    pub(super) floor: usize,
    request: Option<Request>,
}

impl Vm {
    /// Whether a fiber's own instruction is running, with no native between it and the fiber's start.
    #[inline]
    pub fn can_suspend(&self) -> bool {
        self.fibers.depth == Some(self.meter.native_depth)
    }

    /// The error by which a native, which an instruction has called, sets its fiber aside.
    pub fn suspension(&mut self) -> Raise {
        if !self.can_suspend() {
            return error!(RuntimeError, "there is no fiber to set aside");
        }
        self.fibers.request = Some(Request::Suspension);
        Stop::Host.into()
    }

    /// Sleeps while other threads run, if there are any.
    pub fn sleep_among_threads(&mut self, seconds: f64) -> Res<()> {
        if self.loaded("_threads").is_none() {
            return self.sleep(seconds);
        }
        if self.can_hand_over() {
            return Err(self.hand_over("_threads", "sleep", seconds.into()));
        }
        self.call_library("_threads", "sleep", &[seconds.into()]).map(drop)
    }

    /// Whether the running native was called by a fiber's own instruction, and so may [hand over](Self::hand_over).
    #[inline]
    pub fn can_hand_over(&self) -> bool {
        self.can_suspend() && self.result_register().is_some()
    }

    /// The error by which a native has a function of the library called in its place. That function gets a frame of the
    /// fiber's, and so the fiber can be set aside inside it.
    #[cold]
    pub fn hand_over(&mut self, module: &str, function: &str, argument: Value) -> Raise {
        self.root(argument);
        match self.import_member(module, function).and_then(|function| Id::from_arg(self, function)) {
            Ok(function) => {
                self.fibers.request = Some(Request::Call(function, argument));
                Stop::Host.into()
            }
            Err(raise) => raise,
        }
    }

    /// The function that a fiber calls a tool through, if other fibers may run meanwhile.
    pub(super) fn tool_caller_of_fiber(&mut self, tool: ToolId) -> Res<Option<Id<Function>>> {
        let kind = self.tool_kind(self.name_text(tool.name()));
        let Some(ToolKind::Function { is_parallel: true, is_async }) = kind else { return Ok(None) };
        if self.parallel.event_loop.is_bound() || is_async && self.is_awaiting()? {
            return Ok(None);
        }
        let caller = self.import_member("_threads", "call_tool")?;
        Id::from_arg(self, caller).map(Some)
    }

    fn result_register(&self) -> Option<Reg> {
        match self.current_op() {
            Op::Call { dst, .. } | Op::CallMethod { dst, .. } | Op::CallSpread { dst, .. } => Some(dst),
            Op::CallKeywords { dst, .. } | Op::CallMethodKeywords { dst, .. } => Some(dst),
            _ => None,
        }
    }

    /// Takes an instruction's failure, and carries out the request behind it or else looks for a handler.
    pub(super) fn handle_failure(&mut self, raise: Raise, depth: usize) -> Res<()> {
        match self.fibers.request {
            None => self.unwind(raise, depth),
            Some(Request::Suspension) => Err(raise),
            Some(Request::Call(function, argument)) => {
                self.fibers.request = None;
                let result = self.result_register().unwrap_or_default();
                self.call_in_frame(result, function, &[argument]).or_else(|raise| self.unwind(raise, depth))
            }
        }
    }

    /// Runs a function of one argument as a fiber. Gives the fiber if it is set aside, and None once it has returned.
    pub fn start_fiber(&mut self, function: Id<Function>, argument: Value) -> Res<Option<Ref<Fiber>>> {
        self.run_fiber(|vm| vm.run_function(function, Args::new(&[argument])))
    }

    /// The same for one that has been set aside. The native that asked for that returns None.
    pub fn resume_fiber(&mut self, fiber: Ref<Fiber>) -> Res<Option<Ref<Fiber>>> {
        let (start, depth, length) = (self.free_base() - 1, self.frames.len(), self[fiber].registers.len());
        if self[fiber].frames.is_empty() {
            fail!(RuntimeError, "this fiber has already been resumed");
        }
        self.charge_items(length)?;
        self.prepare_frame(start + length)?;
        let Fiber { frames, registers } = std::mem::take(&mut self[fiber]);
        self.stack[start..start + length].copy_from_slice(&registers);
        self.run_fiber(|vm| {
            vm.frames.extend(frames.into_iter().map(|frame| Frame { base: frame.base + start as u32, ..frame }));
            vm.set_register(vm.result_register().unwrap_or_default(), Value::None);
            vm.execute_above(depth + 1)
        })
    }

    fn run_fiber(&mut self, run: impl FnOnce(&mut Self) -> Res) -> Res<Option<Ref<Fiber>>> {
        let (outer, depth) = (self.fibers, self.frames.len());
        let outcome = self.nested(|vm| {
            (vm.fibers.depth, vm.fibers.floor) = (Some(vm.meter.native_depth), depth);
            run(vm)
        });
        (self.fibers.depth, self.fibers.floor) = (outer.depth, outer.floor);
        if self.fibers.request.take().is_none() {
            return outcome.map(|_| None);
        }
        // Nothing may be allocated between taking the frames off the stack and putting them in the object.
        let fiber = self.new_object(Fiber::default());
        let taken = self.take_frames(depth);
        let (fiber, bytes) = (fiber?, taken.extra_bytes());
        self[fiber] = taken;
        self.grow(bytes).map(|()| Some(fiber))
    }

    fn take_frames(&mut self, depth: usize) -> Fiber {
        let (end, mut frames) = (self.free_base(), self.frames.split_off(depth));
        let start = frames.first().map_or(end, |frame| frame.base as usize - 1);
        let mut registers = vec![Value::Unbound; end - start];
        for frame in &mut frames {
            let first = frame.base as usize - 1;
            let live = &self.stack[first..=first + self.codes[frame.code].live_registers(frame.pc)];
            registers.resize(registers.len().max(first - start + live.len()), Value::Unbound);
            registers[first - start..][..live.len()].copy_from_slice(live);
            frame.base -= start as u32;
        }
        Fiber { frames, registers }
    }

    /// Has the library's threads forget an earlier run, or come to their ends, if there are any.
    pub(super) fn tell_threads(&mut self, function: &str) -> Res<()> {
        self.loaded("_threads").map_or(Ok(()), |_| self.call_library("_threads", function, &[]).map(drop))
    }
}
