//! The parts of the hot loop that find methods and set up frames. Each changes nothing when it declines.

use super::aside;
use crate::eval::code::{Op, Reg, WINDOW};
use crate::eval::vm::{Frame, Globals, Linked};
use crate::heap::{Arena, Tuple};
use crate::native::Kind;
use crate::object::{Action, Cache, Class, Instance, Layout, builtin_class_of};
use crate::prelude::*;
use crate::types::function::Function;
use crate::types::generator::State;
use crate::types::super_proxy::SUPER;

pub type Window = [Value; WINDOW];

#[inline(always)]
pub fn window(stack: &mut [Value], base: usize) -> &mut Window {
    (&mut stack[base..base + WINDOW]).try_into().expect("the length is a window's")
}

#[inline(never)]
pub fn new_instance(heap: &mut Heap, class: Id<Class>) -> Value {
    let (shape, id) = (heap[class].shape, heap.put_blank::<Instance>());
    heap[id].shape = shape;
    id.into()
}

/// Short tuples are built where they will stay, without a call to `memcpy`.
#[inline(always)]
pub fn new_tuple(heap: &mut Heap, items: &[Value]) -> Value {
    match *items {
        [] => heap.put_made(Tuple::new),
        [first] => heap.put_made(|| Tuple::from_buf_and_len([first, Value::Unbound, Value::Unbound], 1)),
        [first, second] => heap.put_made(|| Tuple::from_buf_and_len([first, second, Value::Unbound], 2)),
        [first, second, third] => heap.put_made(|| Tuple::from_buf([first, second, third])),
        _ => heap.put(Tuple::from_slice(items)),
    }
    .into()
}

/// Turns the `count` arguments from `first` on into the callee's locals: adds defaults, and unbinds the rest.
#[inline(always)]
pub fn fill_locals(
    heap: &Heap,
    function: &Function,
    callee: &Linked,
    registers: &mut Window,
    first: usize,
    count: usize,
) -> bool {
    let Some(arity) = callee.simple_arity.map(usize::from) else { return false };
    let end = first + usize::from(callee.local_count);
    if end > WINDOW
        || count != arity && !aside!(add_defaults(heap, function, &mut registers[first..first + arity], count))
    {
        return false;
    }
    for local in first + arity..end {
        registers[local % WINDOW] = Value::Unbound;
    }
    true
}

#[inline(never)]
fn add_defaults(heap: &Heap, function: &Function, parameters: &mut [Value], given: usize) -> bool {
    let defaults = heap.sequence(function.defaults).unwrap_or_default();
    let Some(missing) = parameters.get_mut(given..).filter(|missing| missing.len() <= defaults.len()) else {
        return false;
    };
    for (parameter, &default) in missing.iter_mut().rev().zip(defaults.iter().rev()) {
        *parameter = default;
    }
    true
}

/// A cached attribute of a module or a class; else unbound.
#[inline(always)]
pub fn static_attribute(cache: &Cache, globals: &Globals, object: Value, name: Name, is_library: bool) -> Value {
    let layout = match object {
        Value::Module(module) => Layout::read_module(module, is_library),
        Value::Class(class) => Layout::read_class(class),
        _ => return Value::Unbound,
    };
    match cache.get(layout, name) {
        Some(&Action::Global(slot)) => globals.slots[slot].value,
        Some(&Action::Value(value)) => value,
        _ => Value::Unbound,
    }
}

/// What `LoadMethod` loads.
#[inline(always)]
pub fn method(
    heap: &Heap,
    cache: &Cache,
    globals: &Globals,
    object: Value,
    name: Name,
    is_library: bool,
) -> Option<(Value, Value)> {
    let class = match object {
        Value::Instance(id) => {
            let instance = &heap[id];
            return match *cache.get(Layout::read_instance(instance.shape), name)? {
                Action::Method(function) => Some((function.into(), object)),
                Action::NativeMethod(native) => Some((Value::Native(native), object)),
                Action::Field(index) => Some((*instance.values.get(index)?, Value::Unbound)),
                Action::Value(value) => Some((value, Value::Unbound)),
                _ => None,
            };
        }
        Value::Class(id) => {
            return match *cache.get(Layout::read_class(id), name)? {
                Action::Method(function) => Some((function.into(), object)),
                Action::Value(value) => Some((value, Value::Unbound)),
                _ => None,
            };
        }
        Value::Module(_) => {
            return Some((static_attribute(cache, globals, object, name, is_library).bound()?, Value::Unbound));
        }
        Value::List(_) => &crate::types::list::LIST,
        Value::Str(_) => &crate::types::str::STR,
        Value::Dict(_) => &crate::types::dict::DICT,
        // These have attributes of their own, which may hide those of their class.
        Value::Type(_) | Value::Tool(_) | Value::Function(_) => return None,
        _ => aside!(builtin_class_of(heap, object)).filter(|&class| class != &SUPER)?,
    };
    match *cache.get(Layout::builtin(class), name)? {
        Action::Value(method @ Value::Native(Native { kind: Kind::Method, .. })) => Some((method, object)),
        _ => None,
    }
}

/// The method that `LoadSuperMethod` loads.
#[inline(always)]
pub fn super_method(heap: &Heap, cache: &Cache, operands: &[Value], name: Name) -> Option<Value> {
    let &[Value::Type(callee), Value::Class(start), Value::Instance(receiver)] = operands else { return None };
    match *cache.get(Layout::read_super(start, heap[receiver].shape), name).filter(|_| callee == &SUPER)? {
        Action::Method(function) => Some(function.into()),
        Action::NativeMethod(native) => Some(Value::Native(native)),
        _ => None,
    }
}

/// Where the loop before `pc` takes `item`: a register, one or two values, and the start of the body.
#[inline(always)]
pub fn loop_of(heap: &Heap, code: &Linked, pc: u32, item: Value) -> Option<(Reg, (Value, Value), u32)> {
    match code.ops[pc as usize - 1] {
        Op::ForLoop { dst, target, .. } => Some((dst, (item, Value::Unbound), target)),
        Op::ForLoopPair { dst, target, .. } => match *heap.sequence(item)? {
            [first, second] => Some((dst, (first, second), target)),
            _ => None,
        },
        _ => None,
    }
}

/// The result of a special method of `operands[0]`, if that is a native with a shortcut that accepts them; else unbound.
#[inline(never)]
pub fn special(heap: &mut Heap, cache: &Cache, name: Name, operands: &[Value]) -> Value {
    let layout = match heap.type_of(operands[0]) {
        Value::Class(class) => Layout::class(class),
        Value::Type(class) => Layout::builtin(class),
        _ => return Value::Unbound,
    };
    match cache.get(layout, name) {
        Some(Action::Value(Value::Native(Native { quick: Some(quick), .. }))) => quick(heap, operands),
        _ => Value::Unbound,
    }
}

#[inline(always)]
pub fn get_item(heap: &mut Heap, cache: &Cache, container: Value, key: Value) -> Value {
    match container {
        Value::List(_) | Value::Tuple(_) => heap.quick_get_item(container, key),
        Value::Dict(_) | Value::Str(_) => aside!(heap.quick_get_item(container, key)),
        _ => aside!(heap.quick_get_item(container, key))
            .bound()
            .unwrap_or_else(|| special(heap, cache, names::GETITEM, &[container, key])),
    }
}

#[inline(always)]
pub fn set_item(heap: &mut Heap, cache: &Cache, container: Value, key: Value, item: Value) -> bool {
    match container {
        Value::List(_) => heap.quick_set_item(container, key, item),
        _ => {
            aside!(heap.quick_set_item(container, key, item))
                || special(heap, cache, names::SETITEM, &[container, key, item]).is_bound()
        }
    }
}

#[inline(always)]
pub fn contains(heap: &mut Heap, cache: &Cache, container: Value, item: Value) -> Option<bool> {
    aside!(match container {
        Value::Instance(_) | Value::Object(_) => {
            special(heap, cache, names::CONTAINS, &[container, item]).bound().map(|found| found == Value::True)
        }
        _ => heap.quick_contains(container, item),
    })
}

#[inline(always)]
pub fn compare(heap: &Heap, cache: &Cache, op: CompareOp, left: Value, right: Value) -> Option<bool> {
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => Some(op.holds(left.cmp(&right))),
        (Value::Instance(_), _) => aside!(compare_identities(heap, cache, op, left, right)),
        _ => aside!(heap.quick_compare(op, left, right)),
    }
}

/// The native that an instance's class is known to have under this name.
#[inline]
fn cached_native(heap: &Heap, cache: &Cache, instance: Value, name: Name) -> Option<&'static Native> {
    let Value::Class(class) = heap.type_of(instance) else { return None };
    let &Action::Value(Value::Native(native)) = cache.get(Layout::class(class), name)? else { return None };
    Some(native)
}

/// For two instances of a class that leaves equality to `object`, as an enumeration does.
#[inline(never)]
fn compare_identities(heap: &Heap, cache: &Cache, op: CompareOp, left: Value, right: Value) -> Option<bool> {
    let is_inherited =
        |name, native| cached_native(heap, cache, left, name).is_some_and(|found| found.qualified_name == native);
    let is_by_identity = match op {
        CompareOp::Eq => is_inherited(names::EQ, "object.__eq__"),
        CompareOp::Ne => is_inherited(names::EQ, "object.__eq__") && is_inherited(names::NE, "object.__ne__"),
        _ => false,
    };
    (is_by_identity && heap.type_of(left) == heap.type_of(right)).then_some((left == right) == (op == CompareOp::Eq))
}

/// The items of a list, a tuple or a named tuple.
#[inline(always)]
pub fn unpacked<'a>(heap: &'a Heap, cache: &Cache, value: Value) -> Option<&'a [Value]> {
    heap.sequence(value).or_else(|| {
        let items = aside!(heap.sequence(heap.payload(value)))?;
        (cached_native(heap, cache, value, names::ITER)?.qualified_name == "tuple.__iter__").then_some(items)
    })
}

#[inline(never)]
pub fn finish(heap: &mut Heap, generator: Value) {
    let Value::Generator(id) = generator else { unreachable!("the slot before its frame holds a generator") };
    heap[id].finish();
}

/// An attribute whose getter has a shortcut; else unbound.
#[inline(never)]
pub fn native_attribute(heap: &mut Heap, cache: &Cache, object: Value, name: Name) -> Value {
    match builtin_class_of(heap, object).and_then(|class| cache.get(Layout::builtin(class), name)) {
        Some(Action::Value(Value::Native(Native { kind: Kind::Getter, quick: Some(quick), .. }))) => {
            quick(heap, &[object])
        }
        _ => Value::Unbound,
    }
}

/// `saved` is the slot that holds the generator, and its live registers.
#[inline(always)]
pub fn suspend(heap: &mut Heap, saved: &[Value], pc: u32, receiver: Reg, state: State) {
    let [Value::Generator(id), ref registers @ ..] = *saved else { unreachable!("only generators yield") };
    heap[id].suspend(pc, registers, receiver, state);
}

/// Each frame is left before its `Delegate`, to run it again.
#[inline(never)]
pub fn suspend_delegators(heap: &mut Heap, codes: &Arena<Linked>, stack: &[Value], frames: std::vec::Drain<'_, Frame>) {
    for frame in frames {
        let code = codes.alive(frame.code);
        let Op::Delegate { state, .. } = code.ops[frame.pc as usize - 1] else { unreachable!("it is delegating") };
        let saved = &stack[frame.base as usize - 1..][..=code.live_registers(frame.pc)];
        suspend(heap, saved, frame.pc - 1, state + 1, State::Delegating);
    }
}
