//! The hot loop. It runs the common case of each instruction, and gives up, having changed nothing, on any other.
//!
//! Nothing here fails, collects or runs a native's body, so it can hold the parts of the VM apart and keep the frame's
//! registers and instructions in machine registers.

mod binding;
mod calls;
mod generators;
mod lookups;
mod numbers;
mod objects;
mod operations;
mod patterns;
mod shorthand;
mod transfers;

use binding::Bound;
use numbers::{divide, floor_divide, mixed, other_binary};
use shorthand::{arithmetic, aside, give_up, jump_if, put, require, some};
use transfers::define_transfers;

use super::parallel::is_guarded;
use super::{Frame, Resume};
use crate::builtins::generator::State;
use crate::builtins::{dict, iter, list, set};
use crate::eval::code::{Conversion, Op, WINDOW};
use crate::prelude::*;
use crate::runtime::native::Depth;
use crate::runtime::object::{Action, Layout};

pub enum Exit {
    /// The frame that a native started has returned or yielded this.
    Left(Value),
    /// The instruction before the top frame's `pc` needs the general rules.
    Step,
}

impl Vm {
    /// When `CAREFUL`, tool calls are outstanding, and it gives up on whatever could see or store a placeholder.
    #[inline(never)]
    pub(super) fn run_quickly<const CAREFUL: bool>(&mut self) -> Exit {
        let Self { heap, codes, stack, frames, globals, cache, meter, config, sink, parallel, .. } = self;
        let (stack_length, stack) = (stack.len(), &mut stack[..]);
        let top = frames.last().expect("a frame is running");
        let (mut code, mut frame_base) = (codes.alive(top.code), top.base as usize);
        let mut rest = code.ops[top.pc as usize..].iter();
        let mut registers = calls::window(stack, frame_base);
        macro_rules! frame {
            () => {
                frames.last_mut().expect("a frame is running")
            };
        }
        macro_rules! pc {
            () => {
                (code.ops.len() - rest.len()) as u32
            };
        }
        macro_rules! jump {
            ($target:expr) => {
                rest = code.ops[$target as usize..].iter()
            };
        }
        /// Goes on in another frame.
        macro_rules! switch_to {
            ($code:expr, $pc:expr, $base:expr) => {{
                (code, frame_base) = ($code, $base as usize);
                registers = calls::window(stack, frame_base);
                jump!($pc);
            }};
        }
        /// The register that an operand names.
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
        define_transfers!(heap, codes, stack, stack_length, frames, cache, meter, code, registers, frame_base);

        loop {
            let op = rest.next().expect("code ends in a return");
            macro_rules! make_object {
                () => {{
                    require!(!CAREFUL);
                    some!(aside!(
                        meter.effort,
                        SHORTCUT,
                        objects::make(heap, &mut meter.effort, (codes, cache), frame!(), registers, op)
                    ))
                }};
            }
            /// Leaves a `for` loop. The store keeps LLVM from making an inner loop, and hoisting loads into every dispatch.
            macro_rules! end_loop {
                ($state:expr) => {{
                    r![$state] = Value::None;
                    meter.fuel -= 1;
                    continue;
                }};
            }
            if CAREFUL {
                require!(!is_guarded(*op));
            }
            match *op {
                // `put!` looks at the tag, and so has the effect of `Value::copy_by_words`.
                Op::Move { dst, src } => put!(dst, r![src]),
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
                Op::StoreGlobal { src, name } => {
                    let global = &mut globals.slots[name as usize];
                    require!(!global.is_asleep);
                    global.value = some!(r![src].bound());
                }
                Op::LoadCell { dst, cell, .. } => {
                    let Value::Cell(cell) = r![cell] else { give_up!() };
                    put!(dst, heap[cell].0);
                }
                Op::StoreCell { src, cell } => {
                    let Value::Cell(cell) = r![cell] else { give_up!() };
                    heap[cell].0 = r![src];
                }
                Op::LoadCaptured { dst, index } => put!(dst, heap[heap[frame!().function].captures[index as usize]].0),
                Op::StoreCaptured { src, index } => {
                    let cell = heap[frame!().function].captures[index as usize];
                    heap[cell].0 = r![src];
                }

                Op::Add { dst, left, right, .. } => arithmetic!(dst, r![left], r![right], i64::checked_add, +),
                Op::Sub { dst, left, right, .. } => arithmetic!(dst, r![left], r![right], i64::checked_sub, -),
                Op::Mul { dst, left, right, .. } => arithmetic!(dst, r![left], r![right], i64::checked_mul, *),
                Op::Div { dst, left, right, .. } => put!(dst, divide(r![left], r![right])),
                Op::FloorDiv { dst, left, right, .. } => match (r![left], r![right]) {
                    (Value::Int(left), Value::Int(right @ 1..)) => r![dst] = Value::Int(floor_divide(left, right).0),
                    _ => give_up!(),
                },
                Op::Mod { dst, left, right, .. } => match (r![left], r![right]) {
                    (Value::Int(left), Value::Int(right @ 1..)) => r![dst] = Value::Int(floor_divide(left, right).1),
                    _ => give_up!(),
                },
                Op::AddInt { dst, left, right, .. } => {
                    arithmetic!(dst, r![left], Value::Int(right.into()), i64::checked_add, +)
                }
                Op::SubInt { dst, left, right, .. } => {
                    arithmetic!(dst, r![left], Value::Int(right.into()), i64::checked_sub, -)
                }
                Op::MulInt { dst, left, right, .. } => {
                    arithmetic!(dst, r![left], Value::Int(right.into()), i64::checked_mul, *)
                }
                Op::FloorDivInt { dst, left, right, .. } => match (r![left], right) {
                    (Value::Int(left), 1..) => r![dst] = Value::Int(floor_divide(left, right.into()).0),
                    _ => give_up!(),
                },
                Op::ModInt { dst, left, right, .. } => match (r![left], right) {
                    (Value::Int(left), 1..) => r![dst] = Value::Int(floor_divide(left, right.into()).1),
                    _ => give_up!(),
                },
                Op::Binary { dst, left, right, op, .. } => {
                    put!(dst, other_binary(op, r![left], r![right], &mut meter.effort))
                }
                Op::Unary { dst, src, op: UnaryOp::Neg } => match r![src] {
                    Value::Int(int) => r![dst] = Value::Int(some!(int.checked_neg())),
                    Value::Float(float) => r![dst] = (-float.get()).into(),
                    _ => give_up!(),
                },
                Op::Unary { dst, src, op: UnaryOp::Invert } => match r![src] {
                    Value::Int(int) => r![dst] = Value::Int(!int),
                    _ => give_up!(),
                },
                Op::Not { dst, src } => {
                    r![dst] = (!some!(operations::truth(heap, cache, &mut meter.effort, r![src]))).into()
                }
                Op::Compare { dst, left, right, op } => {
                    r![dst] = some!(operations::compare(heap, cache, &mut meter.effort, op, r![left], r![right])).into()
                }
                Op::Is { dst, left, right, negate } => r![dst] = ((r![left] == r![right]) != negate).into(),
                Op::Contains { dst, item, container, negate } => {
                    r![dst] = (some!(operations::contains(heap, cache, &mut meter.effort, r![container], r![item]))
                        != negate)
                        .into();
                }

                Op::Jump { target } => jump!(target),
                Op::JumpIf { src, when, target } => match r![src] {
                    Value::True => jump_if!(when, target),
                    Value::False => jump_if!(!when, target),
                    value => jump_if!(some!(operations::truth(heap, cache, &mut meter.effort, value)) == when, target),
                },
                Op::JumpIfNone { src, when, target } => jump_if!(r![src].is_none() == when, target),
                Op::JumpIfBound { src, when, target } => jump_if!(r![src].is_bound() == when, target),
                Op::JumpIfCompare { left, right, test, target } => match (r![left], r![right]) {
                    (Value::Int(left), Value::Int(right)) => jump_if!(test.jumps(left.cmp(&right)), target),
                    (Value::Float(left), Value::Float(right)) => {
                        jump_if!(test.jumps(some!(left.get().partial_cmp(&right.get()))), target)
                    }
                    (left, right) => {
                        jump_if!(
                            some!(operations::compare(heap, cache, &mut meter.effort, test.op(), left, right))
                                == test.when(),
                            target
                        )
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
                    jump_if!(
                        some!(operations::contains(heap, cache, &mut meter.effort, r![container], r![item])) == when,
                        target
                    );
                }
                Op::Loop { cost, target } => {
                    require!(meter.fuel > 0);
                    meter.fuel -= i64::from(cost);
                    jump!(target);
                }
                Op::WhileLoop { counter, cost, target } => {
                    let Value::Int(turns) = &mut r![counter] else { give_up!() };
                    require!(meter.fuel > 0 && (*turns as u64) < config.max_while_iterations);
                    *turns += 1;
                    meter.fuel -= i64::from(cost);
                    jump!(target);
                }
                Op::ForPrepare { state } => {
                    (r![state], after![state, 1], after![state, 2]) =
                        some!(aside!(super::loops::quick_state(heap, r![state])));
                }
                Op::ForLoop { dst, state, cost, target } => {
                    require!(meter.fuel > 0 && (!CAREFUL || parallel.save(heap, r![state])));
                    let item = match (r![state], after![state, 1]) {
                        (Value::Int(next), Value::Int(end)) => {
                            let Value::Int(step) = after![state, 2] else { give_up!() };
                            if next == end {
                                end_loop!(state);
                            }
                            r![state] = Value::Int(next.wrapping_add(step));
                            Value::Int(next)
                        }
                        (sequence, Value::Int(index)) => {
                            let Some(&item) = some!(heap.sequence(sequence)).get(index as usize) else {
                                end_loop!(state)
                            };
                            after![state, 1] = Value::Int(index + 1);
                            item
                        }
                        (Value::Iter(id), _) => match aside!(iter::quick_next(heap, id)) {
                            Value::Unbound if iter::quick_end(heap, id) => end_loop!(state),
                            item => some!(item.bound()),
                        },
                        (Value::Generator(id), _) => resume!(id, cost, 0, Resume::Loop, can_step),
                        (other, _) => {
                            require!(!CAREFUL);
                            some!(aside!(meter.effort, NATIVE, iter::quick_item(heap, other, Depth::TOP)))
                        }
                    };
                    if CAREFUL {
                        parallel.log_loop_item(heap, item);
                    }
                    r![dst] = item;
                    meter.fuel -= i64::from(cost);
                    jump!(target);
                }
                Op::ForLoopPair { dst, state, cost, target } => {
                    require!(meter.fuel > 0 && (!CAREFUL || parallel.save(heap, r![state])));
                    (r![dst], after![dst, 1]) = match (r![state], after![state, 1]) {
                        (Value::Iter(id), _) => match aside!(iter::quick_next_pair(heap, id)) {
                            None if iter::quick_end(heap, id) => end_loop!(state),
                            pair => some!(pair),
                        },
                        (sequence, Value::Int(index)) => {
                            let Some(&item) = some!(heap.sequence(sequence)).get(index as usize) else {
                                end_loop!(state)
                            };
                            let Some(&[first, second]) = heap.sequence(item) else { give_up!() };
                            after![state, 1] = Value::Int(index + 1);
                            (first, second)
                        }
                        (Value::Generator(id), _) => resume!(id, cost, 0, Resume::Loop, can_step),
                        (other, _) => {
                            require!(!CAREFUL);
                            some!(aside!(meter.effort, NATIVE, iter::quick_pair(heap, other, Depth::TOP)))
                        }
                    };
                    if CAREFUL {
                        parallel.log_loop_item(heap, after![dst, 1]);
                    }
                    meter.fuel -= i64::from(cost);
                    jump!(target);
                }

                Op::GetAttr { dst, object, name } => match r![object] {
                    Value::Instance(id) => {
                        let instance = &heap[id];
                        let action = some!(cache.get_at(op, Layout::read_instance(instance.shape), Name(name)));
                        if let Action::Field(index) = action {
                            put!(dst, *some!(instance.values.get(index)));
                            continue;
                        }
                        match aside!(action) {
                            Action::Value(value) => r![dst] = value,
                            Action::Item(index) => r![dst] = *some!(some!(heap.sequence(instance.payload)).get(index)),
                            Action::Property(getter) => call_above!(getter, dst, [Value::Instance(id)]),
                            _ => give_up!(),
                        }
                    }
                    native @ Value::Object(_) => {
                        require!(!CAREFUL || heap.placeholder(native).is_none());
                        put!(
                            dst,
                            aside!(meter.effort, SEARCH, lookups::native_attribute(heap, cache, native, Name(name)))
                        )
                    }
                    other => match lookups::static_attribute(cache, globals, other, Name(name), code.is_library) {
                        Value::Unbound => {
                            r![dst] =
                                *some!(aside!(meter.effort, SEARCH, lookups::counter(heap, cache, other, Name(name))))
                        }
                        value => r![dst] = value,
                    },
                },
                Op::SetAttr { object, src, name } => {
                    let Value::Instance(id) = r![object] else {
                        require!(!CAREFUL && matches!(r![src], Value::Int(_) | Value::Float(_)));
                        *some!(aside!(meter.effort, SEARCH, lookups::counter(heap, cache, r![object], Name(name)))) =
                            r![src];
                        continue;
                    };
                    let instance = &mut heap.instances[id];
                    match some!(cache.get_at(op, Layout::write_instance(instance.shape), Name(name))) {
                        Action::Field(index) => *some!(instance.values.get_mut(index)) = some!(r![src].bound()),
                        Action::Append(shape) => {
                            let length = instance.values.len();
                            let value = some!(r![src].bound());
                            if length < instance.values.capacity() {
                                instance.values.push(value);
                            } else {
                                require!(heap.bytes < heap.threshold);
                                heap.bytes += 2 * length * size_of::<Value>();
                                aside!(instance.values.push(value));
                            }
                            instance.shape = shape;
                        }
                        _ => give_up!(),
                    }
                }
                Op::GetItem { dst, object, key } => match (&r![object], &r![key]) {
                    (&Value::List(id), &Value::Int(index)) if let Some(&item) = heap[id].get(index as usize) => {
                        put!(dst, item)
                    }
                    (&container @ Value::Instance(_), &key)
                        if !CAREFUL
                            && let Some(method) =
                                aside!(lookups::special_function(heap, cache, container, names::GETITEM)) =>
                    {
                        call_above!(method, dst, [container, key])
                    }
                    (&container, &key) => {
                        require!(!CAREFUL || parallel.save(heap, container));
                        put!(dst, operations::get_item(heap, cache, &mut meter.effort, container, key))
                    }
                },
                Op::GetItemConst { dst, object, index } => match (r![object], code.constants[index as usize]) {
                    (Value::Dict(id), Value::Str(name)) if let Some(item) = dict::field(&heap[id], name) => {
                        r![dst] = item
                    }
                    (container, key) => {
                        require!(!CAREFUL || parallel.save(heap, container));
                        put!(dst, operations::get_item(heap, cache, &mut meter.effort, container, key))
                    }
                },
                Op::SetItem { object, key, src } => {
                    require!(operations::set_item(heap, cache, &mut meter.effort, r![object], r![key], r![src]))
                }

                Op::DeleteItem { object, key } => {
                    require!(
                        aside!(
                            meter.effort,
                            SEARCH,
                            operations::special(heap, cache, names::DELITEM, &[r![object], r![key]])
                        )
                        .is_bound()
                    );
                }

                Op::BuildTuple { .. }
                | Op::BuildList { .. }
                | Op::BuildRecord { .. }
                | Op::BuildDict { .. }
                | Op::BuildSet { .. }
                | Op::BuildString { .. }
                | Op::FormatWithSpec { .. }
                | Op::GetSlice { .. }
                | Op::GetIter { .. }
                | Op::MakeCell { .. }
                | Op::MakeFunction { .. }
                | Op::Intrinsic { .. } => make_object!(),
                Op::ListAppend { list, src } => {
                    let Value::List(list) = r![list] else { give_up!() };
                    require!(aside!(list::quick_push(heap, list, r![src])));
                }
                Op::SetAdd { set, src } => {
                    require!(matches!(r![set], Value::Set(set) if aside!(set::quick_add(heap, set, r![src]))))
                }
                Op::Unpack { first, src, count } => match *some!(operations::unpacked(heap, cache, r![src])) {
                    [left, right] if count == 2 => (r![first], after![first, 1]) = (left, right),
                    ref items if items.len() == usize::from(count) => {
                        aside!(span![first, count].copy_from_slice(items))
                    }
                    _ => give_up!(),
                },
                Op::Format { dst, src, conversion: Conversion::None } => {
                    require!(matches!(r![src], Value::Str(_) | Value::Int(_)));
                    r![dst] = r![src];
                }
                Op::Settle => {}

                Op::LoadMethod { base, object, name } => {
                    require!(!CAREFUL || heap.placeholder(r![object]).is_none());
                    (r![base], after![base, 1]) =
                        some!(lookups::method(heap, (cache, op), globals, r![object], Name(name), code.is_library));
                }
                Op::LoadSuperMethod { base, name } => {
                    let method = some!(lookups::super_method(heap, cache, &span![base, 3u8], Name(name)));
                    (r![base], after![base, 1]) = (method, after![base, 2]);
                }
                Op::Call { dst, base, count } => call!(op, dst, base, usize::from(base) + 2, usize::from(count)),
                Op::CallMethod { dst, base, count } => {
                    let receivers = usize::from(after![base, 1].is_bound());
                    call!(op, dst, base, usize::from(base) + 2 - receivers, usize::from(count) + receivers);
                }
                Op::CallKeywords { dst, base, .. }
                | Op::CallMethodKeywords { dst, base, .. }
                | Op::CallSpread { dst, base } => {
                    require!(matches!(r![base], Value::Function(_) | Value::Method(_) | Value::Class(_)));
                    bind_and_call!(op, dst)
                }
                Op::Return { src } => leave!(r![src]),
                Op::ReturnNone => leave!(Value::None),
                Op::Delegate { dst, state } => {
                    let (Value::Generator(id), Value::None) = (r![state], after![state, 1]) else { give_up!() };
                    resume!(id, 1, dst, Resume::Delegator, is_resumable)
                }
                Op::Yield { dst, src } => {
                    let value = r![src];
                    // The frames above this one are being driven by `yield from`, and all are suspended together.
                    let outermost = some!(frames.iter().rposition(|frame| frame.resume != Resume::Delegator));
                    std::hint::cold_path();
                    if let Some((depth, sink)) = sink
                        && *depth == outermost
                        && sink.offer(heap, value)
                    {
                        // Each turn of the generator's loop has paid for itself, but not the search above.
                        meter.fuel -= ((frames.len() - outermost) / 16) as i64;
                        r![dst] = Value::None;
                        continue;
                    }
                    let [.., caller, Frame { resume, .. }] = frames[..=outermost] else { give_up!() };
                    let consumer = match resume {
                        Resume::Native => None,
                        _ => Some(some!(generators::loop_of(heap, codes.alive(caller.code), caller.pc, value))),
                    };
                    generators::suspend(
                        heap,
                        &stack[frame_base - 1..][..=code.live_registers(pc!())],
                        pc!(),
                        dst,
                        State::Yielded,
                    );
                    frames.pop();
                    if frames.len() > outermost {
                        generators::suspend_delegators(heap, codes, stack, frames.drain(outermost..));
                    }
                    let Some((first, items, target)) = consumer else { return Exit::Left(value) };
                    switch_to!(codes.alive(caller.code), target, caller.base);
                    r![first] = items.0;
                    if items.1.is_bound() {
                        after![first, 1] = items.1;
                    }
                }
                // Naming them all spares each dispatch a range check.
                Op::LoadFar { .. }
                | Op::StoreFar { .. }
                | Op::DeleteGlobal { .. }
                | Op::Refuse { .. }
                | Op::LoadMapped { .. }
                | Op::StoreMapped { .. }
                | Op::DeleteMapped { .. }
                | Op::LoadName { .. }
                | Op::StoreName { .. }
                | Op::DeleteName { .. }
                | Op::Charge { .. }
                | Op::DeleteAttr { .. }
                | Op::BuildSlice { .. }
                | Op::SetFunctionPart { .. }
                | Op::Raise { .. }
                | Op::RaiseFrom { .. }
                | Op::RaiseActive
                | Op::Reraise { .. }
                | Op::JumpIfNoMatch { .. }
                | Op::Unary { .. }
                | Op::Format { .. } => break,
            }
        }
        frame!().pc = pc!();
        Exit::Step
    }
}
