//! The hot loop. It runs the common case of each instruction, and gives up, having changed nothing, on any other.
//!
//! Nothing here fails, collects or runs a native's body, so it can hold the parts of the VM apart and keep the frame's
//! registers and instructions in machine registers.

use super::quick_calls::{self as calls, Window};
use super::{Frame, Resume};
use crate::eval::code::{Conversion, Op, WINDOW};
use crate::object::{Action, Instance, Layout};
use crate::prelude::*;
use crate::types::generator::State;
use crate::types::{iter, list, set};

pub enum Exit {
    /// The frame that a native started has returned or yielded this.
    Left(Value),
    /// This instruction needs the general rules. The frame's `pc` is past it.
    Step(Op),
}

/// Both operands as floats, if one is a float and the other a float or an int.
#[inline(always)]
fn floats(left: Value, right: Value) -> Option<(f64, f64)> {
    match (left, right) {
        (Value::Float(left), Value::Float(right)) => Some((left.get(), right.get())),
        (Value::Float(left), Value::Int(right)) => Some((left.get(), right as f64)),
        (Value::Int(left), Value::Float(right)) => Some((left as f64, right.get())),
        _ => None,
    }
}

/// `+`, `-` or `*`; unbound on overflow and for other types.
#[inline(always)]
fn arithmetic(
    left: Value,
    right: Value,
    on_ints: fn(i64, i64) -> Option<i64>,
    on_floats: fn(f64, f64) -> f64,
) -> Value {
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => on_ints(left, right).map_or(Value::Unbound, Value::Int),
        _ => match floats(left, right) {
            Some((left, right)) => on_floats(left, right).into(),
            None => with_bools(left, right, on_ints),
        },
    }
}

#[inline(never)]
fn with_bools(left: Value, right: Value, on_ints: fn(i64, i64) -> Option<i64>) -> Value {
    left.small_int()
        .zip(right.small_int())
        .and_then(|(left, right)| on_ints(left, right))
        .map_or(Value::Unbound, Value::Int)
}

#[inline(always)]
fn divide(left: Value, right: Value) -> Value {
    // Larger ints would be rounded before the division, and so twice.
    let is_exact = |int: i64| int.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS;
    let operands = match (left, right) {
        (Value::Int(left), Value::Int(right)) => {
            (is_exact(left) && is_exact(right)).then_some((left as f64, right as f64))
        }
        _ => floats(left, right),
    };
    operands.filter(|&(_, right)| right != 0.0).map_or(Value::Unbound, |(left, right)| (left / right).into())
}

/// `divisor` is positive. Division is slow, and slower in 64 bits, so the cheaper forms are tried first.
#[inline(always)]
fn floor_divide(dividend: i64, divisor: i64) -> (i64, i64) {
    if divisor & (divisor - 1) == 0 {
        (dividend >> divisor.trailing_zeros(), dividend & (divisor - 1))
    } else {
        (dividend.div_euclid(divisor), dividend.rem_euclid(divisor))
    }
}

#[inline(always)]
fn other_binary(op: BinaryOp, left: Value, right: Value) -> Value {
    let (Value::Int(left), Value::Int(right)) = (left, right) else { return Value::Unbound };
    let result = match (op, right) {
        (BinaryOp::And, _) => Some(left & right),
        (BinaryOp::Or, _) => Some(left | right),
        (BinaryOp::Xor, _) => Some(left ^ right),
        (BinaryOp::RShift, 0..64) => Some(left >> right),
        (BinaryOp::LShift, 0..63) => left.checked_mul(1 << right),
        (BinaryOp::Pow, 2) => left.checked_mul(left),
        _ => None,
    };
    result.map_or(Value::Unbound, Value::Int)
}

/// Whether it could look at a placeholder, store one out of sight, or pass one to a native or into a `try`.
#[inline(always)]
fn is_guarded(op: Op) -> bool {
    use Op::*;
    let observes = matches!(op, Is { .. } | JumpIfNone { .. } | Settle | Return { .. } | ReturnNone | Yield { .. });
    let stores = matches!(
        op,
        StoreCell { .. } | StoreCaptured { .. } | SetAttr { .. } | SetItem { .. } | ListAppend { .. } | SetAdd { .. }
    );
    let builds = matches!(op, BuildTuple { .. } | BuildList { .. } | BuildRecord { .. });
    observes
        || stores
        || builds
        || matches!(op, Call { .. } | CallMethod { .. } | CallKeywords { .. } | CallMethodKeywords { .. })
}

impl Vm {
    /// When `CAREFUL`, tool calls are outstanding, and it gives up on whatever could see or store a placeholder.
    #[inline(never)]
    pub(super) fn run_quickly<const CAREFUL: bool>(&mut self) -> Exit {
        let Self { heap, codes, stack, frames, globals, cache, meter, limits, .. } = self;
        'frame: loop {
            let (depth, stack_length) = (frames.len(), stack.len());
            let frame = frames.last_mut().expect("a frame is running");
            let code = &codes[frame.code];
            let ops = &*code.ops;
            let mut pc = frame.pc as usize;
            let frame_base = frame.base as usize;
            let registers: &mut Window = stack[frame_base..].first_chunk_mut().expect("a frame has a full window");

            macro_rules! r {
                ($register:expr) => {
                    registers[usize::from($register)]
                };
            }
            /// A register after the one that an operand names.
            macro_rules! after {
                ($register:expr, $offset:expr) => {
                    registers[usize::from($register.wrapping_add($offset))]
                };
            }
            macro_rules! span {
                ($first:expr, $count:expr) => {
                    registers[usize::from($first)..][..usize::from($count)]
                };
            }

            loop {
                let op = &ops[pc];
                pc += 1;
                macro_rules! give_up {
                    () => {{
                        frame.pc = pc as u32;
                        return Exit::Step(ops[pc - 1]);
                    }};
                }
                macro_rules! some {
                    ($option:expr) => {
                        match $option {
                            Some(value) => value,
                            None => give_up!(),
                        }
                    };
                }
                macro_rules! require {
                    ($condition:expr) => {
                        if !$condition {
                            give_up!()
                        }
                    };
                }
                /// Stores a result, unless it is unbound.
                macro_rules! put {
                    ($dst:expr, $value:expr) => {
                        match $value {
                            Value::Unbound => give_up!(),
                            value => r![$dst] = value,
                        }
                    };
                }
                macro_rules! jump_if {
                    ($condition:expr, $target:expr) => {
                        if $condition {
                            pc = $target as usize;
                        }
                    };
                }
                /// Whether a frame can be pushed `offset` registers on.
                macro_rules! has_room_for_frame {
                    ($offset:expr) => {
                        meter.fuel > 0 && depth < meter.depth_limit && frame_base + $offset + WINDOW <= stack_length
                    };
                }
                macro_rules! push_frame {
                    ($new:expr) => {{
                        let new = $new;
                        frame.pc = pc as u32;
                        frames.push(new);
                        continue 'frame;
                    }};
                }
                /// Calls the function in `$function` on the `$count` registers from `$first` on.
                macro_rules! call_function {
                    ($function:expr, $first:expr, $count:expr, $dst:expr, $resume:expr) => {{
                        let (first, function) = ($first, &heap[$function]);
                        let callee = &codes[function.code];
                        require!(
                            has_room_for_frame!(first)
                                && calls::fill_locals(heap, function, callee, registers, first, $count)
                        );
                        meter.fuel -= i64::from(callee.cost);
                        Frame::new(function.code, $function, frame_base + first, $dst, $resume)
                    }};
                }
                macro_rules! resume_in_loop {
                    ($id:expr, $cost:expr) => {{
                        let (offset, generator) = (usize::from(code.register_count) + 1, &mut heap[$id]);
                        require!(!CAREFUL && generator.can_step() && has_room_for_frame!(offset));
                        meter.fuel -= i64::from($cost) + i64::from(codes[generator.frame.code].cost) - 1;
                        let resumed = generator.restore($id, stack, frame_base + offset, Value::None);
                        push_frame!(Frame { resume: Resume::Loop, ..resumed })
                    }};
                }

                if CAREFUL {
                    require!(!is_guarded(*op));
                }
                match *op {
                    Op::Move { dst, src } => r![dst] = r![src],
                    Op::LoadNone { dst } => r![dst] = Value::None,
                    Op::LoadBool { dst, value } => r![dst] = value.into(),
                    Op::LoadInt { dst, value } => r![dst] = Value::Int(value.into()),
                    Op::LoadConst { dst, index } => r![dst] = code.constants[index as usize],
                    Op::Clear { dst } => r![dst] = Value::Unbound,
                    Op::CheckBound { src, .. } => require!(r![src].is_bound()),
                    Op::LoadGlobal { dst, name } => {
                        let global = &globals.slots[name as usize];
                        if global.value.is_bound() { r![dst] = global.value } else { put!(dst, global.fallback) }
                    }
                    Op::StoreGlobal { src, name } => globals.slots[name as usize].value = r![src],
                    Op::LoadCell { dst, cell, .. } => {
                        let Value::Cell(cell) = r![cell] else { give_up!() };
                        put!(dst, heap[cell].0);
                    }
                    Op::StoreCell { src, cell } => {
                        let Value::Cell(cell) = r![cell] else { give_up!() };
                        heap[cell].0 = r![src];
                    }
                    Op::LoadCaptured { dst, index } => put!(dst, heap[heap[frame.function].captures[index as usize]].0),
                    Op::StoreCaptured { src, index } => {
                        let cell = heap[frame.function].captures[index as usize];
                        heap[cell].0 = r![src];
                    }

                    Op::Add { dst, left, right, .. } => {
                        match arithmetic(r![left], r![right], i64::checked_add, |a, b| a + b) {
                            Value::Unbound => {
                                let (Value::Str(left), Value::Str(right)) = (r![left], r![right]) else { give_up!() };
                                put!(dst, heap.quick_concat(left, right));
                            }
                            sum => r![dst] = sum,
                        }
                    }
                    Op::Sub { dst, left, right, .. } => {
                        put!(dst, arithmetic(r![left], r![right], i64::checked_sub, |a, b| a - b))
                    }
                    Op::Mul { dst, left, right, .. } => {
                        put!(dst, arithmetic(r![left], r![right], i64::checked_mul, |a, b| a * b))
                    }
                    Op::Div { dst, left, right, .. } => put!(dst, divide(r![left], r![right])),
                    Op::FloorDiv { dst, left, right, .. } => match (r![left], r![right]) {
                        (Value::Int(left), Value::Int(right @ 1..)) => {
                            r![dst] = Value::Int(floor_divide(left, right).0)
                        }
                        _ => give_up!(),
                    },
                    Op::Mod { dst, left, right, .. } => match (r![left], r![right]) {
                        (Value::Int(left), Value::Int(right @ 1..)) => {
                            r![dst] = Value::Int(floor_divide(left, right).1)
                        }
                        _ => give_up!(),
                    },
                    Op::AddInt { dst, left, right, .. } => {
                        put!(dst, arithmetic(r![left], Value::Int(right.into()), i64::checked_add, |a, b| a + b));
                    }
                    Op::SubInt { dst, left, right, .. } => {
                        put!(dst, arithmetic(r![left], Value::Int(right.into()), i64::checked_sub, |a, b| a - b));
                    }
                    Op::MulInt { dst, left, right, .. } => {
                        put!(dst, arithmetic(r![left], Value::Int(right.into()), i64::checked_mul, |a, b| a * b));
                    }
                    Op::FloorDivInt { dst, left, right, .. } => match (r![left], right) {
                        (Value::Int(left), 1..) => r![dst] = Value::Int(floor_divide(left, right.into()).0),
                        _ => give_up!(),
                    },
                    Op::ModInt { dst, left, right, .. } => match (r![left], right) {
                        (Value::Int(left), 1..) => r![dst] = Value::Int(floor_divide(left, right.into()).1),
                        _ => give_up!(),
                    },
                    Op::Binary { dst, left, right, op, .. } => put!(dst, other_binary(op, r![left], r![right])),
                    Op::Unary { dst, src, op: UnaryOp::Neg } => match r![src] {
                        Value::Int(int) => r![dst] = Value::Int(some!(int.checked_neg())),
                        Value::Float(float) => r![dst] = (-float.get()).into(),
                        _ => give_up!(),
                    },
                    Op::Not { dst, src } => r![dst] = (!some!(heap.quick_truth(r![src]))).into(),
                    Op::Compare { dst, left, right, op } => {
                        r![dst] = some!(heap.quick_compare(op, r![left], r![right])).into()
                    }
                    Op::Is { dst, left, right, negate } => r![dst] = ((r![left] == r![right]) != negate).into(),
                    Op::Contains { dst, item, container, negate } => {
                        r![dst] = (some!(calls::contains(heap, cache, r![container], r![item])) != negate).into();
                    }

                    Op::Jump { target } => pc = target as usize,
                    Op::JumpIf { src, when, target } => match r![src] {
                        Value::True => jump_if!(when, target),
                        Value::False => jump_if!(!when, target),
                        value => jump_if!(some!(heap.quick_truth(value)) == when, target),
                    },
                    Op::JumpIfNone { src, when, target } => jump_if!(r![src].is_none() == when, target),
                    Op::JumpIfBound { src, when, target } => jump_if!(r![src].is_bound() == when, target),
                    Op::JumpIfCompare { left, right, test, target } => match (r![left], r![right]) {
                        (Value::Int(left), Value::Int(right)) => jump_if!(test.jumps(left.cmp(&right)), target),
                        (left, right) => {
                            jump_if!(some!(heap.quick_compare(test.op(), left, right)) == test.when(), target)
                        }
                    },
                    Op::JumpIfCompareInt { left, right, test, target } => match r![left] {
                        Value::Int(left) => jump_if!(test.jumps(left.cmp(&right.into())), target),
                        Value::Float(left) => {
                            jump_if!(test.jumps(some!(left.get().partial_cmp(&f64::from(right)))), target)
                        }
                        _ => give_up!(),
                    },
                    Op::JumpIfContains { item, container, when, target } => {
                        jump_if!(some!(calls::contains(heap, cache, r![container], r![item])) == when, target);
                    }
                    Op::Loop { cost, target } => {
                        require!(meter.fuel > 0);
                        meter.fuel -= i64::from(cost);
                        pc = target as usize;
                    }
                    Op::WhileLoop { counter, cost, target } => {
                        let Value::Int(turns) = &mut r![counter] else { give_up!() };
                        require!(meter.fuel > 0 && (*turns as u64) < limits.max_while_iterations);
                        *turns += 1;
                        meter.fuel -= i64::from(cost);
                        pc = target as usize;
                    }
                    Op::ForPrepare { state } => {
                        (r![state], after![state, 1], after![state, 2]) =
                            some!(super::loops::quick_state(heap, r![state]));
                    }
                    Op::ForLoop { dst, state, cost, target } => {
                        require!(meter.fuel > 0);
                        let item = match (r![state], after![state, 1]) {
                            (Value::Int(next), Value::Int(end)) => {
                                let Value::Int(step) = after![state, 2] else { give_up!() };
                                if next == end {
                                    continue;
                                }
                                r![state] = Value::Int(next.wrapping_add(step));
                                Value::Int(next)
                            }
                            (sequence, Value::Int(index)) => {
                                let Some(&item) = some!(heap.sequence(sequence)).get(index as usize) else { continue };
                                after![state, 1] = Value::Int(index + 1);
                                item
                            }
                            (Value::Iter(id), _) => some!(iter::quick_next(heap, id).bound()),
                            (Value::Generator(id), _) => resume_in_loop!(id, cost),
                            _ => give_up!(),
                        };
                        r![dst] = item;
                        meter.fuel -= i64::from(cost);
                        pc = target as usize;
                    }
                    Op::ForLoopPair { dst, state, cost, target } => {
                        require!(meter.fuel > 0);
                        (r![dst], after![dst, 1]) = match (r![state], after![state, 1]) {
                            (Value::Iter(id), _) => some!(iter::quick_next_pair(heap, id)),
                            (sequence, Value::Int(index)) => {
                                let Some(&item) = some!(heap.sequence(sequence)).get(index as usize) else { continue };
                                let Some(&[first, second]) = heap.sequence(item) else { give_up!() };
                                after![state, 1] = Value::Int(index + 1);
                                (first, second)
                            }
                            (Value::Generator(id), _) => resume_in_loop!(id, cost),
                            _ => give_up!(),
                        };
                        meter.fuel -= i64::from(cost);
                        pc = target as usize;
                    }

                    Op::GetAttr { dst, object, name } => match r![object] {
                        Value::Instance(id) => {
                            let instance = &heap[id];
                            match *some!(cache.get(Layout::read_instance(instance.shape), Name(name))) {
                                Action::Field(index) => r![dst] = instance.values[index],
                                Action::Value(value) => r![dst] = value,
                                Action::Item(index) => {
                                    r![dst] = *some!(some!(heap.sequence(instance.payload)).get(index))
                                }
                                Action::Property(getter) => {
                                    let first = usize::from(code.register_count) + 1;
                                    *some!(registers.get_mut(first)) = id.into();
                                    registers[first - 1] = Value::Unbound;
                                    push_frame!(call_function!(getter, first, 1, dst, Resume::Caller));
                                }
                                _ => give_up!(),
                            }
                        }
                        other => put!(dst, calls::static_attribute(cache, globals, other, Name(name), code.is_library)),
                    },
                    Op::SetAttr { object, src, name } => {
                        let Value::Instance(id) = r![object] else { give_up!() };
                        let instance = &mut heap.instances[id];
                        match *some!(cache.get(Layout::write_instance(instance.shape), Name(name))) {
                            Action::Field(index) => instance.values[index] = r![src],
                            Action::Append(shape) => {
                                let length = instance.values.len();
                                if length == instance.values.capacity() {
                                    require!(heap.bytes < heap.threshold);
                                    heap.bytes += 2 * length * size_of::<Value>();
                                }
                                instance.values.push(r![src]);
                                instance.shape = shape;
                            }
                            _ => give_up!(),
                        }
                    }
                    Op::GetItem { dst, object, key } => put!(dst, calls::get_item(heap, cache, r![object], r![key])),
                    Op::GetItemConst { dst, object, index } => {
                        put!(dst, calls::get_item(heap, cache, r![object], code.constants[index as usize]));
                    }
                    Op::SetItem { object, key, src } => require!(
                        heap.quick_set_item(r![object], r![key], r![src])
                            || calls::special(heap, cache, names::SETITEM, &[r![object], r![key], r![src]]).is_bound()
                    ),

                    Op::GetSlice { dst, object, bounds } => {
                        let (Value::Str(text), Value::None) = (r![object], after![bounds, 2]) else { give_up!() };
                        put!(dst, heap.quick_substring(text, r![bounds], after![bounds, 1]));
                    }

                    Op::BuildTuple { dst, first, count } => {
                        require!(heap.has_room());
                        r![dst] = heap.put(calls::tuple(&span![first, count])).into();
                    }
                    Op::BuildList { dst, first, count } => {
                        require!(heap.has_room());
                        r![dst] = heap.put(span![first, count].to_vec()).into();
                    }
                    Op::ListAppend { list, src } => {
                        let Value::List(list) = r![list] else { give_up!() };
                        require!(list::quick_push(heap, list, r![src]));
                    }
                    Op::SetAdd { set, src } => {
                        require!(matches!(r![set], Value::Set(set) if set::quick_add(heap, set, r![src])))
                    }
                    Op::BuildRecord { dst, first, keys } => {
                        let Value::Dict(template) = code.constants[keys as usize] else { give_up!() };
                        require!(heap.has_room());
                        r![dst] = heap.put(heap[template].with_values(&span![first, heap[template].len()])).into();
                    }
                    Op::Unpack { first, src, count } => match *some!(heap.sequence(r![src])) {
                        [left, right] if count == 2 => (r![first], after![first, 1]) = (left, right),
                        ref items if items.len() == usize::from(count) => span![first, count].copy_from_slice(items),
                        _ => give_up!(),
                    },
                    Op::Format { dst, src, conversion: Conversion::None } => {
                        require!(matches!(r![src], Value::Str(_) | Value::Int(_)));
                        r![dst] = r![src];
                    }
                    Op::Settle => {}

                    Op::LoadMethod { base, object, name } => {
                        (r![base], after![base, 1]) =
                            some!(calls::method(heap, cache, globals, r![object], Name(name), code.is_library));
                    }
                    Op::LoadSuperMethod { base, name } => {
                        let method = some!(calls::super_method(heap, cache, &span![base, 3u8], Name(name)));
                        (r![base], after![base, 1]) = (method, after![base, 2]);
                    }
                    Op::Call { dst, base, count } | Op::CallMethod { dst, base, count } => {
                        let has_receiver =
                            usize::from(matches!(op, Op::CallMethod { .. }) && after![base, 1].is_bound());
                        let (first, count) = (usize::from(base) + 2 - has_receiver, usize::from(count) + has_receiver);
                        let native = match r![base] {
                            Value::Function(function) => {
                                push_frame!(call_function!(function, first, count, dst, Resume::Caller))
                            }
                            Value::Native(native) => native,
                            Value::Type(class) => some!(class.constructor.as_ref()),
                            Value::Class(class) => {
                                let Action::Method(init) = *some!(cache.get(Layout::call_class(class), names::INIT))
                                else {
                                    give_up!()
                                };
                                require!(heap.has_room());
                                let new = call_function!(init, first - 1, count + 1, dst, Resume::Constructor);
                                let instance = heap.put(Instance::new(heap[class].shape, Value::Unbound)).into();
                                (r![base], after![base, 1]) = (instance, instance);
                                push_frame!(new);
                            }
                            Value::Method(id) => {
                                let Value::Function(function) = heap[id].function else { give_up!() };
                                let new = call_function!(function, first - 1, count + 1, dst, Resume::Caller);
                                after![base, 1] = heap[id].receiver;
                                push_frame!(new);
                            }
                            _ => give_up!(),
                        };
                        put!(dst, some!(native.quick)(heap, &registers[first..first + count]));
                    }
                    Op::CallKeywords { dst, base, count, names }
                    | Op::CallMethodKeywords { dst, base, count, names } => {
                        let has_receiver =
                            usize::from(matches!(op, Op::CallMethodKeywords { .. }) && after![base, 1].is_bound());
                        let (first, count) = (usize::from(base) + 2 - has_receiver, usize::from(count) + has_receiver);
                        let Value::Function(id) = r![base] else { give_up!() };
                        let (function, names) = (&heap[id], some!(heap.sequence(code.constants[names as usize])));
                        let callee = &codes[function.code];
                        require!(has_room_for_frame!(first));
                        require!(calls::place_keywords(heap, function, callee, &mut registers[first..], count, names));
                        meter.fuel -= i64::from(callee.cost);
                        push_frame!(Frame::new(function.code, id, frame_base + first, dst, Resume::Caller));
                    }
                    Op::Return { .. } | Op::ReturnNone => {
                        let value = if let Op::Return { src } = *op { r![src] } else { Value::None };
                        let Frame { result, resume, .. } = *frame;
                        let value = match resume {
                            Resume::Caller => value,
                            Resume::Constructor if value.is_none() => stack[frame_base - 1],
                            Resume::Native if code.simple_arity.is_some() => {
                                frames.pop();
                                return Exit::Left(value);
                            }
                            _ => give_up!(),
                        };
                        frames.pop();
                        stack[frames[depth - 2].base as usize + usize::from(result)] = value;
                        continue 'frame;
                    }
                    Op::Yield { dst, src } => {
                        let (value, resume) = (r![src], frame.resume);
                        frame.pc = pc as u32;
                        let consumer = match resume {
                            Resume::Native => None,
                            Resume::Loop => match calls::loop_of(heap, codes, &frames[depth - 2], value) {
                                None => return Exit::Step(*op),
                                consumer => consumer,
                            },
                            _ => return Exit::Step(*op),
                        };
                        let Value::Generator(id) = stack[frame_base - 1] else { return Exit::Step(*op) };
                        let live = &stack[frame_base..][..code.live_registers(pc as u32)];
                        heap[id].suspend(pc as u32, live, dst, State::Yielded);
                        frames.pop();
                        let Some((index, items, target)) = consumer else { return Exit::Left(value) };
                        stack[index] = items.0;
                        if items.1.is_bound() {
                            stack[index + 1] = items.1;
                        }
                        frames[depth - 2].pc = target;
                        continue 'frame;
                    }
                    _ => give_up!(),
                }
            }
        }
    }
}
