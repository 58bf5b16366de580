//! Calls and returns, in full generality.

use std::sync::Arc;

use smallvec::SmallVec;

use super::arguments::Locals;
use super::{Frame, Resume, Scope};
use crate::eval::code::{CaptureFrom, Code, CodeKind, FunctionPart, Reg, WINDOW};
use crate::native::Kind;
use crate::object::Action;
use crate::prelude::*;
use crate::protocol::{Sink, Visit};
use crate::types::function::Function;
use crate::types::generator::Generator;
use crate::types::list::LIST;

impl Vm {
    /// Runs the body of a module. One with a top-level `await` gives a coroutine.
    pub fn run_module(&mut self, code: Arc<Code>, scope: Scope) -> Res {
        let code = self.adopt_code(code, scope);
        // Not through `alloc`: a run must be able to start, and free memory, when the heap is full.
        let function = self.heap.put(Function::new(code));
        self.call(function.into(), &[])
    }

    /// Calls a function whose frame needs only these arguments in order; `None` for any other. Nothing is allocated before
    /// they are in its registers, so they need no roots.
    #[inline]
    pub fn call_simply(&mut self, function: Id<Function>, arguments: &[Value]) -> Option<Res> {
        let (base, code) = (self.free_base(), self[function].code);
        let linked = self.codes.alive(code);
        let is_possible =
            self.meter.fuel > 0 && self.frames.len() < self.meter.depth_limit && base + WINDOW <= self.stack.len();
        if !is_possible || linked.simple_arity.map(usize::from) != Some(arguments.len()) {
            return None;
        }
        self.meter.fuel -= i64::from(linked.cost);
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

    /// [`pour`](Self::pour) for a generator.
    pub fn pour_generator(&mut self, id: Id<Generator>, sink: &mut Sink, visit: Visit<'_>) -> Res<bool> {
        self.root(id);
        let scope = self.scope();
        self.nested(|vm| {
            loop {
                let outer = vm.sink.replace((vm.frames.len(), *sink));
                let item = vm.next_of_generator(id);
                if let Some((_, used)) = std::mem::replace(&mut vm.sink, outer) {
                    sink.state = used.state;
                }
                let Some(item) = item? else { return Ok(true) };
                vm.root(item);
                if !visit(vm, &mut sink.state, item)? {
                    return Ok(false);
                }
                vm.release(scope);
            }
        })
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

    /// Pushes a frame for a call; or returns the generator that the call makes.
    fn enter(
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

    /// The call instructions. `names` is the constant that names the last arguments.
    pub(super) fn call_instruction(
        &mut self,
        dst: Reg,
        base: Reg,
        count: u8,
        is_method: bool,
        names: Option<u32>,
    ) -> Res<()> {
        if !is_method {
            // What an earlier call left in the receiver's slot must not stay alive.
            self.set_register(base + 1, Value::Unbound);
        }
        if let (None, ..4) = (names, count)
            && let Some((native, receiver)) = self.native_behind(base)
        {
            let mut arguments = [receiver; 4];
            arguments[1..]
                .iter_mut()
                .zip(self.registers(base + 2, count.into()))
                .for_each(|(slot, &value)| *slot = value.bound().unwrap_or_default());
            self.charge(1)?;
            let result =
                native.call(self, Args::new(&arguments[usize::from(!receiver.is_bound())..=usize::from(count)]))?;
            self.set_register(dst, result);
            return Ok(());
        }
        self.call_generally(dst, base, count, names)
    }

    /// The native that a call of the register amounts to, and its receiver if it has one.
    #[inline(always)]
    fn native_behind(&mut self, base: Reg) -> Option<(&'static Native, Value)> {
        let (callable, receiver) = (self.register(base), self.register(base + 1));
        match callable {
            Value::Native(native) => Some((native, receiver)),
            _ if receiver.is_bound() => None,
            Value::Type(class) if !class.has_attributes && class != &LIST => {
                Some((class.constructor.as_ref()?, receiver))
            }
            Value::Method(id) if let Value::Native(native) = self[id].function => Some((native, self[id].receiver)),
            _ => Some((self.native_call_method(callable)?, callable)),
        }
    }

    /// The `__call__` of an object such as a cached function, if it is written in Rust.
    #[inline(always)]
    fn native_call_method(&mut self, callable: Value) -> Option<&'static Native> {
        match matches!(callable, Value::Object(_) | Value::Instance(_))
            .then(|| self.special(callable, names::CALL))??
        {
            Value::Native(native) if native.kind == Kind::Method => Some(native),
            _ => None,
        }
    }

    #[inline(never)]
    fn call_generally(&mut self, dst: Reg, base: Reg, count: u8, names: Option<u32>) -> Res<()> {
        let window = self.registers(base, usize::from(count) + 2);
        let (callable, has_receiver) = (window[0], window[1].is_bound());
        // The spare slot in front lets a receiver be added without moving the arguments.
        let mut values = SmallVec::<[Value; 10]>::from_slice(&window[usize::from(!has_receiver)..]);
        let mut keywords = SmallVec::<[(StrId, Value); 4]>::new();
        if let Some(names) = names {
            let names = self.heap.sequence(self.linked().constants[names as usize]).unwrap_or_default();
            let positional = values.len() - names.len();
            keywords.extend(names.iter().zip(&values[positional..]).filter_map(|pair| match pair {
                (&Value::Str(name), &value) => Some((name, value)),
                _ => None,
            }));
            values.truncate(positional);
        }
        self.call_from_frame(dst, base, callable, &mut values, &keywords)
    }

    pub(super) fn call_spread(&mut self, dst: Reg, base: Reg) -> Res<()> {
        if self.is_generator(self.register(base + 1)) {
            let arguments = self.collect_with_placeholders(self.register(base + 1))?;
            self.set_register(base + 1, arguments);
            self.guard(self.current_op())?;
        }
        let (callable, iterable, keywords) = (self.register(base), self.register(base + 1), self.register(base + 2));
        if !self.is_iterable(iterable) {
            let (name, class) = (self.callable_name(callable)?, self.type_name(iterable));
            fail!(TypeError, "{name} argument after * must be an iterable, not {class}");
        }
        let mut values = SmallVec::<[Value; 10]>::from_elem(Value::Unbound, 1);
        match iterable {
            Value::Tuple(id) if self[id].len() < values.inline_size() => values.extend_from_slice(&self[id]),
            _ => values.extend(self.items(iterable)?),
        }
        let _hold = if values.len() > 256 { Some(self.hold(3 * size_of_val(&values[..]))?) } else { None };
        let keywords = match keywords {
            Value::Dict(dict) if !self[dict].is_empty() => self.keywords_of(dict)?,
            _ => Vec::new(),
        };
        self.call_from_frame(dst, base, callable, &mut values, &keywords)
    }

    /// The positional arguments are `values[1..]`. A function gets a frame; anything else is called on the spot.
    fn call_from_frame(
        &mut self,
        dst: Reg,
        base: Reg,
        callable: Value,
        values: &mut [Value],
        keywords: &[(StrId, Value)],
    ) -> Res<()> {
        let mut resume = Resume::Caller;
        let target = match callable {
            Value::Function(function) => Some((function, 1)),
            Value::Method(id) => match self[id].function {
                Value::Function(function) => {
                    values[0] = self[id].receiver;
                    Some((function, 0))
                }
                _ => None,
            },
            Value::Class(id) => match self.call_shortcut(id) {
                Action::Method(init) => {
                    values[0] = self.new_instance(callable, Value::Unbound)?;
                    resume = Resume::Constructor;
                    Some((init, 0))
                }
                _ => None,
            },
            _ => None,
        };
        let Some((function, first)) = target else {
            if let Some(native) = self.native_call_method(callable) {
                values[0] = callable;
                self.charge(1 + values.len() / 8)?;
                let result = native.call(self, Args { positional: values, keywords })?;
                self.set_register(dst, result);
                return Ok(());
            }
            let args = Args { positional: &values[1..], keywords };
            let result = match (callable, args.positional) {
                (Value::Tool(tool), _) => self.call_tool_from_frame(tool, args, dst)?,
                (Value::Type(class), &[source])
                    if class == &LIST && keywords.is_empty() && self.is_generator(source) =>
                {
                    self.collect_with_placeholders(source)?
                }
                _ => self.dispatch(callable, args)?,
            };
            self.set_register(dst, result);
            return Ok(());
        };
        let frame_base = self.frame().base as usize + usize::from(base) + 1;
        match self.enter(function, Args { positional: &values[first..], keywords }, frame_base, dst, resume)? {
            Some(generator) if resume == Resume::Constructor => self.check_init_result(generator)?,
            Some(generator) => self.set_register(dst, generator),
            None if resume == Resume::Constructor => self.stack[frame_base - 1] = values[0],
            None => {}
        }
        Ok(())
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

    pub(super) fn make_function(&mut self, index: u32) -> Res {
        let frame = *self.frame();
        let code = self.child_code(frame.code, index as usize);
        let mut function = Function::new(code);
        for capture in &self.codes[code].code().captures {
            let cell = match capture.from {
                CaptureFrom::Register(register) => self.register(register),
                CaptureFrom::Far(slot) => self[frame.far][slot as usize],
                CaptureFrom::Captured(index) => self[frame.function].captures[index as usize].into(),
            };
            let Value::Cell(cell) = cell else { return Err(super::frame::forged()) };
            function.captures.push(cell);
        }
        self.charge_items(function.captures.len())?;
        Ok(self.alloc(function)?.into())
    }

    pub(super) fn set_function_part(&mut self, function: Value, part: FunctionPart, value: Value) -> Res<()> {
        let Value::Function(id) = function else { return Err(super::frame::forged()) };
        let function = &mut self[id];
        match part {
            FunctionPart::Defaults => function.defaults = value,
            FunctionPart::KeywordDefaults => function.details_mut().keyword_defaults = value,
            FunctionPart::Annotate => function.details_mut().annotate = value,
            FunctionPart::TypeParameters => function.details_mut().type_parameters = value,
        }
        Ok(())
    }

    /// `module.name()`, as errors about `*` and `**` arguments show it.
    pub(super) fn callable_name(&mut self, callable: Value) -> Res<String> {
        let Some(name) = self.find_attr(callable, names::QUALNAME)? else {
            return Ok(self.to_text(callable)?.to_string());
        };
        let name = self.to_text(name)?;
        Ok(match self.find_attr(callable, names::MODULE)?.and_then(|module| self.as_text(module)) {
            Some(module) if &*module != "builtins" => format!("{module}.{name}()"),
            _ => format!("{name}()"),
        })
    }
}
