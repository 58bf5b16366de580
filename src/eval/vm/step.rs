//! The general rules of each instruction that the quick loop may give up on.

use smallvec::SmallVec;

use super::frame::forged;
use crate::builtins::slice::Slice;
use crate::builtins::{dict, set};
use crate::eval::code::{Op, Reg};
use crate::prelude::*;
use crate::runtime::heap::Variable;
use crate::runtime::raise::Fault;
use crate::security::policy::refuse_attribute;
use crate::security::{Effort, Limit};

type Operands = SmallVec<[Value; 8]>;

impl Vm {
    /// [`step`](Self::step), with a shorter way for calls, which are most of what the quick loop gives up on.
    #[inline(always)]
    pub(super) fn step_or_call(&mut self, op: Op) -> Res {
        self.meter.effort.count(Effort::STEP);
        match op {
            Op::Call { dst, base, count } | Op::CallMethod { dst, base, count } => self
                .call_instruction(dst, base, count, matches!(op, Op::CallMethod { .. }), None)
                .map(|()| Value::Unbound),
            _ => self.step(op),
        }
    }

    /// Runs one instruction. Returns a value when the frame that a native started leaves with it, and else unbound.
    #[inline(never)]
    pub(super) fn step(&mut self, op: Op) -> Res {
        let window = self.frame().base as usize;
        let (dst, value) = match op {
            Op::Move { dst, src } => (dst, self.register(src)),
            Op::LoadFar { dst, slot } => (dst, self[self.frame().far][slot as usize]),
            Op::LoadGlobal { dst, name } => (dst, self.load_global(name as usize)?),
            Op::LoadMapped { dst, is_local, name } => (dst, self.load_mapped(Name(name), is_local)?),
            Op::MakeCell { reg } => (reg, self.alloc(Variable(self.register(reg)))?.into()),
            Op::LoadName { dst, namespace, name } => (dst, self.load_name(self.register(namespace), Name(name))?),

            Op::Add { dst, left, right, in_place } => {
                (dst, self.apply(BinaryOp::Add, left, self.register(right), in_place)?)
            }
            Op::Sub { dst, left, right, in_place } => {
                (dst, self.apply(BinaryOp::Sub, left, self.register(right), in_place)?)
            }
            Op::Mul { dst, left, right, in_place } => {
                (dst, self.apply(BinaryOp::Mul, left, self.register(right), in_place)?)
            }
            Op::Div { dst, left, right, in_place } => {
                (dst, self.apply(BinaryOp::Div, left, self.register(right), in_place)?)
            }
            Op::FloorDiv { dst, left, right, in_place } => {
                (dst, self.apply(BinaryOp::FloorDiv, left, self.register(right), in_place)?)
            }
            Op::Mod { dst, left, right, in_place } => {
                (dst, self.apply(BinaryOp::Mod, left, self.register(right), in_place)?)
            }
            Op::AddInt { dst, left, right, in_place } => (dst, self.apply(BinaryOp::Add, left, int(right), in_place)?),
            Op::SubInt { dst, left, right, in_place } => (dst, self.apply(BinaryOp::Sub, left, int(right), in_place)?),
            Op::MulInt { dst, left, right, in_place } => (dst, self.apply(BinaryOp::Mul, left, int(right), in_place)?),
            Op::FloorDivInt { dst, left, right, in_place } => {
                (dst, self.apply(BinaryOp::FloorDiv, left, int(right), in_place)?)
            }
            Op::ModInt { dst, left, right, in_place } => (dst, self.apply(BinaryOp::Mod, left, int(right), in_place)?),
            Op::Binary { dst, left, right, op, in_place } => {
                (dst, self.apply(op, left, self.register(right), in_place)?)
            }
            Op::Unary { dst, src, op } => (dst, self.unary(op, self.register(src))?),
            Op::Not { dst, src } => (dst, (!self.truth(self.register(src))?).into()),
            Op::Compare { dst, left, right, op } => (dst, self.compare(op, self.register(left), self.register(right))?),
            Op::Contains { dst, item, container, negate } => {
                (dst, (self.contains(self.register(container), self.register(item))? != negate).into())
            }

            Op::Is { dst, left, right, negate } => {
                (dst, ((self.register(left) == self.register(right)) != negate).into())
            }

            Op::GetIter { dst, src } => (dst, self.iter(self.register(src))?),

            Op::GetSlice { dst, object, bounds } => {
                (dst, self.get_slice(self.register(object), self.slice_at(bounds))?)
            }

            Op::BuildTuple { dst, first, count } => {
                (dst, self.alloc(crate::runtime::heap::Tuple::from_slice(self.registers(first, count.into())))?.into())
            }
            Op::BuildList { dst, first, count } => (dst, self.new_list(self.registers(first, count.into()).to_vec())?),
            Op::BuildSet { dst, first, count } => {
                self.meter.effort.count(Effort::SHORTCUT.times(count.into()));
                let result = set::new(self, false)?;
                self.operands(first, count.into()).into_iter().try_for_each(|item| set::add(self, result, item))?;
                (dst, result.into())
            }
            Op::BuildDict { dst, first, count } => {
                self.meter.effort.count(Effort::STEP.times(count.into()));
                let result = dict::new(self)?;
                for pair in self.operands(first, 2 * usize::from(count)).chunks_exact(2) {
                    dict::set(self, result, pair[0], pair[1])?;
                }
                (dst, result.into())
            }
            Op::BuildRecord { dst, first, keys } => {
                let Value::Dict(template) = self.linked().constants[keys as usize] else {
                    unreachable!("keys link to a dict")
                };
                let record = self[template].with_values(self.registers(first, self[template].len()));
                (dst, self.alloc(record)?.into())
            }
            Op::BuildSlice { dst, bounds } => (dst, self.new_object(self.slice_at(bounds))?.into()),
            Op::Format { dst, src, conversion } => (dst, self.format_field(self.register(src), conversion, None)?),
            Op::FormatWithSpec { dst, src, spec, conversion } => {
                (dst, self.format_field(self.register(src), conversion, Some(self.register(spec)))?)
            }
            Op::BuildString { dst, first, count } => (dst, self.build_string(first, count.into())?),
            Op::MakeFunction { dst, index } => (dst, self.make_function(index)?),
            Op::Intrinsic { dst, first, count, which } => {
                match self.intrinsic(which, &self.operands(first, count.into()))? {
                    Value::Unbound => return Ok(Value::Unbound),
                    value => (dst, value),
                }
            }

            Op::Return { src } => return self.return_from_frame(self.register(src)),
            Op::ReturnNone => return self.return_from_frame(Value::None),
            Op::Yield { src, .. } => return self.yield_from_frame(self.register(src)),
            Op::Delegate { dst, state } => return self.delegate(dst, state),
            Op::Raise { src } => return self.raise_statement(self.register(src), None),
            Op::RaiseFrom { src, cause } => {
                return self.raise_statement(self.register(src), Some(self.register(cause)));
            }
            Op::RaiseActive => match self.charge_items(self.frames.len()).map(|()| self.active_exception())? {
                Some(exception) => return Err(Fault::Unwinding(exception).into()),
                None => fail!(RuntimeError, "No active exception to reraise"),
            },
            Op::Reraise { src } => return Err(Fault::Unwinding(self.register(src)).into()),
            _ => return self.step_for_effect(op).map(|()| Value::Unbound),
        };
        self.stack[window + usize::from(dst)] = value;
        Ok(Value::Unbound)
    }

    /// The instructions that give no value, or that store it themselves.
    #[inline(always)]
    fn step_for_effect(&mut self, op: Op) -> Res<()> {
        match op {
            Op::Call { dst, base, count } => self.call_instruction(dst, base, count, false, None),
            Op::CallMethod { dst, base, count } => self.call_instruction(dst, base, count, true, None),
            Op::CallKeywords { dst, base, count, names } => self.call_instruction(dst, base, count, false, Some(names)),
            Op::CallMethodKeywords { dst, base, count, names } => {
                self.call_instruction(dst, base, count, true, Some(names))
            }
            Op::CallSpread { dst, base } => {
                self.meter.effort.count(Effort::LOOKUP.times(2));
                self.call_spread(dst, base)
            }
            Op::SetFunctionPart { function, src, part } => {
                self.set_function_part(self.register(function), part, self.register(src))
            }

            Op::CheckBound { name, .. } | Op::LoadCell { name, .. } => {
                let name = self.name_text(Name(name));
                fail!(
                    UnboundLocalError,
                    "cannot access local variable '{name}' where it is not associated with a value"
                )
            }
            Op::LoadCaptured { index, .. } => Err(self.empty_capture(index as usize)),
            Op::StoreFar { src, slot } => {
                let (far, value) = (self.frame().far, self.register(src));
                self[far][slot as usize] = value;
                Ok(())
            }
            Op::StoreGlobal { src, name } => {
                self.globals.store(name as usize, self.register(src));
                Ok(())
            }
            Op::DeleteGlobal { name } => self.delete_global(name as usize),
            Op::StoreMapped { src, is_local, name } => self.store_mapped(Name(name), is_local, self.register(src)),
            Op::DeleteMapped { is_local, name } => self.delete_mapped(Name(name), is_local),
            Op::Refuse { name } => {
                Err(self.refusal(refuse_attribute(self.name_text(Name(name)), false).unwrap_or_default()))
            }
            Op::StoreName { src, namespace, name } => {
                let key = self.name_str(Name(name));
                self.set_item(self.register(namespace), key.into(), self.register(src))
            }
            Op::DeleteName { namespace, name } => self.delete_name(self.register(namespace), Name(name)),

            Op::GetAttr { dst, object, name } => self.get_attribute(dst, self.register(object), Name(name)),
            Op::LoadMethod { base, object, name } => self.load_method_into(base, self.register(object), Name(name)),
            Op::LoadSuperMethod { base, name } => self.load_super_method(base, Name(name)),
            Op::SetAttr { object, src, name } => {
                if let Value::Instance(id) = self.register(object) {
                    self.learn_write(id, Name(name));
                }
                self.set_attr(self.register(object), Name(name), self.register(src))
            }
            Op::GetItem { dst, object, key } => self.subscript(dst, self.register(object), self.register(key)),
            Op::GetItemConst { dst, object, index } => {
                self.subscript(dst, self.register(object), self.linked().constants[index as usize])
            }
            Op::DeleteAttr { object, name } => self.set_attr(self.register(object), Name(name), Value::Unbound),
            Op::SetItem { object, key, src } => {
                self.set_item(self.register(object), self.register(key), self.register(src))
            }
            Op::DeleteItem { object, key } => self.delete_item(self.register(object), self.register(key)),
            Op::ListAppend { list, src } => match self.register(list) {
                Value::List(list) => self.push(list, self.register(src)),
                _ => Err(forged()),
            },
            Op::SetAdd { set, src } => match self.register(set) {
                Value::Set(set) => set::add(self, set, self.register(src)),
                _ => Err(forged()),
            },
            Op::Unpack { first, src, count } => self.unpack_into(self.register(src), first, count),

            Op::ForPrepare { state } => self.prepare_loop(state),
            Op::ForLoop { state, cost, .. } | Op::ForLoopPair { state, cost, .. } => self.step_loop(op, state, cost),
            Op::Charge { cost } => self.charge(cost as usize),
            Op::Settle => self.settle(),
            Op::StoreCell { src, cell } => {
                let Value::Cell(cell) = self.register(cell) else { return Err(forged()) };
                self[cell].0 = self.register(src);
                Ok(())
            }
            Op::StoreCaptured { src, index } => {
                let cell = self[self.frame().function].captures[index as usize];
                self[cell].0 = self.register(src);
                Ok(())
            }
            _ => self.step_jump(op),
        }
    }

    fn step_jump(&mut self, op: Op) -> Res<()> {
        let (jumps, target) = match op {
            Op::JumpIf { src, when, target } => (self.truth(self.register(src))? == when, target),
            Op::JumpIfNone { src, when, target } => (self.register(src).is_none() == when, target),
            Op::JumpIfCompare { left, right, test, target } => {
                (self.compare_bool(test.op(), self.register(left), self.register(right))? == test.when(), target)
            }
            Op::JumpIfCompareInt { left, right, test, target } => {
                (self.compare_bool(test.op(), self.register(left), int(right.into()))? == test.when(), target)
            }
            Op::JumpIfContains { item, container, when, target } => {
                (self.contains(self.register(container), self.register(item))? == when, target)
            }
            Op::JumpIfNoMatch { exception, classes, target } => {
                (!self.exception_matches(self.register(exception), self.register(classes))?, target)
            }
            Op::Loop { cost, target } => (self.charge(cost.into()).map(|()| true)?, target),
            Op::WhileLoop { counter, cost, target } => {
                let turns = self.register(counter).small_int().unwrap_or_default() + 1;
                if turns as u64 > self.config.max_while_iterations {
                    return Err(self.limit_exceeded(Limit::WHILE_ITERATIONS));
                }
                self.set_register(counter, Value::Int(turns));
                (self.charge(cost.into()).map(|()| true)?, target)
            }
            _ => unreachable!("the quick loop always runs {op:?}"),
        };
        if jumps {
            self.frame_mut().pc = target;
        }
        Ok(())
    }

    /// A binary operator. The registers keep the operands alive, so a native can be called on them directly.
    #[inline(never)]
    fn apply(&mut self, op: BinaryOp, left: Reg, right: Value, in_place: bool) -> Res {
        let left = self.register(left);
        if let Some(native) = self.first_native_operator(op, left, right, in_place) {
            self.charge(1)?;
            match native.call(self, Args::new(&[left, right]))? {
                Value::NotImplemented => {}
                result => return Ok(result),
            }
        }
        self.operate(op, left, right, in_place)
    }

    fn subscript(&mut self, dst: Reg, container: Value, key: Value) -> Res<()> {
        if let Value::Instance(_) = container
            && let Some(Value::Function(method)) = self.special(container, names::GETITEM)
        {
            return self.call_in_frame(dst, method, &[container, key]);
        }
        self.get_item(container, key).map(|item| self.set_register(dst, item))
    }

    fn operands(&self, first: Reg, count: usize) -> Operands {
        Operands::from_slice(self.registers(first, count))
    }

    fn slice_at(&self, bounds: Reg) -> Slice {
        let bounds = self.registers(bounds, 3);
        Slice { start: bounds[0], stop: bounds[1], step: bounds[2] }
    }

    #[cold]
    fn empty_capture(&mut self, index: usize) -> Raise {
        let name = self.linked().code().captures[index].name.clone();
        let raise = error!(
            NameError,
            "cannot access free variable '{name}' where it is not associated with a value in enclosing scope"
        );
        let name = self.interned(&name);
        self.with_fields(raise, &[("name", name.into())])
    }
}

fn int(immediate: i32) -> Value {
    Value::Int(immediate.into())
}
