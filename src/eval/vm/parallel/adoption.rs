//! Turns placeholders into awaitables, when `await` or `asyncio` takes them.

use super::Placeholder;
use crate::eval::code::Reg;
use crate::eval::vm::Scope;
use crate::prelude::*;
use crate::runtime::native::Awaiting;

/// A function that takes awaitables, or lists of them. Its other arguments, such as a timeout, want a call's result.
#[derive(Clone, Copy)]
pub struct Adopter {
    awaiting: &'static Awaiting,
    takes_all: bool,
}

impl Adopter {
    fn awaited(self, positional: &[Value]) -> &[Value] {
        if self.takes_all { positional } else { positional.get(..1).unwrap_or_default() }
    }
}

impl Vm {
    /// `None` unless its module declares that it takes awaitables.
    pub(super) fn adopter(&self, callee: Value) -> Option<Adopter> {
        let function = if let Value::Method(id) = callee { self[id].function } else { callee };
        let Value::Function(id) = function else { return None };
        let linked = &self.codes[self[id].code];
        let Scope::Module(module) = linked.scope else { return None };
        let awaiting = self.globals.modules[module.0].definition?.awaiting?;
        let name = &*linked.code().name;
        let takes_all = awaiting.all_arguments.contains(&name);
        (takes_all || awaiting.first_argument.contains(&name)).then_some(Adopter { awaiting, takes_all })
    }

    /// Adopts the awaitables of the call at `base`, whose last arguments go by the constant `names`. Returns whether no
    /// other argument is a placeholder.
    pub(super) fn adopt_arguments(&mut self, adopter: Adopter, base: Reg, count: u8, names: Option<u32>) -> bool {
        let arguments = self.registers(base + 2, count.into()).to_vec();
        let names = names.and_then(|names| self.heap.sequence(self.linked().constants[names as usize]));
        let names = names.unwrap_or_default();
        let (positional, named) = arguments.split_at(arguments.len() - names.len());
        let is_awaited = |name| matches!(name, Value::Str(name) if adopter.awaiting.keywords.contains(&self.str(name)));
        let mut awaited = adopter.awaited(positional).to_vec();
        awaited.extend(names.iter().zip(named).filter(|&(&name, _)| is_awaited(name)).map(|(_, &value)| value));
        self.adopt(&awaited);
        arguments.iter().all(|&argument| self.heap.placeholder(argument).is_none())
    }

    /// The same, for a call with `*` or `**`.
    pub(super) fn adopt_spread(&mut self, adopter: Adopter, base: Reg) -> bool {
        let Some(positional) = self.heap.sequence(self.register(base + 1)).map(<[Value]>::to_vec) else { return false };
        self.adopt(adopter.awaited(&positional));
        positional.iter().all(|&argument| self.heap.placeholder(argument).is_none()) && self.are_inert(&[base + 2])
    }

    /// Makes awaitables of these placeholders, and of those in these lists and tuples.
    pub(super) fn adopt(&mut self, operands: &[Value]) {
        // Some already have their results, so all are left to settle.
        if self.parallel.completed > 0 {
            return;
        }
        let values =
            operands.iter().flat_map(|operand| self.heap.sequence(*operand).unwrap_or(std::slice::from_ref(operand)));
        let calls: Vec<Ref<Placeholder>> = values.filter_map(|&value| self.heap.downcast(value)).collect();
        calls.into_iter().for_each(|call| self[call].is_adopted = true);
        self.parallel.outstanding.retain(|outstanding| !self.heap[outstanding.call].is_adopted);
        if !self.parallel.is_careful() {
            self.parallel.take_writes();
        }
    }
}
