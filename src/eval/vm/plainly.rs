//! Runs instructions without the hot loop, so that tests can show that no shortcut changes a result.

use crate::eval::code::Op;
use crate::prelude::*;

impl Vm {
    /// From now on, uses neither the hot loop, nor the cache of attributes, nor the shortcuts of natives and calls.
    pub fn forgo_shortcuts(&mut self) {
        self.forgoes_shortcuts = true;
        self.cache.clear();
    }

    /// Runs one instruction. Those that have no general rule, since the hot loop never gives up on them, are here.
    #[cold]
    pub(super) fn run_plainly(&mut self) -> Res {
        self.frame_mut().pc += 1;
        let op = self.current_op();
        match op {
            Op::LoadNone { dst } => self.set_register(dst, Value::None),
            Op::LoadBool { dst, value } => self.set_register(dst, value.into()),
            Op::LoadInt { dst, value } => self.set_register(dst, Value::Int(value.into())),
            Op::LoadConst { dst, index } => self.set_register(dst, self.linked().constants[index as usize]),
            Op::Clear { dst } => self.set_register(dst, Value::Unbound),
            Op::CheckBound { src, .. } if self.register(src).is_bound() => {}
            Op::LoadCell { dst, cell, .. }
                if let Value::Cell(cell) = self.register(cell)
                    && self[cell].0.is_bound() =>
            {
                self.set_register(dst, self[cell].0);
            }
            Op::LoadCaptured { dst, index }
                if let Some(value) = self[self[self.frame().function].captures[index as usize]].0.bound() =>
            {
                self.set_register(dst, value);
            }
            Op::JumpIfBound { src, when, .. } if self.register(src).is_bound() != when => {}
            Op::Jump { target } | Op::JumpIfBound { target, .. } => self.frame_mut().pc = target,
            _ => return self.step(op),
        }
        Ok(Value::Unbound)
    }
}
