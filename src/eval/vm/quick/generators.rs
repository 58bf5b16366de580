//! How the hot loop suspends and ends generators.

use crate::builtins::generator::State;
use crate::eval::code::{Op, Reg};
use crate::eval::vm::{Frame, Linked};
use crate::prelude::*;
use crate::runtime::heap::Arena;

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

#[inline(never)]
pub fn finish(heap: &mut Heap, generator: Value) {
    let Value::Generator(id) = generator else { unreachable!("the slot before its frame holds a generator") };
    heap[id].finish();
}
