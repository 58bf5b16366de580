//! Decides, for each instruction, whether it can run while tool calls are outstanding.
//!
//! The rule is an allowlist: an instruction that is not known to be harmless settles first.

use super::rollback::Write;
use crate::builtins::dict;
use crate::builtins::generator::State;
use crate::eval::code::{CodeKind, Intrinsic, Op, Reg, Site};
use crate::eval::vm::quick::Exit;
use crate::eval::vm::{Frame, Resume};
use crate::prelude::*;
use crate::runtime::object::{Action, Layout};
use crate::security::Effort;

/// Whether the hot loop must leave it to the guard: it could look at a placeholder, store one out of sight, or pass one
/// to a native or into a `try`.
#[inline(always)]
pub fn is_guarded(op: Op) -> bool {
    use Op::*;
    match op {
        // It looks at a value as it is.
        Is { .. } | JumpIfNone { .. } | Settle | Return { .. } | ReturnNone | Yield { .. } => true,
        // It stores one.
        StoreGlobal { .. }
        | StoreCell { .. }
        | StoreCaptured { .. }
        | SetAttr { .. }
        | SetItem { .. }
        | ListAppend { .. }
        | SetAdd { .. }
        | DeleteItem { .. } => true,
        // It passes one on.
        Call { .. } | CallMethod { .. } | CallKeywords { .. } | CallMethodKeywords { .. } | CallSpread { .. } => true,
        // The hot loop moves a placeholder without looking, or gives up on one by itself.
        Move { .. }
        | LoadNone { .. }
        | LoadBool { .. }
        | LoadInt { .. }
        | LoadConst { .. }
        | Clear { .. }
        | CheckBound { .. }
        | LoadFar { .. }
        | StoreFar { .. }
        | LoadGlobal { .. }
        | DeleteGlobal { .. }
        | LoadMapped { .. }
        | StoreMapped { .. }
        | DeleteMapped { .. }
        | Refuse { .. }
        | MakeCell { .. }
        | LoadCell { .. }
        | LoadCaptured { .. }
        | LoadName { .. }
        | StoreName { .. }
        | DeleteName { .. }
        | Add { .. }
        | Sub { .. }
        | Mul { .. }
        | Div { .. }
        | FloorDiv { .. }
        | Mod { .. }
        | AddInt { .. }
        | SubInt { .. }
        | MulInt { .. }
        | FloorDivInt { .. }
        | ModInt { .. }
        | Binary { .. }
        | Unary { .. }
        | Not { .. }
        | Compare { .. }
        | Contains { .. }
        | Jump { .. }
        | JumpIf { .. }
        | JumpIfBound { .. }
        | JumpIfCompare { .. }
        | JumpIfCompareInt { .. }
        | JumpIfContains { .. }
        | Loop { .. }
        | WhileLoop { .. }
        | ForPrepare { .. }
        | ForLoop { .. }
        | ForLoopPair { .. }
        | Charge { .. }
        | GetIter { .. }
        | GetAttr { .. }
        | DeleteAttr { .. }
        | GetItem { .. }
        | GetItemConst { .. }
        | GetSlice { .. }
        | BuildTuple { .. }
        | BuildList { .. }
        | BuildSet { .. }
        | BuildDict { .. }
        | BuildRecord { .. }
        | BuildSlice { .. }
        | Unpack { .. }
        | Format { .. }
        | FormatWithSpec { .. }
        | BuildString { .. }
        | LoadMethod { .. }
        | LoadSuperMethod { .. }
        | MakeFunction { .. }
        | SetFunctionPart { .. }
        | Delegate { .. }
        | Raise { .. }
        | RaiseFrom { .. }
        | RaiseActive
        | Reraise { .. }
        | JumpIfNoMatch { .. }
        | Intrinsic { .. } => false,
    }
}

impl Vm {
    /// Runs up to and including the next instruction that needs [`step`](Self::step), while calls are outstanding.
    #[cold]
    pub(in crate::eval::vm) fn run_carefully(&mut self) -> Res {
        let Exit::Step = self.run_quickly::<true>() else { unreachable!("a careful frame leaves through `step`") };
        let op = self.current_op();
        self.meter.effort.count(Effort::STEP);
        self.guard(op)?;
        let depth = self.frames.len();
        let result = self.step(op)?;
        if let Op::BuildTuple { dst, .. }
        | Op::BuildList { dst, .. }
        | Op::BuildDict { dst, .. }
        | Op::BuildRecord { dst, .. }
        | Op::GetSlice { dst, .. }
        | Op::MakeCell { reg: dst } = op
            && self.frames.len() == depth
            && self.parallel.is_careful()
        {
            self.parallel.writes.push(Write::Holder(self.register(dst)));
        }
        Ok(result)
    }

    /// Settles unless the instruction is harmless.
    pub(in crate::eval::vm) fn guard(&mut self, op: Op) -> Res<()> {
        let has_room = self.parallel.can_log() && self.heap.bytes < self.parallel.heap_ceiling;
        if !self.parallel.is_careful() || has_room && self.is_harmless(op) { Ok(()) } else { self.settle() }
    }

    /// Logs the write that a harmless instruction is about to make.
    fn is_harmless(&mut self, op: Op) -> bool {
        match op {
            Op::LoadGlobal { .. } | Op::LoadFar { .. } | Op::MakeCell { .. } | Op::MakeFunction { .. } => true,
            Op::BuildTuple { .. } | Op::BuildList { .. } | Op::BuildRecord { .. } | Op::BuildString { .. } => true,
            // Only the script's own variables are rolled back.
            Op::LoadMapped { .. } | Op::StoreMapped { .. } | Op::DeleteMapped { .. } => false,
            Op::StoreGlobal { .. } => self.linked().scope == crate::eval::vm::Scope::Module(crate::eval::vm::MAIN),
            Op::Loop { .. } | Op::WhileLoop { .. } | Op::Charge { .. } => true,
            Op::BuildDict { first, count, .. } => (0..count).all(|pair| self.are_inert(&[first + 2 * pair])),
            Op::Is { left, right, .. } => !self.is_placeholder(left) && !self.is_placeholder(right),
            Op::JumpIfNone { src, .. } => !self.is_placeholder(src),

            Op::Add { left, right, in_place, .. }
            | Op::Mul { left, right, in_place, .. }
            | Op::Sub { left, right, in_place, .. }
            | Op::Binary { left, right, in_place, .. } => {
                // A change in place could not be undone.
                let is_mutable = !matches!(self.register(left), Value::Str(_) | Value::Tuple(_) | Value::BigInt(_))
                    && self.register(left).is_on_heap();
                !(in_place && is_mutable) && self.are_inert(&[left, right])
            }
            Op::Div { left, right, .. } | Op::FloorDiv { left, right, .. } | Op::Mod { left, right, .. } => {
                self.are_inert(&[left, right])
            }
            Op::Compare { left, right, .. } | Op::JumpIfCompare { left, right, .. } => self.are_inert(&[left, right]),
            Op::Contains { item, container, .. } | Op::JumpIfContains { item, container, .. } => {
                self.are_inert(&[item, container])
            }
            Op::GetItem { object, key, .. } => self.are_inert(&[object, key]),
            Op::GetItemConst { object, .. } => self.are_inert(&[object]),
            Op::FormatWithSpec { src, .. }
            | Op::Format { src, .. }
            | Op::Unary { src, .. }
            | Op::Not { src, .. }
            | Op::JumpIf { src, .. } => self.are_inert(&[src]),
            Op::AddInt { left, .. }
            | Op::SubInt { left, .. }
            | Op::FloorDivInt { left, .. }
            | Op::ModInt { left, .. }
            | Op::JumpIfCompareInt { left, .. } => self.are_inert(&[left]),
            Op::MulInt { left, in_place, .. } => !in_place && self.are_inert(&[left]),
            Op::Unpack { src, .. } => self.are_inert(&[src]),
            Op::GetSlice { object, bounds, .. } => {
                self.are_inert(&[bounds, bounds + 1, bounds + 2])
                    && (self.heap.sequence(self.register(object)).is_some() || self.are_inert(&[object]))
            }
            Op::BuildSet { first, count, .. } => (first..first + count).all(|item| self.are_inert(&[item])),

            Op::GetIter { src: state, .. } | Op::ForPrepare { state } => {
                matches!(self.register(state), Value::List(_) | Value::Generator(_)) || self.are_inert(&[state])
            }
            Op::ForLoop { state, .. } if matches!(self.register(state), Value::List(_) | Value::Tuple(_)) => true,
            Op::ForLoop { state, .. } | Op::ForLoopPair { state, .. } => match self.register(state) {
                generator @ Value::Generator(_) => self.can_resume(generator),
                _ => self.are_inert(&[state]),
            },

            Op::GetAttr { object, name, .. } | Op::LoadMethod { object, name, .. } => match self.register(object) {
                _ if self.is_placeholder(object) => false,
                object @ (Value::Instance(_) | Value::Class(_)) => {
                    !matches!(self.read_shortcut(object, Name(name)), Action::General)
                }
                Value::List(_) | Value::Dict(_) | Value::Module(_) | Value::Tool(_) | Value::Type(_) => true,
                _ => self.are_inert(&[object]),
            },
            Op::StoreCell { cell, .. } => {
                matches!(self.register(cell), Value::Cell(cell) if self.log(Write::Cell { cell, old: self[cell].0 }))
            }
            Op::StoreCaptured { index, .. } => {
                let cell = self[self.frame().function].captures[index as usize];
                self.log(Write::Cell { cell, old: self[cell].0 })
            }
            Op::ListAppend { list, .. } => self.log_append(self.register(list)),
            Op::SetItem { object, key, .. } => self.log_item(self.register(object), self.register(key)),
            Op::SetAttr { object, name, .. } => self.log_attribute(self.register(object), Name(name)),

            Op::Call { base, count, .. } | Op::CallMethod { base, count, .. }
                if let Some(adopter) = self.adopter(self.register(base)) =>
            {
                self.adopt_arguments(adopter, base, count, None)
            }
            Op::CallKeywords { base, count, names, .. } | Op::CallMethodKeywords { base, count, names, .. }
                if let Some(adopter) = self.adopter(self.register(base)) =>
            {
                self.adopt_arguments(adopter, base, count, Some(names))
            }
            Op::Call { base, count, .. } | Op::CallKeywords { base, count, .. } => {
                self.is_harmless_call(base, base + 2, count)
            }
            Op::CallMethod { base, count, .. } | Op::CallMethodKeywords { base, count, .. } => {
                let receivers = u8::from(self.register(base + 1).is_bound());
                self.is_harmless_call(base, base + 2 - receivers, count + receivers)
            }
            // The arguments are looked at again once they are a list.
            Op::CallSpread { base, .. } if self.is_generator(self.register(base + 1)) => {
                self.can_resume(self.register(base + 1))
            }
            Op::CallSpread { base, .. } if let Some(adopter) = self.adopter(self.register(base)) => {
                self.adopt_spread(adopter, base)
            }
            Op::CallSpread { base, .. } => {
                matches!(self.register(base), Value::Tool(_)) && self.are_inert(&[base + 1, base + 2])
            }
            Op::Intrinsic { which, first, .. } => self.is_harmless_intrinsic(which, first),

            Op::Return { .. } | Op::ReturnNone => self.can_leave(),
            Op::Yield { src, .. } => {
                let generator = self.generator_of(self.frame()).expect("only generators yield");
                (!self.is_unpacked_by_loop() || self.heap.sequence(self.register(src)).is_some())
                    && self.is_outside_try(self.frame())
                    && self.can_leave()
                    && self.parallel.save_generator(&self.heap, generator)
            }
            _ => false,
        }
    }

    fn is_harmless_intrinsic(&mut self, which: Intrinsic, first: Reg) -> bool {
        match which {
            Intrinsic::Awaitable => {
                if self.parallel.event_loop.is_bound()
                    && self.parallel.outstanding.len() == 1
                    && self.is_placeholder(first)
                {
                    self.adopt(&[self.register(first)]);
                }
                !self.parallel.is_careful()
            }
            Intrinsic::ListExtend => match self.register(first + 1) {
                source @ Value::Generator(_) => self.can_resume(source),
                source => self.heap.sequence(source).is_some() && self.log_append(self.register(first)),
            },
            Intrinsic::KeywordsMerge => self.are_inert(&[first + 1, first + 2]),
            _ => false,
        }
    }

    fn is_harmless_call(&mut self, base: Reg, first: Reg, count: u8) -> bool {
        let callee = self.register(base);
        let function = match callee {
            Value::Method(id) => self[id].function,
            Value::Class(id) => match self.call_shortcut(id) {
                Action::Method(init) => init.into(),
                _ => return false,
            },
            _ => callee,
        };
        let are_inert = |vm: &mut Self| (first..first + count).all(|argument| vm.are_inert(&[argument]));
        match function {
            Value::Function(id) => {
                let code = self.codes[self[id].code].code();
                let moves_arguments =
                    code.kind == CodeKind::Plain && code.parameters.total() == code.parameters.named();
                moves_arguments || (first..first + count).all(|argument| !self.is_placeholder(argument))
            }
            Value::Native(native) if callee == function && native.known == Some(Known::ListAppend) => {
                self.log_append(self.register(first))
            }
            Value::Type(class)
                if class == &crate::builtins::list::LIST && count == 1 && self.is_generator(self.register(first)) =>
            {
                self.can_resume(self.register(first))
            }
            Value::Native(native) if callee == function && self.library.is_pure(native) => {
                self.is_shallow(native, self.registers(first, count.into())) || are_inert(self)
            }
            Value::Type(class) => callee == function && class.is_inert && are_inert(self),
            Value::Tool(_) => callee == function && are_inert(self),
            _ => false,
        }
    }

    /// Returns true, as do the other `log` functions if the write can be undone.
    fn log(&mut self, write: Write) -> bool {
        self.parallel.writes.push(write);
        true
    }

    fn log_append(&mut self, target: Value) -> bool {
        matches!(target, Value::List(list) if self.log(Write::Append { list, length: self[list].len() }))
    }

    fn log_item(&mut self, target: Value, key: Value) -> bool {
        match (target, key) {
            (Value::List(list), Value::Int(index @ 0..)) => {
                let index = index as usize;
                self[list].get(index).copied().is_some_and(|old| self.log(Write::Item { list, index, old }))
            }
            (Value::Dict(dict), _) => dict::quick_get(&self.heap, dict, key)
                .filter(|old| old.is_bound() || !self[dict].is_about_to_compact())
                .is_some_and(|old| self.log(Write::Entry { dict, key, old })),
            _ => false,
        }
    }

    fn log_attribute(&mut self, target: Value, name: Name) -> bool {
        let Value::Instance(instance) = target else { return false };
        self.learn_write(instance, name);
        let shape = self[instance].shape;
        matches!(self.cache.get(Layout::write_instance(shape), name), Some(Action::Field(_) | Action::Append(_)))
            && self.log(Write::Fields { instance, shape, old: self[instance].values.to_vec() })
    }

    fn is_placeholder(&self, register: Reg) -> bool {
        self.heap.placeholder(self.register(register)).is_some()
    }

    fn is_outside_try(&self, frame: &Frame) -> bool {
        frame.pc == 0 || self.site_of(frame).handler == Site::NO_HANDLER
    }

    /// Saves the generator if so.
    fn can_resume(&mut self, generator: Value) -> bool {
        let Value::Generator(id) = generator else { return false };
        self.is_generator(generator)
            && self[id].state != State::Running
            && self.is_outside_try(&self[id].frame)
            && self.parallel.save_generator(&self.heap, id)
    }

    /// Whether what the top frame yields goes to a loop that takes it apart.
    fn is_unpacked_by_loop(&self) -> bool {
        let [.., caller, Frame { resume: Resume::Loop, .. }] = self.frames[..] else { return false };
        matches!(self.codes[caller.code].ops[caller.pc as usize - 1], Op::ForLoopPair { .. })
    }

    /// Whether the top frame can return or yield. A native that called it might look at anything.
    fn can_leave(&self) -> bool {
        match self.frame().resume {
            Resume::Caller | Resume::Constructor | Resume::Loop => true,
            Resume::Native => self.parallel.collecting == Some(self.frames.len() - 1),
            Resume::Delegator => false,
        }
    }
}
