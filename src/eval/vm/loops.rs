//! `for` loops.
//!
//! The three registers of a loop's state are one of:
//!
//! | Iterable | First | Second | Third |
//! |---|---|---|---|
//! | a range | the next int | the int past the last | the step |
//! | a list or tuple | itself | the next index | |
//! | anything else | its iterator | | |

use super::Resume;
use crate::builtins::generator::State;
use crate::builtins::iter::Iter;
use crate::builtins::range;
use crate::eval::code::{Op, Reg};
use crate::prelude::*;

/// The state of a loop over a built-in iterable.
#[inline]
pub fn quick_state(heap: &mut Heap, iterable: Value) -> Option<(Value, Value, Value)> {
    let iterator = match iterable {
        Value::List(_) | Value::Tuple(_) => return Some((iterable, Value::Int(0), Value::None)),
        Value::Iter(_) => iterable,
        Value::Generator(id) if heap[id].can_step() => iterable,
        _ => match range::small_parts(heap, iterable) {
            Some((start, count, step)) => {
                return Some((start.into(), start.wrapping_add(count.wrapping_mul(step)).into(), step.into()));
            }
            None => {
                let iterator = Iter::over(heap, iterable).filter(|_| heap.has_room())?;
                heap.put(iterator).into()
            }
        },
    };
    Some((iterator, Value::None, Value::None))
}

impl Vm {
    pub(super) fn prepare_loop(&mut self, state: Reg) -> Res<()> {
        let iterable = self.register(state);
        let parts = match quick_state(&mut self.heap, iterable) {
            Some(parts) => parts.into(),
            None => [self.iter(iterable)?, Value::None, Value::None],
        };
        for (register, part) in (state..).zip(parts) {
            self.set_register(register, part);
        }
        Ok(())
    }

    /// `op` is `ForLoop` or `ForLoopPair`.
    pub(super) fn step_loop(&mut self, op: Op, state: Reg, cost: u8) -> Res<()> {
        self.charge(usize::from(cost))?;
        let item = match *self.registers(state, 3) {
            [Value::Int(next), Value::Int(end), Value::Int(step)] => (next != end).then(|| {
                self.set_register(state, Value::Int(next.wrapping_add(step)));
                Value::Int(next)
            }),
            [sequence, Value::Int(index), _] => {
                self.set_register(state + 1, Value::Int(index + 1));
                self.heap.sequence(sequence).and_then(|items| items.get(index as usize).copied())
            }
            [iterator @ Value::Generator(id), ..]
                if self.is_generator(iterator) && self[id].state != State::Finished =>
            {
                return self.push_generator(id, Value::None, 0, Resume::Loop);
            }
            _ => self.next(self.register(state))?,
        };
        item.map_or(Ok(()), |item| self.enter_loop_body(op, item))
    }

    pub(super) fn enter_loop_body(&mut self, op: Op, item: Value) -> Res<()> {
        let target = match op {
            Op::ForLoop { dst, target, .. } => {
                self.set_register(dst, item);
                target
            }
            Op::ForLoopPair { dst, target, .. } => {
                self.root(item);
                self.unpack_into(item, dst, 2)?;
                target
            }
            _ => unreachable!("only these instructions step a loop"),
        };
        self.frame_mut().pc = target;
        Ok(())
    }

    pub(super) fn unpack_into(&mut self, iterable: Value, first: Reg, count: u8) -> Res<()> {
        let mut items = smallvec::SmallVec::<[Value; 8]>::from_elem(Value::Unbound, usize::from(count));
        self.unpack(iterable, &mut items)?;
        let start = self.frame().base as usize + usize::from(first);
        self.stack[start..][..items.len()].copy_from_slice(&items);
        Ok(())
    }
}
