//! Turns placeholders into awaitables, when `await` or `asyncio` takes them.

use super::ToolCall;
use crate::eval::code::Reg;
use crate::eval::vm::Scope;
use crate::prelude::*;

impl Vm {
    /// Whether it is a function of `asyncio` that takes awaitables.
    pub(super) fn is_adopter(&self, callee: Value) -> bool {
        const ADOPTERS: [&str; 7] =
            ["gather", "create_task", "ensure_future", "wait_for", "wait", "as_completed", "shield"];
        let function = if let Value::Method(id) = callee { self[id].function } else { callee };
        let Value::Function(id) = function else { return false };
        let linked = &self.codes[self[id].code];
        matches!(linked.scope, Scope::Module(module) if linked.is_library && crate::stdlib::is_asyncio(self.module_name(module)))
            && ADOPTERS.contains(&&*linked.code().name)
    }

    /// Makes awaitables of the placeholders in these registers, and in the lists and tuples there. Returns true.
    pub(super) fn adopt(&mut self, first: Reg, count: u8) -> bool {
        let operands = self.registers(first, count.into());
        let values =
            operands.iter().flat_map(|operand| self.heap.sequence(*operand).unwrap_or(std::slice::from_ref(operand)));
        let calls: Vec<Ref<ToolCall>> = values.filter_map(|&value| self.heap.downcast(value)).collect();
        calls.into_iter().for_each(|call| self[call].is_adopted = true);
        self.parallel.outstanding.retain(|outstanding| !self.heap[outstanding.call].is_adopted);
        if !self.parallel.is_careful() {
            self.parallel.take_writes();
        }
        true
    }
}
