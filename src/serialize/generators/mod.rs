//! A generator in a checkpoint: its function, where it waits, its variables, and the values that the statements and
//! expressions around that place are holding, outermost first.

pub mod by_schema;
mod by_source;

use std::sync::Arc;

use hashbrown::HashMap;

use crate::builtins::function::Function;
use crate::builtins::generator::{Generator, State};
use crate::builtins::iter::Iter;
use crate::eval::code::{Code, CodeKind, Op, Reg, Suspension};
use crate::eval::compile::liveness::{Use, held_temporaries};
use crate::eval::vm::{Frame, Resume};
use crate::prelude::*;
use crate::state::Parts;
use crate::state::malformed;

const CREATED: i64 = 0;
const SUSPENDED: i64 = 1;
const FINISHED: i64 = 2;

/// More than any loop makes, and far from overflowing.
const MOST_TURNS: i64 = 1 << 62;

type Registers = Arc<[(Reg, Use)]>;

/// What matters at each instruction that has been asked about.
#[derive(Default)]
pub struct Suspensions(HashMap<(*const Code, u32), Registers>);

impl Suspensions {
    /// The temporaries that are held there.
    fn held(&mut self, vm: &mut Vm, code: &Code, at: u32) -> Res<Registers> {
        if !self.0.contains_key(&(code as _, at)) {
            vm.charge_items(
                code.ops.len() * (usize::from(code.sites[at as usize].live).saturating_sub(code.locals.len())),
            )?;
        }
        Ok(self.0.entry((code, at)).or_insert_with(|| held_temporaries(code, at as usize).into()).clone())
    }
}

/// What a generator that has not finished holds.
pub(super) struct Progress {
    /// In the order of `Code::locals`, and then of `Code::far_locals`.
    pub variables: Vec<Value>,
    /// `None` if it has not started.
    pub suspension: Option<Suspension>,
    pub temporaries: Vec<Value>,
}

pub fn save(vm: &mut Vm, suspensions: &mut Suspensions, id: Id<Generator>, parts: &mut Vec<Value>) -> Res<()> {
    let Generator { state, frame, registers, is_awaitable, .. } = vm[id].clone();
    let code = vm.codes[vm[frame.function].code].code().clone();
    let (phase, at) = match state {
        State::Created => (CREATED, None),
        State::Yielded => (SUSPENDED, Some(frame.pc - 1)),
        State::Delegating => (SUSPENDED, Some(frame.pc)),
        State::Running | State::Finished => (FINISHED, None),
    };
    parts.extend([frame.function.into(), is_awaitable.into(), Value::Int(phase)]);
    if phase == FINISHED {
        return Ok(());
    }
    // A package may have given the function other code since.
    if frame.code != vm[frame.function].code {
        return Err(malformed());
    }
    let mut variables = registers.clone();
    variables.resize(code.locals.len(), Value::Unbound);
    if !code.far_locals.is_empty() {
        variables.extend(&vm[frame.far]);
    }
    let mut progress = Progress { variables, suspension: None, temporaries: Vec::new() };
    if let Some(at) = at {
        progress.suspension = Some(*code.suspensions.iter().find(|known| known.at == at).ok_or_else(malformed)?);
        for &(register, usage) in suspensions.held(vm, &code, at)?.iter() {
            progress.temporaries.push(temporary(vm, usage, &registers[usize::from(register)..])?);
        }
    }
    if code.source.is_library() {
        by_schema::write(vm, frame.function, &code, &progress, parts)
    } else {
        by_source::write(vm, &code, &progress, parts);
        Ok(())
    }
}

/// The value that stands for the first of these registers.
fn temporary(vm: &mut Vm, usage: Use, registers: &[Value]) -> Res {
    match (usage, registers) {
        (Use::Loop, &[first, second, third, ..]) => loop_iterator(vm, [first, second, third]),
        (Use::Method, &[function, receiver, ..]) if receiver.is_bound() => vm.new_method(function, receiver),
        (Use::Variable, &[Value::Unbound, ..]) => Ok(Value::Unbound),
        (_, &[value, ..]) if value.is_bound() && vm.heap.is_alive(value) => Ok(value),
        // No path that can really be taken reads a register that has not been written.
        _ => Ok(Value::None),
    }
}

/// An iterator that goes on as the state of a `for` loop would.
fn loop_iterator(vm: &mut Vm, state: [Value; 3]) -> Res {
    let iterator = match state {
        [Value::Int(next), Value::Int(end), Value::Int(step)] => {
            let distance = if step < 0 { next.wrapping_sub(end) } else { end.wrapping_sub(next) };
            Iter::Range { next, remaining: (distance.cast_unsigned() / step.unsigned_abs()).cast_signed(), step }
        }
        [Value::List(list), Value::Int(index), _] => Iter::List { list, position: index as usize },
        [Value::Tuple(tuple), Value::Int(index), _] => Iter::Tuple { tuple, position: index as usize },
        [iterator, ..] => return Ok(iterator),
    };
    Ok(vm.alloc(iterator)?.into())
}

pub fn load(vm: &mut Vm, suspensions: &mut Suspensions, id: Id<Generator>, parts: &mut Parts<'_>) -> Res<()> {
    let (function, is_awaitable, phase): (Id<Function>, _, i64) =
        (parts.take(&vm.heap)?, parts.take(&vm.heap)?, parts.take(&vm.heap)?);
    let linked = vm[function].code;
    let code = vm.codes[linked].code().clone();
    if code.kind == CodeKind::Plain {
        return Err(malformed());
    }
    vm.link(linked)?;
    let mut generator = Generator::new(code.kind, Frame::new(linked, function, 0, 0, Resume::Native), Vec::new());
    generator.is_awaitable = is_awaitable;
    if phase == FINISHED {
        generator.finish();
        vm[id] = generator;
        return Ok(());
    }
    let is_suspended = match phase {
        CREATED | SUSPENDED => phase == SUSPENDED,
        _ => return Err(malformed()),
    };
    vm.charge(code.locals.len() + code.far_locals.len())?;
    vm.charge_items(code.suspensions.len() + code.ops.len())?;
    let Progress { mut variables, suspension, temporaries } = if code.source.is_library() {
        by_schema::read(vm, function, &code, is_suspended, parts)?
    } else {
        by_source::read(vm, &code, is_suspended, parts)?
    };
    if !code.far_locals.is_empty() {
        generator.frame.far = vm.alloc(variables.split_off(code.locals.len()))?;
    }
    generator.registers = variables;
    match suspension {
        Some(suspension) => {
            let held = suspensions.held(vm, &code, suspension.at)?;
            if held.len() != temporaries.len() {
                return Err(malformed());
            }
            suspend(&code, &mut generator, suspension, held.iter().copied().zip(temporaries))?;
        }
        None if generator.registers[..code.parameters.total()].iter().all(|value| value.is_bound()) => {}
        None => return Err(malformed()),
    }
    generator.registers.shrink_to_fit();
    let bytes = size_of_val(&generator.registers[..]);
    vm[id] = generator;
    vm.grow(bytes)
}

fn suspend(
    code: &Code,
    generator: &mut Generator,
    Suspension { at, bound }: Suspension,
    temporaries: impl Iterator<Item = ((Reg, Use), Value)>,
) -> Res<()> {
    // Instructions do not check the variables that the compiler knows to be bound, or to hold cells.
    let registers = &mut generator.registers;
    let is_cell = |op: &Op| !matches!(*op, Op::MakeCell { reg } if registers.get(usize::from(reg)).is_some_and(|value| !matches!(value, Value::Cell(_))));
    let is_bound = |(register, value): (usize, &Value)| value.is_bound() || !bound.contains(register as Reg);
    if !code.ops.iter().all(is_cell) || !registers.iter().enumerate().all(is_bound) {
        return Err(malformed());
    }
    registers.resize(usize::from(code.sites[at as usize].live).max(registers.len()), Value::None);
    for ((register, usage), value) in temporaries {
        let register = usize::from(register);
        registers[register] = match (usage, value) {
            (Use::Variable, _) | (Use::Cell, Value::Cell(_)) | (Use::Counter, Value::Int(0..MOST_TURNS)) => value,
            (Use::Cell | Use::Counter, _) | (_, Value::Unbound) => return Err(malformed()),
            _ => value,
        };
        if usage == Use::Method {
            *registers.get_mut(register + 1).ok_or_else(malformed)? = Value::Unbound;
        }
    }
    (generator.frame.pc, generator.receiver, generator.state) = match code.ops[at as usize] {
        Op::Yield { dst, .. } => (at + 1, dst, State::Yielded),
        Op::Delegate { state, .. } => (at, state + 1, State::Delegating),
        _ => return Err(malformed()),
    };
    Ok(())
}
