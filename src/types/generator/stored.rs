//! A generator in a checkpoint: its function, the place in the source where it waits, its variables by name, and the
//! values that the statements and expressions around that place are holding, outermost first.

use std::sync::Arc;

use hashbrown::HashMap;

use super::asynchronous::{ASEND, ATHROW, Progress, Request, Step};
use super::awaiting::{COROUTINE_WRAPPER, CoroutineWrapper};
use super::{Generator, State};
use crate::eval::code::{Code, CodeKind, Op, Reg, Suspension};
use crate::eval::compile::liveness::{Use, held_temporaries};
use crate::eval::vm::{Frame, Resume};
use crate::prelude::*;
use crate::serialize::cbor::malformed;
use crate::serialize::{Form, Parts, choice, form};
use crate::types::function::Function;
use crate::types::iter::Iter;

choice!(Request: Send, Throw, Close);
choice!(Progress: Fresh, Started, Done);

pub static FORMS: &[Form] = &[
    form!(ASEND, Step [] { generator, request, argument, progress }).stage(crate::serialize::Stage::Holding),
    form!(ATHROW, Step [] { generator, request, argument, progress }
        if |vm, step| vm.exception(step.argument).is_some())
    .stage(crate::serialize::Stage::Holding),
    Form::new(
        &COROUTINE_WRAPPER,
        |vm, value| Ok(vm.heap.object::<CoroutineWrapper>(value).map(|wrapper| wrapper.0.into()).into_iter().collect()),
        |vm, _, parts| Ok(Box::new(CoroutineWrapper(parts.take(&vm.heap)?))),
    ),
];

const CREATED: i64 = 0;
const SUSPENDED: i64 = 1;
const FINISHED: i64 = 2;

/// More than any loop makes, and far from overflowing.
const MOST_TURNS: i64 = 1 << 62;

type Temporaries = Arc<[(Reg, Use)]>;

/// The temporaries that are held at each instruction that has been asked about.
#[derive(Default)]
pub struct Suspensions(HashMap<(*const Code, u32), Temporaries>);

impl Suspensions {
    fn held(&mut self, vm: &mut Vm, code: &Code, at: u32) -> Res<Arc<[(Reg, Use)]>> {
        if !self.0.contains_key(&(code as _, at)) {
            vm.charge_items(
                code.ops.len() * (usize::from(code.sites[at as usize].live).saturating_sub(code.locals.len())),
            )?;
        }
        Ok(self.0.entry((code, at)).or_insert_with(|| held_temporaries(code, at as usize).into()).clone())
    }
}

/// Where a suspension starts and ends in its function's text.
fn place_of(code: &Code, suspension: &Suspension) -> [i64; 2] {
    let span = code.sites[suspension.at as usize].span;
    [span.start, span.end].map(|offset| i64::from(offset) - i64::from(code.span.start))
}

/// The text of a library function is not stored, so this stands for it: a place in another text means nothing.
pub fn text_digest(code: &Code) -> i64 {
    let text =
        code.source.text.get(code.span.start as usize..code.span.end as usize).filter(|_| code.source.is_library);
    text.map_or(0, |text| crate::protocol::stable_hash(text).cast_signed())
}

pub fn save(vm: &mut Vm, suspensions: &mut Suspensions, id: Id<Generator>, parts: &mut Vec<Value>) -> Res<()> {
    let Generator { state, frame, registers, is_awaitable, .. } = vm[id].clone();
    let code = vm.codes[vm[frame.function].code].code().clone();
    let (progress, at) = match state {
        State::Created => (CREATED, None),
        State::Yielded => (SUSPENDED, Some(frame.pc - 1)),
        State::Delegating => (SUSPENDED, Some(frame.pc)),
        State::Running | State::Finished => (FINISHED, None),
    };
    parts.extend([frame.function.into(), is_awaitable.into(), Value::Int(progress)]);
    if progress == FINISHED {
        return Ok(());
    }
    let far = if code.far_locals.is_empty() { Vec::new() } else { vm[frame.far].clone() };
    let locals = code.locals.iter().zip(&registers).chain(code.far_locals.iter().zip(&far));
    let locals: Vec<_> = locals.map(|(name, &value)| (vm.name(name), value)).collect();
    Parts::write_named(vm, parts, locals);
    let Some(at) = at else { return Ok(()) };

    let place = place_of(&code, code.suspensions.iter().find(|known| known.at == at).ok_or_else(malformed)?);
    let earlier = code.suspensions.iter().filter(|known| known.at < at && place_of(&code, known) == place).count();
    parts.extend([Value::Int(text_digest(&code)), place[0].into(), place[1].into(), earlier.into()]);
    for &(register, usage) in suspensions.held(vm, &code, at)?.iter() {
        parts.push(match (usage, &registers[usize::from(register)..]) {
            (Use::Loop, &[first, second, third, ..]) => loop_iterator(vm, [first, second, third])?,
            (Use::Method, &[function, receiver, ..]) if receiver.is_bound() => vm.new_method(function, receiver)?,
            (Use::Variable, &[Value::Unbound, ..]) => Value::Unbound,
            // No path that can really be taken reads a register that has not been written.
            (_, rest) => rest
                .first()
                .copied()
                .filter(|&value| value.is_bound() && vm.heap.is_alive(value))
                .unwrap_or(Value::None),
        });
    }
    Ok(())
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
    let (function, is_awaitable, progress): (Id<Function>, _, i64) =
        (parts.take(&vm.heap)?, parts.take(&vm.heap)?, parts.take(&vm.heap)?);
    let linked = vm[function].code;
    let code = vm.codes[linked].code().clone();
    if code.kind == CodeKind::Plain {
        return Err(malformed());
    }
    vm.link(linked)?;
    let mut generator = Generator::new(code.kind, Frame::new(linked, function, 0, 0, Resume::Native), Vec::new());
    generator.is_awaitable = is_awaitable;
    if progress == FINISHED {
        generator.finish();
        vm[id] = generator;
        return Ok(());
    }
    let locals: HashMap<Name, Value> = parts.named(vm)?.into_iter().collect();
    let local =
        |vm: &Vm, name: &str| vm.names.find(name).and_then(|name| locals.get(&name).copied()).unwrap_or_default();
    vm.charge(code.locals.len() + code.far_locals.len())?;
    generator.registers = code.locals.iter().map(|name| local(vm, name)).collect();
    if !code.far_locals.is_empty() {
        generator.frame.far = vm.alloc(code.far_locals.iter().map(|name| local(vm, name)).collect::<Vec<_>>())?;
    }
    match progress {
        CREATED if generator.registers[..code.parameters.total()].iter().all(|value| value.is_bound()) => {}
        SUSPENDED => suspend(vm, suspensions, &code, &mut generator, parts)?,
        _ => return Err(malformed()),
    }
    let bytes = size_of_val(&generator.registers[..]);
    vm[id] = generator;
    vm.grow(bytes)
}

fn suspend(
    vm: &mut Vm,
    suspensions: &mut Suspensions,
    code: &Code,
    generator: &mut Generator,
    parts: &mut Parts<'_>,
) -> Res<()> {
    vm.charge_items(code.suspensions.len() + code.ops.len())?;
    if parts.take::<i64>(&vm.heap)? != text_digest(code) {
        fail!(ValueError, "it holds a running {}, whose code differs in this release", code.qualified_name);
    }
    let (place, earlier): ([i64; 2], _) = ([parts.take(&vm.heap)?, parts.take(&vm.heap)?], parts.take(&vm.heap)?);
    let mut namesakes = code.suspensions.iter().filter(|known| place_of(code, known) == place);
    let &Suspension { at, bound } = namesakes.nth(earlier).ok_or_else(malformed)?;

    // Instructions do not check the variables that the compiler knows to be bound, or to hold cells.
    let registers = &mut generator.registers;
    let is_cell = |op: &Op| !matches!(*op, Op::MakeCell { reg } if registers.get(usize::from(reg)).is_some_and(|value| !matches!(value, Value::Cell(_))));
    let is_bound = |(register, value): (usize, &Value)| value.is_bound() || !bound.contains(register as Reg);
    if !code.ops.iter().all(is_cell) || !registers.iter().enumerate().all(is_bound) {
        return Err(malformed());
    }
    registers.resize(usize::from(code.sites[at as usize].live).max(registers.len()), Value::None);
    for &(register, usage) in suspensions.held(vm, code, at)?.iter() {
        let (register, value) = (usize::from(register), parts.optional()?);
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
