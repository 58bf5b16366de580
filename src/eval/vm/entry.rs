//! Entering and leaving the frames of functions.

use std::sync::Arc;

use super::arguments::Locals;
use super::{Frame, Resume, Scope};
use crate::builtins::function::Function;
use crate::builtins::generator::Generator;
use crate::eval::code::{Code, CodeKind, Reg, WINDOW};
use crate::prelude::*;

impl Vm {
    /// Runs the body of a module. One with a top-level `await` gives a coroutine.
    pub fn run_module(&mut self, code: Arc<Code>, scope: Scope) -> Res {
        self.run_mapped(code, scope, Value::Unbound)
    }

    /// Calls a function whose frame needs only these arguments in order; `None` for any other. Nothing is allocated before
    /// they are in its registers, so they need no roots.
    #[inline]
    pub fn call_simply(&mut self, function: Id<Function>, arguments: &[Value]) -> Option<Res> {
        let (base, code) = (self.free_base(), self[function].code);
        let linked = self.codes.alive(code);
        let is_possible =
            self.meter.fuel > 0 && self.frames.len() < self.meter.depth_limit && base + WINDOW <= self.stack.len();
        if !is_possible || self.forgoes_shortcuts || linked.simple_arity.map(usize::from) != Some(arguments.len()) {
            return None;
        }
        self.meter.fuel -= i64::from(linked.cost);
        // The slot before the frame, and the locals after the parameters, become unbound.
        for (position, local) in self.stack[base - 1..base + usize::from(linked.local_count)].iter_mut().enumerate() {
            *local = arguments.get(position.wrapping_sub(1)).copied().unwrap_or_default();
        }
        let (scope, frame) = (self.scope(), Frame::new(code, function, base, 0, Resume::Native));
        let result = self.nested(|vm| {
            vm.frames.push(frame);
            vm.execute()
        });
        Some(result.inspect(|&value| {
            self.release(scope);
            self.root(value);
        }))
    }

    /// Calls a function from native code.
    pub fn run_function(&mut self, function: Id<Function>, args: Args<'_>) -> Res {
        let base = self.free_base();
        match self.enter(function, args, base, 0, Resume::Native)? {
            Some(generator) => Ok(generator),
            None => {
                self.stack[base - 1] = Value::Unbound;
                self.execute()
            }
        }
    }

    /// Calls a getter or a special method in a frame of its own, with arguments that the caller's frame holds.
    pub(super) fn call_in_frame(&mut self, dst: Reg, function: Id<Function>, arguments: &[Value]) -> Res<()> {
        self.root(function);
        let base = self.free_base();
        match self.enter(function, Args::new(arguments), base, dst, Resume::Caller)? {
            Some(generator) => self.set_register(dst, generator),
            None => self.stack[base - 1] = Value::Unbound,
        }
        Ok(())
    }

    /// Pushes a frame for a call; or returns the generator that the call makes.
    pub(super) fn enter(
        &mut self,
        function: Id<Function>,
        args: Args<'_>,
        base: usize,
        result: Reg,
        resume: Resume,
    ) -> Res<Option<Value>> {
        let code = self[function].code;
        self.link(code)?;
        self.charge(self.codes[code].cost as usize)?;
        self.prepare_frame(base)?;
        let mut frame = Frame::new(code, function, base, result, resume);
        let linked = &self.codes[code];
        if linked.simple_arity.map(usize::from) == Some(args.positional.len()) && args.keywords.is_empty() {
            let (parameters, others) =
                self.stack[base..][..usize::from(linked.local_count)].split_at_mut(args.positional.len());
            parameters.copy_from_slice(args.positional);
            others.fill(Value::Unbound);
            self.frames.push(frame);
            return Ok(None);
        }
        let (kind, far_count) = (linked.code().kind, linked.code().far_locals.len());
        let mut locals = Locals::new();
        self.bind_arguments(function, args, &mut locals)?;
        if far_count > 0 {
            self.charge_items(far_count)?;
            frame.far = self.alloc(vec![Value::Unbound; far_count])?;
        }
        if kind != CodeKind::Plain {
            let mut registers = Vec::with_capacity(usize::from(self.codes[code].register_count));
            registers.extend_from_slice(&locals);
            let generator = self.alloc(Generator::new(kind, frame, registers))?.into();
            if self.codes[code].may_need_closing {
                self.finalizers.watch(generator);
            }
            return Ok(Some(generator));
        }
        self.stack[base..][..locals.len()].copy_from_slice(&locals);
        self.frames.push(frame);
        Ok(None)
    }

    /// Pops the top frame. Returns the value if it is for a native, and else unbound.
    pub(super) fn return_from_frame(&mut self, value: Value) -> Res {
        let frame = self.pop_finished_frame();
        match frame.resume {
            Resume::Native => return Ok(value),
            Resume::Caller | Resume::Delegator => self.set_register(frame.result, value),
            Resume::Constructor => {
                self.check_init_result(value)?;
                self.set_register(frame.result, self.stack[frame.base as usize - 1]);
            }
            Resume::Loop => {}
        }
        Ok(Value::Unbound)
    }

    /// Pops a frame that will not run again.
    pub(super) fn pop_finished_frame(&mut self) -> Frame {
        let frame = self.frames.pop().expect("an instruction is running");
        if let Some(generator) = self.generator_of(&frame) {
            self[generator].finish();
        }
        frame
    }
}
