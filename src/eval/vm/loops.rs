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
use crate::eval::code::{Op, Reg};
use crate::prelude::*;
use crate::types::generator::State;
use crate::types::range;

impl Vm {
    pub(super) fn prepare_loop(&mut self, state: Reg) -> Res<()> {
        let iterable = self.register(state);
        let parts = if self.heap.sequence(iterable).is_some() {
            [iterable, Value::Int(0), Value::None]
        } else if let Some((start, count, step)) = range::small_parts(&self.heap, iterable) {
            [start, start.wrapping_add(count.wrapping_mul(step)), step].map(Value::Int)
        } else {
            [self.iter(iterable)?, Value::None, Value::None]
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
